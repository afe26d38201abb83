"""Retrofitting and counter-fitting. Each takes unit vectors, and pairs as rows of two word numbers."""

import numpy as np
from scipy.sparse import csr_array

from wsdb.arrays import Ints
from wsdb.progress import Progress
from wsdb.vectors.cosine import CosineSpace
from wsdb.vectors.pooling import Vectors
from wsdb.vectors.units import row_dots, unit

# Counter-fitting keeps together the words that start with at least this cosine.
NEAR = 0.8
STEP = 0.1
BLOCK_COSINES = 20_000_000


def retrofit(vectors: Vectors, synonyms: Ints, rounds: int) -> Vectors:
    """All words move at once, so that their order does not matter."""
    words, pairs = _renumbered(synonyms)
    mean_of_neighbours = _averager(_both_ways(pairs), np.ones(2 * len(pairs)), len(words))
    moved = start = vectors[words]
    for _ in range(rounds):
        moved = (start + mean_of_neighbours @ moved) / 2
    return with_rows(vectors, words, moved)


def counter_fit(vectors: Vectors, synonyms: Ints, antonyms: Ints, rounds: int, progress: Progress) -> Vectors:
    near = _near_pairs(vectors, np.union1d(synonyms, antonyms), progress)
    words, pairs = _renumbered(np.vstack([synonyms, antonyms, near]))
    kinds = np.repeat([0, 1, 2], [len(synonyms), len(antonyms), len(near)])
    moved = vectors[words]
    at_first = CosineSpace(moved).cosines(*pairs.T)
    for _ in range(rounds):
        cosines = CosineSpace(moved).cosines(*pairs.T)
        is_active = np.choose(kinds, [cosines < 1, cosines > 0, cosines <= at_first])
        signs = np.where(kinds == 1, -STEP, STEP)[is_active]
        pull = _averager(_both_ways(pairs[is_active]), np.tile(signs, 2), len(words)) @ moved
        # Only the part of the pull that turns a vector changes its cosines.
        moved = unit(moved + pull - row_dots(pull, moved)[:, None] * moved)
    return with_rows(vectors, words, moved)


def with_rows(vectors: Vectors, words: Ints, rows: Vectors) -> Vectors:
    changed = vectors.copy()
    changed[words] = rows
    return changed


def _near_pairs(vectors: Vectors, constrained: Ints, progress: Progress) -> Ints:
    """Two words that no constraint moves stay as near as they were, so only the others' neighbours are sought."""
    size, found = max(1, BLOCK_COSINES // len(vectors)), []
    for start in range(0, len(constrained), size):
        words = constrained[start : start + size]
        rows, others = np.divmod(np.flatnonzero(vectors[words] @ vectors.T >= NEAR), len(vectors))
        found.append(np.column_stack([words[rows], others]))
        progress(start + len(words), len(constrained))
    return distinct_pairs(np.vstack(found))


def distinct_pairs(pairs: Ints) -> Ints:
    """Each unordered pair of two different words once, in order."""
    return np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1), axis=0)


def _renumbered(pairs: Ints) -> tuple[Ints, Ints]:
    words, places = np.unique(pairs, return_inverse=True)
    return words, places.reshape(-1, 2)


def _both_ways(pairs: Ints) -> Ints:
    return np.vstack([pairs, pairs[:, ::-1]])


def _averager(pairs: Ints, weights: np.ndarray, words: int) -> csr_array:
    """The matrix that gives each first word the mean of its partners' weighted vectors."""
    shares = weights / np.bincount(pairs[:, 0], minlength=words)[pairs[:, 0]]
    return csr_array((shares.astype(np.float32), tuple(pairs.T)), shape=(words, words))
