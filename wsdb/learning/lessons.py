"""Rated pairs with their members' scores, from any number of datasets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wsdb.arrays import Bools, Floats, Ints
from wsdb.stats.ranks import mean_ranks

# The fewest distinct pairs that a model is fitted on, and the fewest rows that make a dataset's scale.
FEWEST_PAIRS, FEWEST_ROWS = 20, 4
# The share of ratings at each end that is clipped, so that a slip such as 551 for 5.51 does not set the scale.
CLIPPED = 0.01


@dataclass(frozen=True)
class Lessons:
    """Each field has an entry for each row."""

    # A column for each member; NaN where it has no score.
    scores: Floats
    gold: Floats
    # The same number for the same two words, in any order and any dataset.
    pair: Ints
    dataset: Ints
    family: NDArray[np.str_]
    kind: NDArray[np.str_]

    def __len__(self) -> int:
        return len(self.gold)

    def where(self, chosen: Bools) -> "Lessons":
        fields = (self.scores, self.gold, self.pair, self.dataset, self.family, self.kind)
        return Lessons(*(field[chosen] for field in fields))  # type: ignore[arg-type]

    def without(self, pairs: Ints) -> "Lessons":
        """What can be learned from once these pairs are gone, wherever they occur."""
        left = self.where(~np.isin(self.pair, pairs) & ~np.isnan(self.scores).all(axis=1))
        is_usable = np.zeros(len(left), dtype=bool)
        for rows in left.by_dataset:
            is_usable[rows] = len(rows) >= FEWEST_ROWS and left.gold[rows].min() < left.gold[rows].max()
        return left.where(is_usable)

    @property
    def pairs(self) -> int:
        return len(np.unique(self.pair))

    @property
    def are_enough(self) -> bool:
        return self.pairs >= FEWEST_PAIRS

    @cached_property
    def by_dataset(self) -> list[Ints]:
        return [np.flatnonzero(self.dataset == each) for each in np.unique(self.dataset)]

    @cached_property
    def targets(self) -> Floats:
        """Each dataset's ratings on a scale from 0 to 1."""
        targets = np.empty(len(self))
        for rows in self.by_dataset:
            gold = self.gold[rows] / np.abs(self.gold[rows]).max()
            low, high = np.quantile(gold, [CLIPPED, 1 - CLIPPED])
            low, high = (low, high) if low < high else (gold.min(), gold.max())
            targets[rows] = (gold.clip(low, high) - low) / (high - low)
        return targets

    @cached_property
    def weights(self) -> Floats:
        """A family weighs as the root of its number of pairs: a large one says more, but has its own raters' ways."""
        weights = np.empty(len(self))
        for family in np.unique(self.family):
            rows = self.family == family
            weights[rows] = np.sqrt(len(np.unique(self.pair[rows]))) / rows.sum()
        return weights / weights.sum()

    def centred(self, values: Floats) -> Floats:
        """Less each dataset's mean. One dataset's 5 is not another's, so only differences within one are learned."""
        centred = np.empty(values.shape)
        for rows in self.by_dataset:
            own = values[rows]
            own -= own.mean(axis=0)
            centred[rows] = own
        return centred

    def spearman(self, scores: Floats) -> float:
        """The weighted mean over the datasets. As in a ranking, an unscored pair takes the median."""
        total = 0.0
        for rows in self.by_dataset:
            own, is_scored = scores[rows], ~np.isnan(scores[rows])
            if is_scored.any() and own[is_scored].min() < own[is_scored].max():
                ranks = mean_ranks(np.where(is_scored, own, np.median(own[is_scored])))
                total += self.weights[rows].sum() * np.corrcoef(ranks, mean_ranks(self.gold[rows]))[0, 1]
        return total
