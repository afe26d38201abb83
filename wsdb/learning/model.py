"""A fitted model: a few arrays, which turn the members' scores of a pair into one score."""

import json
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from wsdb.arrays import Floats

# All in standard deviations: the most that a score counts for, and where a member's line may bend.
FARTHEST, BENDS = 5.0, (-0.5, 0.5, 1.5)
# How much a gap leans towards the mean when the members that have a score say little about it.
DOUBT = 0.3
# The score of an average pair. Fitting this too would, in cross-validation, tell on the ratings that were left out.
MIDDLE = 0.5
BLOCK_PAIRS = 4096


@dataclass(frozen=True)
class Scaling:
    """Each field has an entry for each member."""

    centres: Floats
    # Infinite for a member that never varied, which thus counts for nothing.
    spreads: Floats
    # On the members' first principal component.
    loadings: Floats

    def standardised(self, scores: Floats) -> Floats:
        """z-scores, with each gap filled by what the pair's other scores suggest."""
        with np.errstate(over="ignore"):
            z = ((scores / 2 - self.centres / 2) / (self.spreads / 2)).clip(-FARTHEST, FARTHEST)
        is_scored = ~np.isnan(z)
        z[~is_scored] = 0
        common = (z * self.loadings).sum(axis=1) / ((is_scored * self.loadings**2).sum(axis=1) + DOUBT)
        return np.where(is_scored, z, common[:, None] * self.loadings)


def bent(z: Floats) -> Floats:
    return np.hstack([z, *(np.maximum(z - bend, 0) for bend in BENDS)])


def nearness(z: Floats, landmarks: Floats) -> Floats:
    """A Gaussian kernel, by which one member's weight can depend on the others' scores."""
    squares = (z**2).sum(axis=1)[:, None] + (landmarks**2).sum(axis=1) - 2 * z @ landmarks.T
    return np.exp(-squares / (2 * z.shape[1]))


@dataclass(frozen=True)
class Model:
    scaling: Scaling
    # The z-scores of some training pairs.
    landmarks: Floats
    # For the columns of `bent`, and then for those of `nearness`.
    weights: Floats
    offset: float

    def predict(self, scores: Floats) -> Floats:
        """`scores` has a row for each pair. One that no member scored gets NaN."""
        predicted = np.empty(len(scores))
        # On more threads the sums may be taken in another order.
        with threadpool_limits(1, "blas"):
            for start in range(0, len(scores), BLOCK_PAIRS):
                predicted[start : start + BLOCK_PAIRS] = self.of_standardised(
                    self.scaling.standardised(scores[start : start + BLOCK_PAIRS])
                )
        return np.where(np.isnan(scores).all(axis=1), np.nan, predicted)

    def of_standardised(self, z: Floats) -> Floats:
        return (np.hstack([bent(z), nearness(z, self.landmarks)]) * self.weights).sum(axis=1) + self.offset

    def to_json(self) -> str:
        return json.dumps(vars(self) | {"scaling": vars(self.scaling)}, default=np.ndarray.tolist)

    @classmethod
    def from_json(cls, text: str) -> "Model":
        fields = json.loads(text)
        scaling = Scaling(**{name: np.array(values) for name, values in fields["scaling"].items()})
        return cls(scaling, np.array(fields["landmarks"]), np.array(fields["weights"]), fields["offset"])
