"""Names for the array types that pass between modules, and two helpers that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]


def divide(top: Floats | Ints, bottom: Floats | Ints, when_zero: float) -> Floats:
    """The quotient, or `when_zero` where the divisor is 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        quotient: Floats = np.divide(top, bottom, dtype=np.float64)
    quotient[bottom == 0] = when_zero
    return quotient


def ragged_range(sizes: Ints) -> tuple[Ints, Ints]:
    """Number the members of groups of these sizes: [2, 1] gives groups [0, 0, 1] and places [0, 1, 0]."""
    group = np.repeat(np.arange(len(sizes)), sizes)
    return group, np.arange(len(group)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
