"""A batch of pairs of concept sets, and the primitives that groupwise measures are formulas over."""

import numpy as np
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints
from wsdb.taxonomy.graph import Taxonomy


class SetPairs:
    """`sets` has a row of concepts for each word. A set stands for its members and all their ancestors."""

    def __init__(self, taxonomy: Taxonomy, sets: csr_array, left: Ints, right: Ints) -> None:
        self.taxonomy = taxonomy
        words, places = np.unique(np.append(left, right), return_inverse=True)
        self._left, self._right = np.split(places, 2)
        self._upward = (sets[words] @ taxonomy.is_ancestor).astype(bool)
        # Sums then run in one order, whichever set comes first.
        self._upward.sort_indices()
        self._common = self._upward[self._left].multiply(self._upward[self._right])

    def sum_in_both(self, values: Floats) -> Floats:
        return self._common @ values

    def sum_in_either(self, values: Floats) -> Floats:
        sums = self._upward @ values
        return sums[self._left] + sums[self._right] - self.sum_in_both(values)

    def max_in_both(self, values: Floats | Ints) -> Floats:
        return np.maximum.reduceat(values[self._common.indices], self._common.indptr[:-1], dtype=np.float64)
