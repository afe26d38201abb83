"""Shortest paths by search, for the part of a large and tangled core that has no labels."""

import heapq

import numpy as np
from numba import njit

from wsdb.arrays import Floats, Ints


@njit(cache=True, nogil=True)
def shorten(
    starts: Ints, neighbours: Ints, weights: Floats, first_unlabelled: int, left: Ints, right: Ints, known: Floats
) -> Floats:
    """Each known length, or that of a shorter path that avoids the hubs: Dijkstra's search from both ends."""
    lengths = known.copy()
    distance = np.empty((2, len(starts)))
    reached_for = np.full((2, len(starts)), -1)
    for pair in range(len(left)):
        ends = (np.int64(left[pair]), np.int64(right[pair]))
        if min(ends) < first_unlabelled or ends[0] == ends[1]:
            continue
        queues = ([(0.0, ends[0])], [(0.0, ends[1])])
        for side in range(2):
            distance[side, ends[side]], reached_for[side, ends[side]] = 0, pair
        while queues[0] and queues[1] and queues[0][0][0] + queues[1][0][0] < lengths[pair]:
            side = int(len(queues[1]) < len(queues[0]))
            so_far, concept = heapq.heappop(queues[side])
            if so_far > distance[side, concept]:
                continue
            for link in range(starts[concept], starts[concept + 1]):
                other, further = np.int64(neighbours[link]), so_far + weights[link]
                if other >= first_unlabelled and (reached_for[side, other] != pair or further < distance[side, other]):
                    distance[side, other], reached_for[side, other] = further, pair
                    heapq.heappush(queues[side], (further, other))
                    if reached_for[1 - side, other] == pair:
                        lengths[pair] = min(lengths[pair], further + distance[1 - side, other])
    return lengths
