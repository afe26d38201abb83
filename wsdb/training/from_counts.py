"""Algorithms that count a word's contexts and weigh the counts."""

import numpy as np
from scipy.sparse import csr_array

from wsdb.corpus import weights
from wsdb.corpus.contexts import Contexts
from wsdb.corpus.glove import fit_glove
from wsdb.corpus.reduction import random_projection, truncated_svd
from wsdb.corpus.symmetric_patterns import ALIKE, OPPOSED, pattern_counts
from wsdb.corpus.text import Text
from wsdb.corpus.windows import whole_window_counts, window_counts
from wsdb.errors import WsdbError
from wsdb.training.declare import Job, Trained, algorithm
from wsdb.training.sizes import vocabulary_size
from wsdb.wording import count_of

# What a pattern of opposites takes away, against what one of like words adds.
OPPOSED_WEIGHT = 10


@algorithm(learns_from="corpus", cite="Agirre et al. 2009")
def bow(text: Text, job: Job, *, window: int = 4, min_count: int = 5, dimensions: int | None = None) -> Trained:
    counts = window_counts(text, vocabulary_size(text, min_count), np.ones(window))
    return _sparse(text, weights.chi_square(counts), dimensions, job)


@algorithm(learns_from="corpus", cite="Agirre et al. 2009")
def context_windows(
    text: Text, job: Job, *, window: int = 1, min_count: int = 5, dimensions: int | None = None
) -> Trained:
    counts = whole_window_counts(text, vocabulary_size(text, min_count), window)
    return _sparse(text, weights.chi_square(counts), dimensions, job)


@algorithm(learns_from="corpus", cite="Levy et al. 2015")
def ppmi(
    text: Text,
    job: Job,
    *,
    window: int = 2,
    min_count: int = 5,
    smoothing: float = 0.75,
    shift: float = 1.0,
    dimensions: int | None = None,
) -> Trained:
    counts = window_counts(text, vocabulary_size(text, min_count), np.ones(window))
    return _sparse(text, weights.ppmi(counts, smoothing, shift), dimensions, job)


@algorithm(learns_from="corpus", cite="Levy et al. 2015")
def svd(
    text: Text,
    job: Job,
    *,
    dimensions: int = 300,
    window: int = 2,
    min_count: int = 5,
    smoothing: float = 0.75,
    shift: float = 1.0,
    power: float = 0.5,
) -> Trained:
    vocabulary_size(text, min_count, dimensions)
    sparse = ppmi(text, job, window=window, min_count=min_count, smoothing=smoothing, shift=shift)
    return Trained(sparse.words, truncated_svd(sparse.vectors, dimensions, power, job.seed))


@algorithm(learns_from="corpus", cite="Landauer and Dumais 1997")
def lsa(text: Text, job: Job, *, dimensions: int = 300, min_count: int = 5, context: str = "document") -> Trained:
    words, contexts = vocabulary_size(text, min_count, dimensions), Contexts(text, context)
    if len(contexts) <= dimensions:
        raise WsdbError(
            f"The corpus is too small for {dimensions} dimensions: it has {count_of(len(contexts), context)}. "
            "Give fewer --dimensions, or a smaller --context, such as sentence or span."
        )
    matrix = _not_empty(weights.log_entropy(contexts.of_words(np.arange(words))))
    return Trained(text.words[:words], truncated_svd(matrix, dimensions, 1, job.seed))


@algorithm(learns_from="corpus", cite="Schwartz et al. 2015")
def symmetric_patterns(text: Text, job: Job, *, min_count: int = 5, dimensions: int | None = None) -> Trained:
    words = vocabulary_size(text, min_count)
    alike, opposed = (weights.ppmi(pattern_counts(text, words, patterns)) for patterns in (ALIKE, OPPOSED))
    if not alike.nnz:
        raise WsdbError("The corpus has no telling pattern such as 'X and Y'. Give more English text.")
    return _sparse(text, alike - OPPOSED_WEIGHT * opposed, dimensions, job)


@algorithm(learns_from="corpus", cite="Pennington et al. 2014")
def glove(
    text: Text, job: Job, *, dimensions: int = 300, window: int = 10, min_count: int = 5, epochs: int = 25
) -> Trained:
    words = vocabulary_size(text, min_count, dimensions)
    counts = _not_empty(window_counts(text, words, 1 / np.arange(1, window + 1)))
    vectors = fit_glove(counts, dimensions, epochs, job.seed, job.progress)
    # A word that has no neighbour still has its random start.
    return Trained(text.words[:words], vectors * (np.diff(counts.indptr) > 0)[:, None])


def _sparse(text: Text, matrix: csr_array, dimensions: int | None, job: Job) -> Trained:
    words = text.words[: _not_empty(matrix).shape[0]]
    return Trained(words, random_projection(matrix, dimensions, job.seed) if dimensions else matrix)


def _not_empty(matrix: csr_array) -> csr_array:
    if not matrix.nnz:
        raise WsdbError(
            "No word of the corpus has a context that tells it from the others. "
            "Give more text, a lower --min-count, or a lower --shift if you set one."
        )
    return matrix
