"""fastText's subwords: a word's character n-grams, hashed into a fixed number of buckets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wsdb.arrays import Ints

_FNV_START, _FNV_PRIME = 2166136261, 16777619
_END_OF_SENTENCE = b"</s>"


@dataclass(frozen=True)
class Subwords:
    shortest: int
    longest: int
    buckets: int

    def of(self, words: Sequence[bytes]) -> tuple[Ints, Ints]:
        """For every n-gram of these UTF-8 words, the place of its word and its bucket."""
        marked = [b"" if word == _END_OF_SENTENCE else b"<%b>" % word for word in words]
        text = np.frombuffer(b"".join(marked), np.int8)
        # fastText hashes signed bytes, so those beyond ASCII are extended with ones.
        codes = text.astype(np.uint32)
        starts = np.flatnonzero(codes & 0xC0 != 0x80)
        widths = np.diff(starts, append=len(text))
        word_of = np.searchsorted(np.cumsum([len(word) for word in marked]), starts, side="right")
        word_ends = np.searchsorted(word_of, word_of, side="right")

        owners, buckets = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        # The n-grams that start at every character grow together, a character at a time.
        last, hashes = np.arange(len(starts)), np.full(len(starts), _FNV_START, np.uint32)
        for length in range(1, self.longest + 1 if self.buckets else 0):
            for byte in range(widths[last].max(initial=0)):
                longer = np.flatnonzero(widths[last] > byte)
                hashes[longer] = (hashes[longer] ^ codes[starts[last[longer]] + byte]) * _FNV_PRIME
            can_grow = last + 1 < word_ends[last]
            if length >= self.shortest:
                # A word's end marks are no n-grams on their own.
                counts = slice(None) if length > 1 else can_grow & (np.diff(word_of, prepend=-1) == 0)
                owners.append(word_of[last[counts]])
                buckets.append(hashes[counts].astype(np.int64) % self.buckets)
            last, hashes = last[can_grow] + 1, hashes[can_grow]
        return np.concatenate(owners), np.concatenate(buckets)


def mean_rows(matrix: NDArray[np.float32], owners: Ints, rows: Ints, count: int) -> NDArray[np.float32]:
    """For each of `count` owners the mean of its rows of the matrix, or zeros if it has none."""
    from scipy.sparse import csr_array

    shares = (1 / np.bincount(owners)[owners]).astype(np.float32)
    return csr_array((shares, (owners, rows)), shape=(count, len(matrix))) @ matrix
