"""Personalised PageRank, as in UKB (Agirre et al. 2009), for many words at once.

The vector p solves p = 0.85·Mp + 0.15·v, where M shares a node's mass equally among its neighbours. Ten sweeps of
over-relaxation come about as near to it as the usual 30 rounds of that formula, within 0.5% of the mass.
"""

import threading
from collections.abc import Iterator

import numpy as np
from numba import njit
from scipy.sparse import csr_array, eye_array

from wsdb.arrays import Floats, Ints, Singles
from wsdb.network.dots import cosines_of_rows
from wsdb.threads import in_threads

DAMPING, RELAXATION, SWEEPS = 0.85, 1.25, 10
# Words that share one pass over the edges, each in a lane of the processor's vector registers.
LANES = 64
# The vectors held at once: 1,280 words for WordNet.
HELD_BYTES = 600_000_000


class PageRank:
    def __init__(self, links: csr_array) -> None:
        undirected = ((links + links.T) > eye_array(links.shape[0], dtype=bool, format="csr")).tocsr()
        # Within a stretch the nodes go by degree, so that the processor foresees the length of each one's loop.
        self._order = np.lexsort((-np.diff(undirected.indptr), np.arange(links.shape[0]) // 1024))
        graph = undirected[self._order][:, self._order]
        graph.sort_indices()
        self._starts, self._neighbours = graph.indptr.astype(np.uint32), graph.indices.astype(np.uint32)

    def cosines(self, seeds: csr_array, left: Ints, right: Ints) -> Floats:
        """`seeds` has a row of weighted synsets for each word."""
        cosines, most_words = np.empty(len(left)), max(2, HELD_BYTES // (4 * len(self._order)))
        # Fresh memory is slow to touch, so all groups use the same.
        room = np.empty((min(most_words, 2 * len(left)), len(self._order)), dtype=np.float32)
        for pairs in _within_memory(left, right, most_words):
            words, places = np.unique(np.append(left[pairs], right[pairs]), return_inverse=True)
            cosines[pairs] = cosines_of_rows(self.vectors(seeds[words], room[: len(words)]), *np.split(places, 2))
        return cosines

    def vectors(self, seeds: csr_array, vectors: Singles) -> Singles:
        """Fill a row of `vectors` for each row of `seeds`, over the synsets in an order of their own."""
        seeds = (seeds[:, self._order] / seeds.sum(axis=1)[:, None]).astype(np.float32).tocsr()
        scratch, lanes = threading.local(), min(LANES, len(vectors))

        def walk(first: int) -> None:
            own = seeds[first : first + LANES].tocoo()
            nodes, places = np.unique(own.col, return_inverse=True)
            seed_of_node = np.zeros(seeds.shape[1], dtype=np.uint32)
            masses = np.zeros((len(nodes) + 1, lanes), np.float32)
            seed_of_node[nodes], masses[places + 1, own.row] = np.arange(len(nodes)) + 1, own.data
            if not hasattr(scratch, "held"):
                scratch.held = np.empty((seeds.shape[1], lanes), np.float32)
            _solve(self._starts, self._neighbours, seed_of_node, masses, scratch.held, vectors[first : first + LANES])

        in_threads(walk, range(0, len(vectors), LANES))
        return vectors


def _within_memory(left: Ints, right: Ints, most_words: int) -> Iterator[Ints]:
    """The pairs' places, in groups that have few enough words."""
    waiting = [np.arange(len(left))]
    while waiting:
        pairs = waiting.pop()
        if len(np.union1d(left[pairs], right[pairs])) <= most_words:
            yield pairs
        else:
            wider = max(left[pairs], right[pairs], key=lambda side: len(np.unique(side)))
            waiting += np.array_split(pairs[np.argsort(wider, kind="stable")], 2)


@njit(cache=True, nogil=True)
def _solve(starts: Ints, neighbours: Ints, seed_of_node: Ints, seeds: Floats, held: Floats, vectors: Floats) -> None:
    """Fill a row of `vectors` for each column of `seeds`, whose row 0 is that of the nodes that are no seed."""
    size, lanes = len(starts) - 1, seeds.shape[1]
    degree = np.maximum(starts[1:] - starts[:-1], 1).astype(np.float32)
    # A node holds its mass over its degree, which is what each neighbour gets from it.
    held[:] = 0
    total = np.empty(lanes, dtype=np.float32)
    for _ in range(SWEEPS):
        for node in range(size):
            seed = seed_of_node[node]
            for lane in range(lanes):
                total[lane] = np.float32((1 - DAMPING) / DAMPING) * seeds[seed, lane]
            for link in range(starts[node], starts[node + 1]):
                neighbour = neighbours[link]
                for lane in range(lanes):
                    total[lane] += held[neighbour, lane]
            step = np.float32(RELAXATION * DAMPING) / degree[node]
            for lane in range(lanes):
                held[node, lane] = np.float32(1 - RELAXATION) * held[node, lane] + step * total[lane]
    for stretch in range(0, size, 128):
        for lane in range(len(vectors)):
            for node in range(stretch, min(stretch + 128, size)):
                vectors[lane, node] = max(held[node, lane], 0) * degree[node]
