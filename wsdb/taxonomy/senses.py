"""From word pairs to the pairs of their senses, and from those pairs' scores back to one for the words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from wsdb.arrays import Bools, Floats, Ints, divide, ragged_range

# Small enough that a block's primitives stay in the processor's cache.
BLOCK_SENSE_PAIRS = 1 << 15


@dataclass(frozen=True)
class WordSenses:
    """The senses of numbered words, one word after another, commonest first."""

    words: Sequence[str]
    counts: Ints
    starts: Ints
    concepts: Ints
    tag_counts: Ints
    # Each word's number of senses over the most that any word has; 0 for a concept given as such.
    polysemy: Floats

    @classmethod
    def of(cls, words: Sequence[str], senses: Sequence[Sequence[tuple[int, int]]], first: int = 0) -> "WordSenses":
        """From each word's concepts and tag counts. The concepts are numbered anew, from `first`."""
        counts = np.fromiter(map(len, senses), np.int64, len(senses))
        concepts, tag_counts = np.fromiter(chain.from_iterable(chain.from_iterable(senses)), np.int64).reshape(-1, 2).T
        return cls(words, counts, np.cumsum(counts) - counts, concepts - first, tag_counts.copy(), np.zeros(len(words)))

    def one_by_one(self) -> "WordSenses":
        """Each sense as a word of its own."""
        word, _ = ragged_range(self.counts)
        words = [self.words[number] for number in word]
        return replace(
            self, words=words, counts=np.ones_like(word), starts=np.arange(len(word)), polysemy=self.polysemy[word]
        )

    def matrix(self, concepts: int, by_frequency: bool = False) -> csr_array:
        """A row for each word, with 1 for each of its senses, or their tag counts plus one."""
        weights = self.tag_counts + 1.0 if by_frequency else np.ones(len(self.concepts))
        return csr_array((weights, self.concepts, np.append(self.starts, len(weights))), (len(self.counts), concepts))

    def blocks(self, left: Ints, right: Ints) -> list[slice]:
        """Runs of word pairs with about the same number of sense pairs each."""
        block_no = np.cumsum(self.counts[left] * self.counts[right]) // BLOCK_SENSE_PAIRS
        edges = [0, *np.flatnonzero(np.diff(block_no)) + 1, len(left)]
        return [slice(start, stop) for start, stop in pairwise(edges) if stop > start]


class SensePairs:
    """All pairs of senses of some word pairs, in the word pairs' order. Every word must have a sense."""

    def __init__(self, senses: WordSenses, left: Ints, right: Ints) -> None:
        self._senses, self._words = senses, (left, right)
        self._sizes = senses.counts[left] * senses.counts[right]
        self._starts = np.cumsum(self._sizes) - self._sizes
        # The places of the senses in `senses`, and their concepts.
        self.left_sense, self.right_sense = _expand(senses.starts, senses.counts, left, right, self._sizes.sum())
        self.left, self.right = senses.concepts[self.left_sense], senses.concepts[self.right_sense]

    def polysemy(self) -> Floats:
        """That of the word with more senses."""
        return np.repeat(np.maximum(*(self._senses.polysemy[side] for side in self._words)), self._sizes)

    def one_word_holds_the_other(self) -> Bools:
        left, right = ([self._senses.words[word].lower() for word in side] for side in self._words)
        return np.repeat([a in b or b in a for a, b in zip(left, right, strict=True)], self._sizes)

    def reduce(self, scores: Floats, rule: str) -> tuple[Floats, Ints | None]:
        """A score for each word pair, and the sense pair that gave it if one did. NaN is no score."""
        if rule in ("best", "first"):
            best = _best(scores, self._starts, self._sizes)
            return scores[best], best
        if rule == "best_match":
            return _best_match_averages(scores, *(self._senses.counts[side] for side in self._words)), None
        weights = np.isfinite(scores).astype(float)
        if rule == "weighted":
            weights *= (self._senses.tag_counts[self.left_sense] + 1) * (self._senses.tag_counts[self.right_sense] + 1)
        totals = np.add.reduceat(np.where(weights > 0, scores, 0) * weights, self._starts)
        return divide(totals, np.add.reduceat(weights, self._starts), when_zero=np.nan), None


@njit(cache=True, nogil=True)
def _expand(starts: Ints, counts: Ints, left: Ints, right: Ints, total: int) -> tuple[Ints, Ints]:
    left_sense, right_sense = np.empty(total, dtype=np.int64), np.empty(total, dtype=np.int64)
    place = 0
    for pair in range(len(left)):
        for a in range(starts[left[pair]], starts[left[pair]] + counts[left[pair]]):
            for b in range(starts[right[pair]], starts[right[pair]] + counts[right[pair]]):
                left_sense[place], right_sense[place] = a, b
                place += 1
    return left_sense, right_sense


@njit(cache=True, nogil=True)
def _best(scores: Floats, starts: Ints, sizes: Ints) -> Ints:
    """Of equals, the commonest senses win."""
    best = starts.copy()
    for group in range(len(starts)):
        highest = -np.inf
        for place in range(starts[group], starts[group] + sizes[group]):
            if scores[place] > highest:
                highest, best[group] = scores[place], place
    return best


@njit(cache=True, nogil=True)
def _best_match_averages(scores: Floats, left_counts: Ints, right_counts: Ints) -> Floats:
    averages, start = np.zeros(len(left_counts)), 0
    for pair in range(len(averages)):
        rows, columns = left_counts[pair], right_counts[pair]
        best = np.full(rows + columns, -np.inf)
        for place in range(rows * columns):
            for sense in (place // columns, rows + place % columns):
                best[sense] = max(best[sense], scores[start + place])
        averages[pair] = best.mean()
        start += rows * columns
    return averages
