"""Answering a : a′ :: b : ? by 3CosAdd and 3CosMul (Levy and Goldberg 2014).

Questions share their words, so one matrix product gives the cosines of those few words with a block of candidates,
and each question then only combines three of its rows.
"""

import numpy as np
from numba import njit

from wsdb.arrays import Ints
from wsdb.vectors.pooling import Vectors
from wsdb.vectors.units import unit

RULES = ("3CosAdd", "3CosMul")
EPSILON = 0.001
# Few enough that the rows of a thousand words stay in the processor's cache.
BLOCK_CANDIDATES = 512


def solve(vectors: Vectors, groups: Ints, questions: Ints) -> tuple[Ints, Vectors]:
    """For each rule and each row a, a′, b of `questions`, the best row of the unit `vectors` (or -1) and its score.

    Rows that have the group of one of a question's words are no answers to it.
    """
    words, places = np.unique(questions, return_inverse=True)
    given, places, barred = vectors[words], places.reshape(-1, 3), groups[questions]
    answers = np.full((len(RULES), len(questions)), -1)
    # The kernel's fast arithmetic does not allow for infinity.
    scores = np.full(answers.shape, -4, np.float32)
    for start in range(0, len(vectors), BLOCK_CANDIDATES):
        block = slice(start, start + BLOCK_CANDIDATES)
        _improve(given @ vectors[block].T, places, barred, groups[block], start, answers, scores)
    # 3CosAdd's sum of cosines becomes the cosine with a′ − a + b.
    targets = given[places[:, 1]] - given[places[:, 0]] + given[places[:, 2]]
    scores[0] = np.einsum("ij,ij->i", unit(targets), vectors[answers[0]])
    return answers, scores


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _improve(
    cosines: Vectors, places: Ints, barred: Ints, groups: Ints, start: int, answers: Ints, scores: Vectors
) -> None:
    one, half, epsilon = np.float32(1), np.float32(0.5), np.float32(2 * EPSILON)
    values = np.empty((2, cosines.shape[1]), np.float32)
    sums, ratios = values[0], values[1]
    for question in range(len(places)):
        a, other_a, b = cosines[places[question, 0]], cosines[places[question, 1]], cosines[places[question, 2]]
        best_sum, best_ratio, any_better = scores[0, question], scores[1, question], False
        # This loop has no branch, so it runs on whole registers. Most blocks need no second look.
        for row in range(len(a)):
            sums[row] = other_a[row] - a[row] + b[row]
            ratios[row] = half * (one + other_a[row]) * (one + b[row]) / (one + a[row] + epsilon)
            any_better |= (sums[row] > best_sum) | (ratios[row] > best_ratio)
        if not any_better:
            continue
        for rule in range(2):
            best = scores[rule, question]
            for row in range(len(a)):
                if values[rule, row] > best and groups[row] not in barred[question]:
                    best, answers[rule, question] = values[rule, row], start + row
            scores[rule, question] = best
