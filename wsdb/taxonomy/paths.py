"""Exact shortest paths over a whole taxonomy taken as undirected.

Only the core, the concepts with several parents and their ancestors, offers a choice of routes. Every other
concept hangs in a tree below one core concept, its anchor. Distances within the core come from pruned
landmark labels (Akiba, Iwata and Yoshida 2013): each concept lists a few hubs with its distance to them, such
that any two concepts share a hub on a shortest path between them. In a core so tangled that the labels
outgrow their budget, the first hubs give a bound, and a search finds any shorter path that avoids them.
"""

import heapq

import numpy as np
from numba import njit

from wsdb.arrays import Floats, Ints
from wsdb.taxonomy.graph import Taxonomy
from wsdb.taxonomy.search import shorten

# WordNet needs 60,000.
MAX_LABELS = 2_000_000


class PathIndex:
    def __init__(self, taxonomy: Taxonomy, edge_weights: Floats) -> None:
        child, parent = taxonomy.child, taxonomy.parent
        in_core = taxonomy.anchors == np.arange(taxonomy.size)

        # Concepts with many descendants lie on many paths, so as first hubs they keep the labels short.
        core = np.flatnonzero(in_core)
        core = core[np.argsort(-taxonomy.hyponyms[core], kind="stable")]
        place_in_core = np.zeros(taxonomy.size, dtype=np.int32)
        place_in_core[core] = np.arange(len(core))
        anchor = place_in_core[taxonomy.anchors]
        climb = np.zeros(taxonomy.size)
        for edges in taxonomy.edges_by_level:
            edges = edges[~in_core[child[edges]]]
            climb[child[edges]] = climb[parent[edges]] + edge_weights[edges]
        above = np.zeros(taxonomy.size, dtype=np.int32)
        above[child] = parent
        self._trees = (anchor, climb, above, taxonomy.max_depth)

        inner = in_core[child]
        lower, upper = anchor[child[inner]], anchor[parent[inner]]
        self._links = _grouped(len(core), np.r_[lower, upper], np.r_[upper, lower], np.tile(edge_weights[inner], 2))
        self._hubs, *labels = _find_labels(*self._links, MAX_LABELS)
        self._labels = _grouped(len(core), *labels)
        self._is_labelled = self._hubs == len(core)

    def lengths(self, left: Ints, right: Ints) -> Floats:
        lengths = _lengths(*self._trees, *self._labels, left, right)
        if self._is_labelled:
            return lengths
        anchor, climb, *_ = self._trees
        climbs = climb[left] + climb[right]
        return climbs + shorten(*self._links, self._hubs, anchor[left], anchor[right], lengths - climbs)


def _grouped(size: int, owner: Ints, other: Ints, distance: Floats) -> tuple[Ints, Ints, Floats]:
    """Entries sorted by owner, with the place where each owner's entries start."""
    order = np.argsort(owner, kind="stable")
    starts = np.searchsorted(owner[order], np.arange(size + 1))
    return starts.astype(np.uint32), other[order].astype(np.uint32), distance[order]


@njit(cache=True, nogil=True)
def _find_labels(starts: Ints, neighbours: Ints, weights: Floats, budget: int) -> tuple[int, Ints, Ints, Floats]:
    """One Dijkstra search from each hub, cut short wherever earlier hubs already give the distance."""
    size = len(starts) - 1
    # A concept's labels form a linked list, as they grow in no order. Entry 0 ends every list.
    owners, hubs, distances, earlier = [0], [0], [0.0], [0]
    latest = np.zeros(size, dtype=np.int64)
    from_hub = np.full(size, np.inf)
    settled_by = np.full(size, -1)
    hub = 0
    while hub < size and len(hubs) < budget:
        own_labels = entry = latest[hub]
        while entry:
            from_hub[hubs[entry]] = distances[entry]
            entry = earlier[entry]
        queue = [(0.0, hub)]
        while queue:
            distance, concept = heapq.heappop(queue)
            if settled_by[concept] == hub:
                continue
            settled_by[concept] = hub
            entry = latest[concept]
            while entry and from_hub[hubs[entry]] + distances[entry] > distance:
                entry = earlier[entry]
            if entry:
                continue
            owners.append(concept)
            hubs.append(hub)
            distances.append(distance)
            earlier.append(latest[concept])
            latest[concept] = len(hubs) - 1
            for link in range(starts[concept], starts[concept + 1]):
                if neighbours[link] > hub and settled_by[neighbours[link]] != hub:
                    heapq.heappush(queue, (distance + weights[link], np.int64(neighbours[link])))  # type: ignore[misc]
        while own_labels:
            from_hub[hubs[own_labels]] = np.inf
            own_labels = earlier[own_labels]
        hub += 1
    return hub, np.array(owners[1:]), np.array(hubs[1:]), np.array(distances[1:])


@njit(cache=True, nogil=True)
def _lengths(
    anchor: Ints,
    climb: Floats,
    above: Ints,
    depth: Ints,
    starts: Ints,
    hubs: Ints,
    distances: Floats,
    left: Ints,
    right: Ints,
) -> Floats:
    lengths = np.empty(len(left))
    # The left anchor's labels are spread out once, and serve for as long as the left anchor stays the same.
    to_hub = np.full(len(starts) - 1, np.inf)
    spread = -1
    for pair in range(len(left)):
        a, b = left[pair], right[pair]
        climbs = climb[a] + climb[b]
        if anchor[a] == anchor[b]:
            while a != b:
                a, b = (above[a], b) if depth[a] > depth[b] else (a, above[b])
            lengths[pair] = climbs - 2 * climb[a]
            continue
        if anchor[a] != spread:
            if spread >= 0:
                for entry in range(starts[spread], starts[spread + 1]):
                    to_hub[hubs[entry]] = np.inf
            spread = anchor[a]
            for entry in range(starts[spread], starts[spread + 1]):
                to_hub[hubs[entry]] = distances[entry]
        across = np.inf
        for entry in range(starts[anchor[b]], starts[anchor[b] + 1]):
            across = min(across, to_hub[hubs[entry]] + distances[entry])
        lengths[pair] = climbs + across
    return lengths
