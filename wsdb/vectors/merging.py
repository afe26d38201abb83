"""The directions that matter most in one space, or that two spaces share."""

import numpy as np

from wsdb.arrays import Floats
from wsdb.vectors.pooling import Vectors

# Directions with less than this share of the largest variance are rounding error in single precision.
NOISE = 1e-6


def principal_components(vectors: Vectors, dimensions: int) -> Vectors:
    centred, _, axes = _axes(vectors)
    return centred @ axes[:, :dimensions].astype(np.float32)


def canonical_mean(first: Vectors, second: Vectors, dimensions: int) -> Vectors:
    """The mean of the two spaces' projections on their most correlated directions."""
    white = [
        centred @ (axes / np.sqrt(spread)).astype(np.float32) for centred, spread, axes in map(_axes, (first, second))
    ]
    to_first, _, to_second = np.linalg.svd(white[0].T @ white[1], full_matrices=False)
    return (white[0] @ to_first[:, :dimensions] + white[1] @ to_second[:dimensions].T) / 2


def _axes(vectors: Vectors) -> tuple[Vectors, Floats, Floats]:
    """The centred vectors, and the variances along their principal axes and those axes, the largest first."""
    centred = vectors - vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64) / len(centred))
    kept = np.flatnonzero(variances > NOISE * variances[-1])[::-1]
    return centred, variances[kept], axes[:, kept]
