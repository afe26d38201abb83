"""What is prepared once for a taxonomy, so that each concept pair costs little."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit

from wsdb.arrays import Bools, Floats, Ints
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
        # Each concept's ancestors by rank, which runs from the top down: the last common one is the deepest.
        self._by_rank = np.argsort(taxonomy.max_depth, kind="stable").astype(np.int32)
        ranked = taxonomy.ancestors[:, self._by_rank]
        ranked.sort_indices()
        self._lists = (ranked.indptr.astype(np.uint32), ranked.indices.astype(np.uint32), self._by_rank)
        self._has_one_way_up = taxonomy.subsumers == taxonomy.max_depth + 1

    @cached_property
    def narrowness(self) -> ConceptValues:
        """Higher for a concept with fewer descendants."""
        return ConceptValues(self.taxonomy, -self.taxonomy.hyponyms)

    def meet(self, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        """For each pair, a common ancestor with the longest way up, and the number of common ancestors."""
        return _meet(*self._lists, self._has_one_way_up, left, right, _NOWHERE)

    def common_ancestors(self, left: Ints, right: Ints, counts: Ints) -> Ints:
        """Those of all the pairs, one pair after another. `counts` is what `meet` gave."""
        found = np.empty(counts.sum(), dtype=np.int64)
        _meet(*self._lists, self._has_one_way_up, left, right, found)
        return found


_NOWHERE = np.empty(0, dtype=np.int64)


@njit(cache=True, nogil=True)
def _meet(
    starts: Ints, ranks: Ints, by_rank: Ints, has_one_way_up: Bools, left: Ints, right: Ints, found: Ints
) -> tuple[Ints, Ints]:
    deepest, counts = np.empty(len(left), dtype=np.int64), np.empty(len(left), dtype=np.int32)
    # Unsigned places spare a test for negative ones at each step.
    one, written = np.uint32(1), 0
    for pair in range(len(left)):
        a, b = np.uint32(left[pair]), np.uint32(right[pair])
        if not has_one_way_up[a]:
            a, b = b, a
        theirs, end, count, last = np.uint64(starts[b]), starts[b + one], 0, ranks[0]
        for own in range(starts[a], starts[a + one]):
            rank = ranks[own]
            while theirs < end and ranks[theirs] < rank:
                theirs += one
            if theirs < end and ranks[theirs] == rank:
                count, last = count + 1, rank
                theirs += one
                if len(found):
                    found[written] = by_rank[rank]
                    written += 1
            elif has_one_way_up[a]:
                # The rest of a single chain lies below this ancestor, so it cannot be common either.
                break
        deepest[pair], counts[pair] = by_rank[last], count
    return deepest, counts
