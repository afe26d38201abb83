"""Sparse vectors, given as text of `dimension_weight` items: their cosine and their weighted overlap."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints, divide, ragged_range

# The entries of the rows that are gathered at a time.
BLOCK_ENTRIES = 2_000_000


class SparseCosines:
    """Each text holds items with single spaces between them."""

    def __init__(self, texts: pa.Array) -> None:
        items = pc.split_pattern(texts, " ")
        halves = pc.split_pattern(items.flatten(), "_")
        weights = pc.list_element(halves, 1).cast(pa.float64()).to_numpy()
        matrix = _matrix(len(texts), pc.list_parent_indices(items).to_numpy(), pc.list_element(halves, 0), weights)
        with np.errstate(all="ignore"):
            norms = np.sqrt((matrix * matrix).sum(axis=1))
            self.has_direction = np.isfinite(norms) & (norms > 0)
        self._matrix, self._norms = matrix, norms

    def cosines(self, left: Ints, right: Ints) -> Floats:
        products = _in_blocks(self._matrix, left, right, lambda ours, theirs: (ours * theirs).sum(axis=1))
        return products / (self._norms[left] * self._norms[right])


class WeightedOverlaps:
    """The square root of the weighted overlap of Pilehvar et al. 2013. Tabs separate a text's items."""

    def __init__(self, texts: pa.Array) -> None:
        items = pc.split_pattern(texts, "\t")
        owners, places = ragged_range(items.value_lengths().to_numpy())
        # An item of another shape names no dimension, but uses up its rank.
        is_item = pc.match_substring_regex(items.flatten(), "^[^_]+_[^_]+$").to_numpy(zero_copy_only=False)
        dimensions = pc.list_element(pc.split_pattern(items.flatten().filter(is_item), "_"), 0)
        self._ranks = _matrix(len(texts), owners[is_item], dimensions, places[is_item] + 1.0)

    def overlaps(self, left: Ints, right: Ints) -> Floats:
        return _in_blocks(self._ranks, left, right, _weighted_overlap)


def _weighted_overlap(ours: csr_array, theirs: csr_array) -> Floats:
    rank_sums = ours * theirs.sign() + theirs * ours.sign()
    rank_sums.data = 1 / rank_sums.data
    shared = np.diff(rank_sums.indptr)
    best_possible = np.append(0, np.cumsum(0.5 / np.arange(1, shared.max() + 1)))
    return np.sqrt(divide(rank_sums.sum(axis=1), best_possible[shared], when_zero=0))


def _matrix(rows: int, owners: Ints, dimensions: pa.Array, values: Floats) -> csr_array:
    """Of a dimension that a row repeats, the first value counts."""
    encoded = dimensions.dictionary_encode()
    width = max(1, len(encoded.dictionary))
    # Numbered in order of name, the terms of a sum keep their order whichever other rows are present.
    columns = pc.rank(encoded.dictionary).to_numpy().astype(np.int64)[encoded.indices.to_numpy()] - 1
    _, first = np.unique(owners.astype(np.int64) * width + columns, return_index=True)
    return csr_array((values[first], (owners[first], columns[first])), shape=(rows, width))


def _in_blocks(matrix: csr_array, left: Ints, right: Ints, compare: Callable[[csr_array, csr_array], Floats]) -> Floats:
    size = max(1, BLOCK_ENTRIES // np.diff(matrix.indptr).max(initial=1))
    values = np.empty(len(left))
    for start in range(0, len(left), size):
        block = slice(start, start + size)
        values[block] = compare(matrix[left[block]], matrix[right[block]])
    return values
