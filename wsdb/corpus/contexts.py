"""Which words are in which sentences, documents or spans: the local stand-in for a search engine."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints
from wsdb.corpus.text import Text, count_numbers, cut_long, narrowed

SPAN_TOKENS = 10


class Hits(NamedTuple):
    """The number of all contexts, and of those that have each pair's left word, its right word and both."""

    contexts: int
    left: Ints
    right: Ints
    both: Floats


class Contexts:
    def __init__(self, text: Text, kind: str) -> None:
        starts = text.sentence_starts
        if kind == "span":
            starts = cut_long(starts, SPAN_TOKENS)
        elif kind == "document":
            starts = starts[np.flatnonzero(np.diff(text.documents, prepend=-1, append=-1))]
        self.lengths = np.diff(starts)
        cells = (np.ones(len(text.tokens), np.int32), text.tokens.copy(), narrowed(starts))
        # How often each context has each word.
        self.counts = csr_array(cells, shape=(len(self.lengths), len(text.words)))
        self.counts.sum_duplicates()

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def word_hits(self) -> Ints:
        """The number of contexts that have each word."""
        return count_numbers(self.counts.indices, self.counts.shape[1])

    def of_words(self, words: Ints) -> csr_array:
        """How often each of these words is in each context."""
        return self.counts[:, words].T.tocsr()

    def hits(self, left: Ints, right: Ints) -> Hits:
        words, places = distinct_words(left, right)
        both = pair_dots(self.of_words(words).astype(bool), *places)
        return Hits(len(self), self.word_hits[left], self.word_hits[right], both)


def distinct_words(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """The words of some pairs, and the two sides as places among them."""
    words, places = np.unique([left, right], return_inverse=True)
    return words, places.reshape(2, -1)


def pair_dots(matrix: csr_array, left: Ints, right: Ints) -> Floats:
    """The dot products of pairs of rows, in time that depends on the shorter row of each."""
    sizes = np.diff(matrix.indptr)
    longer, shorter = np.where(sizes[left] >= sizes[right], [left, right], [right, left])
    dots, values = np.zeros(len(left)), matrix.data.astype(np.float64)
    _pair_dots(matrix.indptr, matrix.indices, values, longer, shorter, np.argsort(longer), matrix.shape[1], dots)
    return dots


@njit(cache=True, nogil=True)
def _pair_dots(
    starts: Ints, columns: Ints, values: Floats, longer: Ints, shorter: Ints, order: Ints, width: int, dots: Floats
) -> None:
    """Each longer row is spread out once, for all the pairs that it is in."""
    spread, owners, row = np.zeros(width), np.full(width, -1), -1
    for pair in order:
        if longer[pair] != row:
            row = longer[pair]
            for cell in range(starts[row], starts[row + 1]):
                spread[columns[cell]], owners[columns[cell]] = values[cell], row
        for cell in range(starts[shorter[pair]], starts[shorter[pair] + 1]):
            if owners[columns[cell]] == row:
                dots[pair] += spread[columns[cell]] * values[cell]
