"""Attract-Repel (Mrkšić et al. 2017). Without antonyms, it is the objective of Paragram (Wieting et al. 2015)."""

import numpy as np
from threadpoolctl import threadpool_limits

from wsdb.arrays import Ints
from wsdb.progress import Progress
from wsdb.vectors.pooling import Vectors
from wsdb.vectors.specialising import with_rows
from wsdb.vectors.units import row_dots, unit

BATCH_PAIRS = 50
# For synonyms and for antonyms: whether a partner should be nearer than a rival or farther, and by how much.
SIGNS, MARGINS = (1, -1), (0.6, 0.0)
REGULARISATION = 1e-9
RATE, FIRST_SQUARES, CLIP = 0.05, 0.1, 2


# The products are small: on a busy machine, waiting for a second thread takes many times as long as they do.
@threadpool_limits.wrap(limits=1)
def attract_repel(
    vectors: Vectors, synonyms: Ints, antonyms: Ints, epochs: int, seed: int, progress: Progress
) -> Vectors:
    random, words = np.random.default_rng(seed), np.union1d(synonyms, antonyms)
    start, moved = vectors[words], vectors[words]
    squares = np.full((2, *start.shape), FIRST_SQUARES, np.float32)
    for epoch in range(epochs):
        batches = [
            (kind, np.searchsorted(words, batch).ravel())
            for kind, pairs in enumerate([synonyms, antonyms])
            for batch in np.array_split(random.permutation(pairs), max(1, len(pairs) // BATCH_PAIRS))
            if len(batch)
        ]
        for place in random.permutation(len(batches)):
            kind, batch = batches[place]
            own, rows = np.unique(batch, return_inverse=True)
            gradient = _gradient(moved[own], rows, SIGNS[kind], MARGINS[kind], random)
            gradient = np.clip(gradient + REGULARISATION * (moved[own] - start[own]), -CLIP, CLIP)
            squares[kind, own] += gradient**2
            moved[own] -= RATE * gradient / np.sqrt(squares[kind, own])
        progress(epoch + 1, epochs)
    return with_rows(vectors, words, unit(moved))


def _gradient(vectors: Vectors, rows: Ints, sign: int, margin: float, random: np.random.Generator) -> Vectors:
    """Of the batch's hinge loss. `rows` are the batch's words, each next to its partner."""
    units, places = unit(vectors), np.arange(len(rows))
    closeness, partners = sign * (units @ units.T), rows[places ^ 1]
    # A word may be in several pairs of a batch, and is no rival to itself or its partner in any of them.
    can_rival = (rows != rows[:, None]) & (rows != partners[:, None])
    is_random = random.random((len(rows), 1)) < 0.5
    merits = np.where(is_random, random.random(can_rival.shape), closeness[rows][:, rows])
    rivals, has_rival = rows[np.where(can_rival, merits, -np.inf).argmax(axis=1)], can_rival.any(axis=1)
    is_active = margin + has_rival * closeness[rows, rivals] > closeness[rows, partners]

    # The loss is a weighted sum of the batch's cosines.
    weights = np.zeros(closeness.shape, np.float32)
    np.add.at(weights, (rows, rivals), sign * (is_active & has_rival))
    np.add.at(weights, (rows, partners), -sign * is_active)
    pull = (weights + weights.T) @ units
    return (pull - row_dots(pull, units)[:, None] * units) / row_dots(vectors, units)[:, None]
