"""Ridge regression from members' scores to ratings. All that is chosen here is chosen from the lessons given."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.linear_model import ridge_regression
from threadpoolctl import threadpool_limits

from wsdb.arrays import Bools, Floats
from wsdb.learning.lessons import Lessons
from wsdb.learning.model import MIDDLE, Model, Scaling, bent, nearness
from wsdb.threads import in_threads

# Each is tried with straight lines alone, and with curves.
PENALTIES = np.array([1, 0.3, 0.1, 0.03, 0.01])
# A setting that trails the best by this much in Spearman has 1/e of its say.
CLOSE = 0.01
INNER_FOLDS = 5
LANDMARKS = 150
# The kernel's features vary far less than z-scores do, and would otherwise be penalised away.
KERNEL_SCALE = 4.0
# Enough pairs to tell the members' shares to a percent.
PAIRS_FOR_SHARES = 2000


def fit(lessons: Lessons) -> Model:
    """A model fitted on all the lessons, with the settings that did best on families that they had not seen."""
    folds = [(rows, lessons.without(lessons.pair[rows])) for rows in _inner_folds(lessons)]
    folds = [(rows, rest) for rows, rest in folds if len(rest)]
    # Each fit has one thread to itself, so its sums are always taken in the same order.
    with threadpool_limits(1, "blas"):
        candidates, *by_fold = in_threads(_candidates, [lessons, *(rest for _, rest in folds)])
        unseen = np.full((len(lessons), len(candidates)), MIDDLE)
        for (rows, _), own in zip(folds, by_fold, strict=True):
            unseen[rows] = _predictions(own, lessons.scores[rows])
        merits = np.array([lessons.spearman(column) for column in unseen.T])
        # A few families cannot tell close settings apart, so those are averaged rather than one of them chosen.
        say = np.exp((merits - merits.max()) / CLOSE)
        weights, offset = (
            np.average([getattr(each, field) for each in candidates], axis=0, weights=say)
            for field in ("weights", "offset")
        )
    return replace(candidates[0], weights=weights, offset=float(offset))


def best_member(lessons: Lessons) -> int:
    return int(np.argmax([lessons.spearman(column) for column in lessons.scores.T]))


def shares(model: Model, lessons: Lessons) -> Floats:
    """How far the score moves when each member is held at its mean, as a share of that over all members."""
    z = model.scaling.standardised(lessons.scores[:: -(-len(lessons) // PAIRS_FOR_SHARES)])
    with threadpool_limits(1, "blas"):
        usual, members = model.of_standardised(z), np.arange(z.shape[1])
        moves = np.array([np.abs(model.of_standardised(z * (members != each)) - usual).mean() for each in members])
    return moves / (moves.sum() or 1)


def _inner_folds(lessons: Lessons) -> Iterator[Bools]:
    """Whole families where the others leave enough to learn from, and else pairs."""
    fold = np.unique(lessons.family, return_inverse=True)[1] % INNER_FOLDS
    if not all(lessons.without(lessons.pair[fold == each]).are_enough for each in np.unique(fold)):
        fold = np.unique(lessons.pair, return_inverse=True)[1] % INNER_FOLDS
    return (fold == each for each in np.unique(fold))


def _candidates(lessons: Lessons) -> list[Model]:
    """A model for each setting. They share their scaling and their landmarks."""
    scaling = _scaling(lessons.scores)
    z = scaling.standardised(lessons.scores)
    landmarks = z[np.random.default_rng(0).permutation(len(z))[:LANDMARKS]]
    # Nyström's features: in these directions the ridge penalty is the kernel's own norm.
    variances, directions = np.linalg.eigh(nearness(landmarks, landmarks))
    whitening = KERNEL_SCALE * directions / np.sqrt(variances.clip(min=1e-3))
    lines, near = bent(z), nearness(z, landmarks)

    straight = np.pad(_ridge(z, lessons), [(0, 0), (0, lines.shape[1] + near.shape[1] - z.shape[1])])
    of_lines, of_kernel = np.split(_ridge(np.hstack([lines, near @ whitening]), lessons), [lines.shape[1]], axis=1)
    curved = np.hstack([of_lines, of_kernel @ whitening.T])
    average = np.append(lessons.weights @ lines, lessons.weights @ near)
    return [Model(scaling, landmarks, weights, MIDDLE - average @ weights) for weights in (*straight, *curved)]


def _ridge(features: Floats, lessons: Lessons) -> Floats:
    """A row of weights for each penalty."""
    roots = np.sqrt(lessons.weights)[:, None]
    targets = np.tile(lessons.centred(lessons.targets[:, None]) * roots, len(PENALTIES))
    centred = lessons.centred(features)
    centred *= roots
    return ridge_regression(centred, targets, PENALTIES, solver="cholesky", check_input=False)


def _predictions(candidates: list[Model], scores: Floats) -> Floats:
    first = candidates[0]
    z = first.scaling.standardised(scores)
    weights, offsets = np.array([each.weights for each in candidates]), [each.offset for each in candidates]
    return np.hstack([bent(z), nearness(z, first.landmarks)]) @ weights.T + offsets


def _scaling(scores: Floats) -> Scaling:
    members = scores.shape[1]
    centres, spreads = np.zeros(members), np.full(members, np.inf)
    for member, column in enumerate(scores.T):
        own = column[~np.isnan(column)]
        if len(own) and own.min() < own.max():
            # A few huge scores, such as Jiang and Conrath's for synonyms, must not flatten all the others.
            low, high = np.quantile(own, [0.02, 0.98], method="nearest")
            own = own.clip(low, high) if low < high else own
            largest = np.abs(own).max()
            centres[member], spreads[member] = (own / largest).mean() * largest, (own / largest).std() * largest
    z = Scaling(centres, spreads, np.zeros(members)).standardised(scores)
    variances, directions = np.linalg.eigh(z.T @ z / len(z))
    return Scaling(centres, spreads, directions[:, -1] * np.sqrt(variances[-1].clip(min=0)))
