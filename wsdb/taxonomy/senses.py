"""From word pairs to the pairs of their senses, and from those pairs' scores back to one for the words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba import njit

from wsdb.arrays import Floats, Ints, ragged_range

# Small enough that a block's primitives stay in the processor's cache.
BLOCK_SENSE_PAIRS = 1 << 15


@dataclass(frozen=True)
class WordSenses:
    """The senses of numbered words, one word after another, commonest first."""

    counts: Ints
    starts: Ints
    concepts: Ints
    tag_counts: Ints

    def first_only(self) -> "WordSenses":
        return WordSenses(np.minimum(self.counts, 1), self.starts, self.concepts, self.tag_counts)

    def blocks(self, left: Ints, right: Ints) -> list[slice]:
        """Runs of word pairs with about the same number of sense pairs each."""
        block_no = np.cumsum(self.counts[left] * self.counts[right]) // BLOCK_SENSE_PAIRS
        edges = [0, *np.flatnonzero(np.diff(block_no)) + 1, len(left)]
        return [slice(start, stop) for start, stop in pairwise(edges) if stop > start]


class SensePairs:
    """All pairs of senses of some word pairs, in the word pairs' order. Every word must have a sense."""

    def __init__(self, senses: WordSenses, left: Ints, right: Ints) -> None:
        self._senses = senses
        self.sizes = senses.counts[left] * senses.counts[right]
        self._starts = np.cumsum(self.sizes) - self.sizes
        word_pair, place = ragged_range(self.sizes)
        left_place, right_place = np.divmod(place, senses.counts[right][word_pair])
        self._left = senses.starts[left][word_pair] + left_place
        self._right = senses.starts[right][word_pair] + right_place
        self.left, self.right = senses.concepts[self._left], senses.concepts[self._right]

    def best(self, scores: Floats) -> Ints:
        """The place of each word pair's best sense pair. Of equals, the commonest senses win."""
        return _best(scores, self._starts, self.sizes)

    def mean(self, scores: Floats, by_frequency: bool) -> Floats:
        """Each word pair's mean score. By frequency, a sense weighs its tag count plus one."""
        counts = self._senses.tag_counts
        weights = (counts[self._left] + 1.0) * (counts[self._right] + 1) if by_frequency else np.ones(len(scores))
        return np.add.reduceat(scores * weights, self._starts) / np.add.reduceat(weights, self._starts)


@njit(cache=True, nogil=True)
def _best(scores: Floats, starts: Ints, sizes: Ints) -> Ints:
    best = starts.copy()
    for group in range(len(starts)):
        highest = -np.inf
        for place in range(starts[group], starts[group] + sizes[group]):
            if scores[place] > highest:
                highest, best[group] = scores[place], place
    return best
