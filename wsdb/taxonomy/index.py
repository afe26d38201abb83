"""What is prepared once for a taxonomy, so that each concept pair costs little."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit

from wsdb.arrays import Floats, Ints
from wsdb.taxonomy.graph import Taxonomy
from wsdb.taxonomy.paths import PathIndex


@dataclass(eq=False)
class ConceptValues:
    """A number for each concept, such as its information content or its depth."""

    taxonomy: Taxonomy
    values: Floats
    own_edge_weights: Floats | None = None

    @cached_property
    def max_above(self) -> Floats:
        return self.taxonomy.max_above(self.values)

    @cached_property
    def largest(self) -> float:
        return float(self.values.max())

    @cached_property
    def largest_leaf(self) -> float:
        return float(self.values[self.taxonomy.is_leaf].max())

    @cached_property
    def edge_weights(self) -> Floats:
        if self.own_edge_weights is not None:
            return self.own_edge_weights
        return np.abs(self.values[self.taxonomy.child] - self.values[self.taxonomy.parent])

    @cached_property
    def paths(self) -> PathIndex:
        return PathIndex(self.taxonomy, self.edge_weights)


class TaxonomyIndex:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy = taxonomy
        # Depth by the shortest way up. Its edges weigh 1, so its paths are the plain ones.
        self.depth = ConceptValues(taxonomy, taxonomy.min_depth.astype(float), np.ones(len(taxonomy.child)))
        # With concepts ranked from the top down, the deepest of a set is the one of highest rank.
        self._by_rank = np.argsort(taxonomy.max_depth, kind="stable").astype(np.int32)
        rank = np.empty(taxonomy.size, dtype=np.uint32)
        rank[self._by_rank] = np.arange(taxonomy.size)
        self._starts = taxonomy.ancestors.indptr.astype(np.uint32)
        self._ancestor_ranks = rank[taxonomy.ancestors.indices]

    @cached_property
    def narrowness(self) -> ConceptValues:
        """Higher for a concept with fewer descendants."""
        return ConceptValues(self.taxonomy, -self.taxonomy.hyponyms)

    def meet(self, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        """For each pair, a common ancestor with the longest way up, and the number of common ancestors."""
        return _meet(self._starts, self._ancestor_ranks, self._by_rank, left, right)


@njit(cache=True, nogil=True)
def _meet(starts: Ints, ancestor_ranks: Ints, by_rank: Ints, left: Ints, right: Ints) -> tuple[Ints, Ints]:
    deepest = np.empty(len(left), dtype=np.int64)
    shared = np.empty(len(left), dtype=np.int32)
    # The left concept marks its ancestors once, for as long as it stays the same.
    marked_by = np.full(len(by_rank), -1, dtype=np.int32)
    for pair in range(len(left)):
        a, b = left[pair], right[pair]
        if pair == 0 or a != left[pair - 1]:
            for entry in range(starts[a], starts[a + 1]):
                marked_by[ancestor_ranks[entry]] = a
        count, highest_rank = 0, 0
        for entry in range(starts[b], starts[b + 1]):
            is_common = marked_by[ancestor_ranks[entry]] == a
            count += is_common
            highest_rank = max(highest_rank, ancestor_ranks[entry] * np.int64(is_common))
        deepest[pair], shared[pair] = by_rank[highest_rank], count
    return deepest, shared
