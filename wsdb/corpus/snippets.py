"""A word's vector from the contexts that a search for it ranks first (Sahami and Heilman 2006)."""

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from wsdb.arrays import Ints, divide, ragged_range
from wsdb.corpus.contexts import Contexts
from wsdb.corpus.text import blocks

SNIPPETS, TERMS = 200, 50
# BM25's weight of a context's length.
LENGTH_WEIGHT = 0.75
BLOCK_CONTEXTS = 2_000


def snippet_vectors(contexts: Contexts, words: Ints) -> csr_array:
    """A row of length 1 for each word, or an empty one if all its contexts' words are in every context."""
    found = contexts.of_words(words).astype(np.float64)
    # For a query of one word, BM25 rises and falls with this ratio.
    found.data /= 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * contexts.lengths[found.indices] / contexts.lengths.mean()
    chosen = _largest(found, SNIPPETS).astype(bool)
    used, rarity = np.unique(chosen.indices), diags_array(np.log(len(contexts) / contexts.word_hits))
    snippets = (contexts.counts[used[block]] @ rarity for block in blocks(len(used), BLOCK_CONTEXTS))
    return _unit(chosen[:, used] @ vstack([_unit(_largest(each, TERMS)) for each in snippets], format="csr"))


def _largest(matrix: csr_array, most: int) -> csr_array:
    """So many cells of each row. Of equal ones, the first columns win."""
    matrix = matrix.sorted_indices()
    rows, ranks = ragged_range(np.diff(matrix.indptr))
    matrix.data[np.lexsort((-matrix.data, rows))[ranks >= most]] = 0
    matrix.eliminate_zeros()
    return matrix


def _unit(matrix: csr_array) -> csr_array:
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    return csr_array(diags_array(divide(np.ones(len(lengths)), lengths, when_zero=0)) @ matrix).sorted_indices()
