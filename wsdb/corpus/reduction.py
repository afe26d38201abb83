"""From long sparse vectors to short dense ones."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from wsdb.vectors.pooling import Vectors

# Up to this many cells, decomposing the whole matrix is quicker than iterating.
DENSE_CELLS = 1_000_000
# The dimensions that a column is projected on. With few, millions of columns fit in memory.
TARGETS = 8


def truncated_svd(matrix: csr_array, dimensions: int, power: float, seed: int) -> Vectors:
    """The rows of UΣ^power, for the largest singular values."""
    if matrix.shape[0] * matrix.shape[1] <= DENSE_CELLS:
        left, values, _ = np.linalg.svd(matrix.toarray(), full_matrices=False)
    else:
        start = np.random.default_rng(seed).standard_normal(min(matrix.shape), np.float32)
        left, values, _ = svds(matrix, dimensions, v0=start, return_singular_vectors="u")
    largest = np.argsort(-values, kind="stable")[:dimensions]
    # An empty row would otherwise get a direction from rounding error.
    return left[:, largest] * values[largest] ** power * (np.diff(matrix.indptr) > 0)[:, None]


def random_projection(matrix: csr_array, dimensions: int, seed: int) -> Vectors:
    """Keeps each cosine to within about 1/√dimensions."""
    random, columns = np.random.default_rng(seed), matrix.shape[1]
    signs = random.choice(np.array([-1, 1], np.float32), columns * TARGETS)
    targets = random.integers(dimensions, size=len(signs), dtype=np.int32)
    projection = csr_array((signs, targets, np.arange(columns + 1) * TARGETS), shape=(columns, dimensions))
    return (matrix @ projection).toarray()
