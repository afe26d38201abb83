"""Cosines in double precision."""

import numpy as np
from numpy.typing import NDArray

from wsdb.arrays import Floats, Ints

# Few enough that the gathered rows stay in the processor's cache.
BLOCK_PAIRS = 256


class CosineSpace:
    def __init__(self, vectors: NDArray[np.float32]) -> None:
        self._vectors = vectors
        self._norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64))

    def cosines(self, left: Ints, right: Ints) -> Floats:
        products = np.empty(len(left))
        for start in range(0, len(left), BLOCK_PAIRS):
            block = slice(start, start + BLOCK_PAIRS)
            rows = (self._vectors[side[block]].astype(np.float64) for side in (left, right))
            products[block] = np.einsum("ij,ij->i", *rows)
        return products / (self._norms[left] * self._norms[right])
