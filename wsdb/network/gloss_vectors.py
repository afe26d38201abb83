"""The gloss vectors of Patwardhan and Pedersen (2006)."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints
from wsdb.network.dots import cosines_of_rows

# A word counts if it is in this many glosses: rarer ones are noise, and commoner ones say little.
FEWEST_GLOSSES, MOST_GLOSSES = 5, 1000
BLOCK_PAIRS = 2048


class GlossVectors:
    """`glosses` and `lemmas` have a row of words for each synset; `neighbourhood` a row of synsets, itself included."""

    def __init__(self, glosses: csr_array, lemmas: csr_array, neighbourhood: csr_array) -> None:
        frequency = glosses.sum(axis=0)
        usable = np.flatnonzero((frequency >= FEWEST_GLOSSES) & (frequency <= MOST_GLOSSES))
        glosses = glosses[:, usable].astype(np.float32)
        self._word_vectors = (glosses.T @ glosses).tocsr()
        self._own_words, self._neighbourhood = glosses + lemmas[:, usable], neighbourhood

    def cosines(self, left: Ints, right: Ints) -> Floats:
        cosines, by_word = np.empty(len(left)), self._word_vectors
        for start in range(0, len(left), BLOCK_PAIRS):
            block = slice(start, start + BLOCK_PAIRS)
            concepts, places = np.unique(np.append(left[block], right[block]), return_inverse=True)
            words = (self._neighbourhood[concepts] @ self._own_words).astype(np.float32)
            vectors = _sum_rows(words.indptr, words.indices, words.data, by_word.indptr, by_word.indices, by_word.data)
            cosines[block] = cosines_of_rows(vectors, *np.split(places, 2))
        return cosines


@njit(cache=True, nogil=True)
def _sum_rows(starts: Ints, words: Ints, counts: Floats, row_starts: Ints, columns: Ints, cells: Floats) -> Floats:
    """The product of two sparse matrices, which is dense. The second is square."""
    product = np.zeros((len(starts) - 1, len(row_starts) - 1), dtype=np.float32)
    for row in range(len(product)):
        for entry in range(starts[row], starts[row + 1]):
            for cell in range(row_starts[words[entry]], row_starts[words[entry] + 1]):
                product[row, np.uint32(columns[cell])] += counts[entry] * cells[cell]
    return product  # type: ignore[return-value]
