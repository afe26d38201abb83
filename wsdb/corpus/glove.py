"""GloVe (Pennington et al. 2014), by AdaGrad.

The words fall into groups, and the cells into blocks by the groups of their two words. Blocks that share no group
share no parameter, so threads can fit them at once and the result does not depend on how many threads there are.
"""

from itertools import product

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from wsdb.arrays import Ints
from wsdb.progress import Progress
from wsdb.threads import in_threads
from wsdb.vectors.pooling import Vectors

GROUPS = 16
RATE, FULL_WEIGHT_COUNT, WEIGHT_POWER, LARGEST_ERROR = 0.05, 100, 0.75, 100


def fit_glove(counts: csr_array, dimensions: int, epochs: int, seed: int, progress: Progress) -> Vectors:
    """Each word's vector plus its vector as a context."""
    random, cells = np.random.default_rng(seed), counts.tocoo()
    # For words and for contexts: the vectors and the biases, each beside the sum of its squared steps.
    vectors = np.ones((2, counts.shape[0], 2, dimensions), np.float32)
    vectors[:, :, 0] = (random.random((2, counts.shape[0], dimensions), np.float32) - 0.5) / dimensions
    biases = np.tile(np.array([0, 1], np.float32), (2, counts.shape[0], 1))

    block_of = (cells.row % GROUPS * GROUPS + cells.col % GROUPS).astype(np.uint8)
    order, ends = np.argsort(block_of, kind="stable"), np.cumsum(np.bincount(block_of, minlength=GROUPS**2))
    blocks = {}
    for groups, own in zip(product(range(GROUPS), repeat=2), np.split(order, ends[:-1]), strict=True):
        random.shuffle(own)
        weights = np.minimum(1, cells.data[own] / FULL_WEIGHT_COUNT) ** WEIGHT_POWER
        blocks[groups] = (cells.row[own], cells.col[own], np.log(cells.data[own]), weights)

    for epoch in range(epochs):
        for shift in random.permutation(GROUPS):
            apart = [blocks[group, (group + shift) % GROUPS] for group in range(GROUPS)]
            in_threads(lambda block: _descend(vectors, biases, *block), apart)
        progress(epoch + 1, epochs)
    return vectors[:, :, 0].sum(axis=0)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _descend(vectors: Vectors, biases: Vectors, rows: Ints, columns: Ints, targets: Vectors, weights: Vectors) -> None:
    limit = np.float32(LARGEST_ERROR)
    for cell in range(len(rows)):
        row, column = rows[cell], columns[cell]
        word, word_squares = vectors[0, row, 0], vectors[0, row, 1]
        context, context_squares = vectors[1, column, 0], vectors[1, column, 1]
        error = biases[0, row, 0] + biases[1, column, 0] - targets[cell]
        for place in range(len(word)):
            error += word[place] * context[place]
        scale = np.float32(RATE) * min(max(weights[cell] * error, -limit), limit)
        for place in range(len(word)):
            word_step, context_step = scale * context[place], scale * word[place]
            word[place] -= word_step / np.sqrt(word_squares[place])
            context[place] -= context_step / np.sqrt(context_squares[place])
            word_squares[place] += word_step * word_step
            context_squares[place] += context_step * context_step
        for side, number in ((0, row), (1, column)):
            biases[side, number, 0] -= scale / np.sqrt(biases[side, number, 1])
            biases[side, number, 1] += scale * scale
