"""Paths that stay among two concepts' ancestors: AncSPL, and the way through a common ancestor."""

import numpy as np
from numba import njit

from wsdb.arrays import Floats, Ints
from wsdb.taxonomy.graph import Taxonomy


def ancspl(t: Taxonomy, edge_weights: Floats, left: Ints, right: Ints) -> Floats:
    """The shortest path within the ancestors of either (Lastra-Díaz, Lara-Clares and García-Serrano 2022)."""
    return _ancspl(t.ancestors.indptr, t.ancestors.indices, t.first_edge, t.parent, edge_weights, left, right)


def through_ancestor(t: Taxonomy, left: Ints, right: Ints) -> Floats:
    """The fewest edges up to a common ancestor and down again. A virtual root is none: that gives infinity."""
    return _through_ancestor(t.ancestors.indptr, t.ancestors.indices, t.ancestors.data, t.real_size, left, right)


@njit(cache=True, nogil=True)
def _ancspl(
    starts: Ints, ancestors: Ints, first_edge: Ints, parent: Ints, weights: Floats, left: Ints, right: Ints
) -> Floats:
    lengths, distance = np.empty(len(left)), np.empty(len(starts))
    for pair in range(len(left)):
        ends = (np.int64(left[pair]), np.int64(right[pair]))
        for end in ends:
            distance[ancestors[starts[end] : starts[end + 1]]] = np.inf
        distance[ends[0]] = 0
        # The graph has a few dozen edges, so relaxing them all until none gives way is quicker than a heap.
        has_changed = True
        while has_changed:
            has_changed = False
            for end in ends:
                for lower in ancestors[starts[end] : starts[end + 1]]:
                    for edge in range(first_edge[lower], first_edge[lower + 1]):
                        for source, target in ((lower, parent[edge]), (parent[edge], lower)):
                            if distance[source] + weights[edge] < distance[target]:
                                distance[target], has_changed = distance[source] + weights[edge], True
        lengths[pair] = distance[ends[1]]
    return lengths


@njit(cache=True, nogil=True)
def _through_ancestor(starts: Ints, ancestors: Ints, steps: Ints, real_size: int, left: Ints, right: Ints) -> Floats:
    lengths = np.full(len(left), np.inf)
    for pair in range(len(left)):
        a, b = starts[left[pair]], starts[right[pair]]
        while a < starts[left[pair] + 1] and b < starts[right[pair] + 1]:
            if ancestors[a] == ancestors[b] < real_size:
                lengths[pair] = min(lengths[pair], steps[a] + steps[b] - 2)
            a, b = a + (ancestors[a] <= ancestors[b]), b + (ancestors[b] <= ancestors[a])
    return lengths
