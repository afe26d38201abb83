"""The allowed paths of Hirst and St-Onge (1998)."""

import numpy as np
from numba import njit
from scipy.sparse import vstack

from wsdb.arrays import Bools, Floats, Ints
from wsdb.network.pointers import HOLONYMS, HYPERNYMS, HYPONYMS, MERONYMS, Pointers

DIRECTIONS = {
    "U": (*HYPERNYMS, *MERONYMS),
    "D": (*HYPONYMS, *HOLONYMS, "entailment", "cause"),
    "H": ("also see", "antonym", "attribute", "pertainym", "similar to"),
}
# Each letter is a run of links in one direction.
SHAPES = ["", "U", "D", "H", "UD", "UH", "DH", "HD", "UHD"]
MOST_LINKS = 5


def _after(shape: str, direction: str) -> int:
    longer = shape if shape.endswith(direction) else shape + direction
    return SHAPES.index(longer) if longer in SHAPES else -1


NEXT_SHAPE = np.array([[_after(shape, direction) for direction in DIRECTIONS] for shape in SHAPES])
TURNS = np.array([max(len(shape) - 1, 0) for shape in SHAPES])


class LexicalChains:
    def __init__(self, pointers: Pointers) -> None:
        self._links = {direction: pointers.matrix(relations) for direction, relations in DIRECTIONS.items()}
        self._stacked = vstack(list(self._links.values()), format="csr")

    def are_linked(self, directions: str, left: Ints, right: Ints) -> Bools:
        return np.any([self._links[direction][left, right] for direction in directions], axis=0)

    def costs(self, left: Ints, right: Ints) -> Floats:
        """The least length plus turns of an allowed path; infinity where there is none."""
        order = np.argsort(left, kind="stable")
        costs = np.empty(len(left))
        costs[order] = _costs(self._stacked.indptr, self._stacked.indices, NEXT_SHAPE, TURNS, left[order], right[order])
        return costs


@njit(cache=True, nogil=True)
def _costs(starts: Ints, targets: Ints, next_shape: Ints, turns: Ints, left: Ints, right: Ints) -> Floats:
    shapes, directions = next_shape.shape
    size = (len(starts) - 1) // directions
    costs = np.full(len(left), np.inf)
    # One more than the links to each synset on a path of each shape; 0 if it has not been reached.
    reached = np.zeros((size, shapes), dtype=np.int8)
    queue, queued = np.empty((size * shapes, 2), dtype=np.int32), 0
    for pair in range(len(left)):
        if pair == 0 or left[pair] != left[pair - 1]:
            for entry in range(queued):
                reached[queue[entry, 0], queue[entry, 1]] = 0
            queue[0, 0], queue[0, 1], reached[left[pair], 0], queued, entry = left[pair], 0, 1, 1, 0
            while entry < queued and reached[queue[entry, 0], queue[entry, 1]] <= MOST_LINKS:
                concept, shape = queue[entry, 0], queue[entry, 1]
                entry += 1
                for direction in range(directions):
                    onward, row = next_shape[shape, direction], direction * size + concept
                    for link in range(starts[row], starts[row + (onward >= 0)]):
                        if not reached[targets[link], onward]:
                            reached[targets[link], onward] = reached[concept, shape] + 1
                            queue[queued, 0], queue[queued, 1] = targets[link], onward
                            queued += 1
        for shape in range(shapes):
            if reached[right[pair], shape]:
                costs[pair] = min(costs[pair], reached[right[pair], shape] - 1 + turns[shape])
    return costs
