"""Cosines between very long vectors."""

import numpy as np
from numba import njit

from wsdb.arrays import Floats, Ints, Singles, divide


def cosines_of_rows(vectors: Floats | Singles, left: Ints, right: Ints) -> Floats:
    """NaN for a row of zeros."""
    rows = np.arange(len(vectors))
    norms = np.sqrt(_dots(vectors, rows, rows))
    return divide(_dots(vectors, left, right), norms[left] * norms[right], when_zero=np.nan)


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _dots(vectors: Floats | Singles, left: Ints, right: Ints) -> Floats:
    dots = np.empty(len(left))
    for pair in range(len(left)):
        a, b, total = vectors[left[pair]], vectors[right[pair]], 0.0
        for place in range(len(a)):
            total += np.float64(a[place]) * np.float64(b[place])
        dots[pair] = total
    return dots
