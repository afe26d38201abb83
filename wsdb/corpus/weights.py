"""From counts of words (rows) in contexts (columns) to weights that say how much each cell tells."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints
from wsdb.corpus.text import blocks


def ppmi(counts: csr_array, smoothing: float = 1, shift: float = 1) -> csr_array:
    """max(PMI - ln shift, 0), with the contexts' counts raised to the power `smoothing`."""
    of_word, of_context = _margins(counts)
    share = of_context**smoothing * (of_context > 0)
    share /= share.sum() or 1
    return _weighted(counts, lambda count, row, column: np.log(count / (of_word[row] * share[column] * shift)))


def chi_square(counts: csr_array) -> csr_array:
    """χ² of each cell's 2×2 table, where the word and the context meet more often than chance would have it."""
    of_word, of_context = _margins(counts)
    total = of_word.sum()

    def weigh(count: Floats, row: Ints, column: Ints) -> Floats:
        word, context = of_word[row], of_context[column]
        excess = count * total - word * context
        return np.where(excess > 0, total * excess**2 / (word * context * (total - word) * (total - context)), 0)

    return _weighted(counts, weigh)


def log_entropy(counts: csr_array) -> csr_array:
    """ln(1 + count), times 1 for a word that is in one context and 0 for one spread evenly over all."""
    of_word, _ = _margins(counts)
    terms = _weighted(counts, lambda count, row, column: count / of_word[row] * np.log(of_word[row] / count))
    focus = 1 - _margins(terms)[0] / np.log(counts.shape[1])
    return _weighted(counts, lambda count, row, column: np.log1p(count) * focus[row])


def _margins(counts: csr_array) -> tuple[Floats, Floats]:
    """Summed in double precision, since single precision stops counting at 17 million."""
    of_row, of_column = np.zeros(counts.shape[0]), np.zeros(counts.shape[1])
    for block in blocks(counts.nnz):
        of_row += np.bincount(_rows(counts, block), counts.data[block], len(of_row))
        of_column += np.bincount(counts.indices[block], counts.data[block], len(of_column))
    return of_row, of_column


def _weighted(counts: csr_array, weigh: Callable[[Floats, Ints, Ints], Floats]) -> csr_array:
    """The cells whose weight is positive."""
    weights = csr_array((np.empty(counts.nnz, np.float32), counts.indices.copy(), counts.indptr.copy()), counts.shape)
    for block in blocks(counts.nnz):
        with np.errstate(divide="ignore", invalid="ignore"):
            values = weigh(counts.data[block].astype(np.float64), _rows(counts, block), counts.indices[block])
        weights.data[block] = np.maximum(values, 0)
    weights.eliminate_zeros()
    return weights


def _rows(matrix: csr_array, cells: slice) -> Ints:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr.clip(cells.start, cells.stop)))
