"""Choosing among methods, and among the averages of two."""

from itertools import combinations

import numpy as np

from wsdb.arrays import Floats, divide
from wsdb.stats.combining import SCALES
from wsdb.stats.ranks import mean_ranks


def candidates(methods: int) -> list[tuple[int, int]]:
    """Each method with itself, which is that method alone; then every two."""
    return [(method, method) for method in range(methods)] + list(combinations(range(methods), 2))


def candidate_spearmans(gold: Floats, scores: Floats, by: str) -> Floats:
    """Spearman for each of `candidates`, from a row of scores for each method. 0 where there is none."""
    scaled, middle = [SCALES[by](row) for row in scores], (len(gold) + 1) / 2
    gold_ranks = mean_ranks(gold) - middle
    sums = np.empty((2, len(candidates(len(scores)))))
    for place, (first, second) in enumerate(candidates(len(scores))):
        ranks = mean_ranks(scaled[first] + scaled[second]) - middle
        sums[:, place] = ranks @ gold_ranks, ranks @ ranks
    return divide(sums[0], np.sqrt(sums[1] * (gold_ranks @ gold_ranks)), when_zero=0)
