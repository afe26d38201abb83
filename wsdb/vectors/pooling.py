"""One vector for a text from the vectors of its tokens, under the names that sentence-transformers uses."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

# Each takes texts x tokens x dimensions. The texts are of one length, so there is no padding to mask.
POOLINGS: dict[str, Callable[[Vectors], Vectors]] = {
    "cls": lambda tokens: tokens[:, 0],
    "max": lambda tokens: tokens.max(axis=1),
    "mean": lambda tokens: tokens.mean(axis=1),
    "mean_sqrt_len_tokens": lambda tokens: tokens.sum(axis=1) / tokens.shape[1] ** 0.5,
    "weightedmean": lambda tokens: np.average(tokens, axis=1, weights=np.arange(1, tokens.shape[1] + 1)),
    "lasttoken": lambda tokens: tokens[:, -1],
}


def pool(tokens: Vectors, pooling: str) -> Vectors:
    """Poolings joined by '+' are concatenated."""
    return np.hstack([POOLINGS[name](tokens) for name in pooling.split("+")], dtype=np.float32)
