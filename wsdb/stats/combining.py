"""Weighted means of several methods' scores."""

from collections.abc import Callable

import numpy as np

from wsdb.arrays import Floats
from wsdb.stats.ranks import mean_ranks


def z_scores(values: Floats, among: Floats | None = None) -> Floats:
    among = values if among is None else among
    if among.min() == among.max():
        return np.zeros(len(values))
    # Scaled first, since the square of a huge score would overflow.
    largest = np.abs(among).max()
    return (values / largest - (among / largest).mean()) / (among / largest).std()


def ranks(values: Floats, among: Floats | None = None) -> Floats:
    """Mean ranks. A value that is not among the others falls half-way between its neighbours."""
    if among is None:
        return mean_ranks(values)
    ordered = np.sort(among)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right") + 1) / 2


SCALES: dict[str, Callable[..., Floats]] = {
    "mean": lambda values, among=None: values,
    "zscore": z_scores,
    "rank": ranks,
}


def combine(members: Floats, weights: Floats, by: str, reference: Floats | None = None) -> Floats:
    """One score from each column of `members`, which has a row for each method; NaN where a member has none.

    All members are scaled over the same pairs: those that every one of them scored, or else the
    columns of `reference`.
    """
    common = np.isfinite(members).all(axis=0)
    combined = np.full(members.shape[1], np.nan)
    if common.any():
        among = [None] * len(members) if reference is None else reference
        scaled = [SCALES[by](scores[common], own) for scores, own in zip(members, among, strict=True)]
        combined[common] = sum(map(np.multiply, weights, scaled)) / weights.sum()
    return combined
