"""Weighted means of several methods' scores."""

from collections.abc import Callable

import numpy as np

from wsdb.arrays import Floats
from wsdb.stats.ranks import mean_ranks


def z_scores(values: Floats) -> Floats:
    if values.min() == values.max():
        return np.zeros(len(values))
    # Scaled first, since the square of a huge score would overflow.
    scaled = values / np.abs(values).max()
    return (scaled - scaled.mean()) / scaled.std()


SCALES: dict[str, Callable[[Floats], Floats]] = {
    "mean": lambda values: values,
    "zscore": z_scores,
    "rank": mean_ranks,
}


def combine(members: Floats, weights: Floats, by: str) -> Floats:
    """One score from each column of `members`, which has a row for each method; NaN where a member has none.

    All members are scaled over the same pairs: those that every one of them scored.
    """
    common = np.isfinite(members).all(axis=0)
    combined = np.full(members.shape[1], np.nan)
    if common.any():
        total = sum(weight * SCALES[by](scores[common]) for weight, scores in zip(weights, members, strict=True))
        combined[common] = total / weights.sum()
    return combined
