"""Which words stand near which."""

import numpy as np
import pyarrow as pa
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints
from wsdb.corpus.text import BREAK, Text, blocks, narrowed
from wsdb.threads import in_threads

# The most cells that one call of the kernel gives.
BLOCK_CELLS = 8_000_000
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)
# The number of cells in each of some rows, and the cells' columns and values.
_Rows = tuple[Ints, NDArray[np.int32], NDArray[np.float32]]


def window_counts(text: Text, words: int, weights: Floats) -> csr_array:
    """For the first `words` words, how often each is within the window of each in a sentence.

    `weights` is what a meeting counts at each distance from 1. Rarer words are taken out first, as in word2vec.
    """
    parts = _count_in_parts(text, words, weights)
    ends = np.append(0, np.cumsum(np.concatenate([sizes for sizes, _, _ in parts])))
    columns, values, end = np.empty(ends[-1], np.int32), np.empty(ends[-1], np.float32), ends[-1]
    # Each part is let go as it is copied, since the matrix may take most of the memory.
    while parts:
        _, own_columns, own_values = parts.pop()
        columns[end - len(own_columns) : end], values[end - len(own_columns) : end] = own_columns, own_values
        end -= len(own_columns)
    return csr_array((values, columns, narrowed(ends)), shape=(words, words))


def _count_in_parts(text: Text, words: int, weights: Floats) -> list[_Rows]:
    stream, counts = text.stream(words), text.counts[:words]
    starts = np.append(0, np.cumsum(counts))
    places = np.empty(starts[-1], np.uint32)
    _sort_places(stream, starts[:-1].copy(), places)
    room = np.minimum(counts * 2 * len(weights), words)

    def count_rows(rows: Ints) -> _Rows:
        sizes, most = np.empty(len(rows), np.int64), room[rows].sum()
        columns, values = np.empty(most, np.int32), np.empty(most, np.float32)
        _count_rows(stream, places, starts[rows[0] : rows[-1] + 2], weights, np.zeros(words), sizes, columns, values)
        return sizes, columns[: sizes.sum()].copy(), values[: sizes.sum()].copy()

    groups = np.split(np.arange(words), np.flatnonzero(np.diff(np.cumsum(room) // BLOCK_CELLS)) + 1)
    return in_threads(count_rows, groups)


@njit(cache=True, nogil=True)
def _sort_places(stream: Ints, next_slot: Ints, places: Ints) -> None:
    """List the places of the first word, then those of the second, and so on."""
    for place, word in enumerate(stream):
        if word != BREAK:
            places[next_slot[word]] = place
            next_slot[word] += 1


@njit(cache=True, nogil=True)
def _count_rows(
    stream: Ints, places: Ints, starts: Ints, weights: Floats, sums: Floats, sizes: Ints, columns: Ints, values: Floats
) -> None:
    """One word's row is summed at a time, in an array that stays in the processor's cache."""
    end = 0
    for row in range(len(sizes)):
        first = end
        for place in places[starts[row] : starts[row + 1]]:
            for side in (-1, 1):
                for distance in range(len(weights)):
                    other = stream[np.int64(place) + side * (distance + 1)]
                    if other == BREAK:
                        break
                    if sums[other] == 0:
                        columns[end] = other
                        end += 1
                    sums[other] += weights[distance]
        for cell in range(first, end):
            values[cell], sums[columns[cell]] = sums[columns[cell]], 0
        sizes[row] = end - first


def whole_window_counts(text: Text, words: int, window: int) -> csr_array:
    """How often each word fills the gap in each window, such as 'the _ barks', of 1 to `window` words a side.

    The start or the end of a sentence can be a window's outermost word.
    """
    stream, fillers, keys = text.stream(), [], []
    for block in blocks(len(stream)):
        places = block.start + np.flatnonzero((stream[block] != BREAK) & (stream[block] < words))
        key = np.ones(len(places), np.uint64)
        for reach in range(1, window + 1):
            before, after = stream[places - reach], stream[places + reach]
            key = hash_on(hash_on(key, before), after)
            fillers.append(stream[places])
            keys.append(key)
            can_grow = (before != BREAK) & (after != BREAK)
            places, key = places[can_grow], key[can_grow]
    windows = pa.chunked_array(keys).combine_chunks().dictionary_encode()
    cells = (np.concatenate(fillers), windows.indices.to_numpy())
    return csr_array((np.ones(len(windows), np.float32), cells), shape=(words, len(windows.dictionary)))


def hash_on(keys: NDArray[np.uint64], tokens: Ints) -> NDArray[np.uint64]:
    """The 64-bit hashes of sequences, each made one token longer."""
    mixed = (keys ^ (keys >> np.uint64(29))) * _HASH_BASE
    return mixed + tokens.astype(np.uint64)
