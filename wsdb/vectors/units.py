"""Vectors of length 1, whose dot product is their cosine."""

import numpy as np

from wsdb.vectors.pooling import Vectors


def unit(vectors: Vectors) -> Vectors:
    """A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64))
    return np.divide(vectors, np.where(lengths > 0, lengths, 1)[:, None], out=np.empty(vectors.shape, np.float32))


def row_dots(left: Vectors, right: Vectors) -> Vectors:
    return np.einsum("ij,ij->i", left, right)
