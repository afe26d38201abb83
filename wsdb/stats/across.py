"""Tests whose observations are datasets or families (Demšar 2006)."""

from typing import NamedTuple

import numpy as np
from scipy import stats

from wsdb.arrays import Floats
from wsdb.stats.ranks import mean_ranks

# Correlations that differ by less are the same figure, summed in another order.
DECIMALS = 12


class SignedRanks(NamedTuple):
    w_plus: float
    p_greater: float
    p_value: float


class MeanRanks(NamedTuple):
    mean_ranks: Floats
    chi_square: float
    p_value: float
    # Iman and Davenport's F is infinite when every unit ranks the methods alike.
    f: float | None
    p_f: float | None
    critical_difference: float


def wilcoxon(differences: Floats) -> SignedRanks:
    """Exact, with ties too: the p-values count all the patterns of signs."""
    differences = differences.round(DECIMALS)
    differences = differences[differences != 0]
    doubled = (2 * mean_ranks(np.abs(differences))).astype(int)
    chance = np.ones(1)
    for rank in doubled:
        chance = (np.pad(chance, (0, rank)) + np.pad(chance, (rank, 0))) / 2
    observed = doubled[differences > 0].sum()
    greater, less = float(chance[observed:].sum()), float(chance[: observed + 1].sum())
    return SignedRanks(observed / 2, min(1.0, greater), min(1.0, 2 * min(greater, less)))


def friedman(values: Floats) -> MeanRanks:
    """`values` has a row for each unit and a column for each method. Rank 1 is the highest value."""
    units, methods = values.shape
    ranks = np.stack([mean_ranks(-row) for row in values.round(DECIMALS)])
    centred = ranks - (methods + 1) / 2
    # Dividing by the ranks' own spread is the correction for ties.
    between, spread = float((centred.sum(axis=0) ** 2).sum()), float((centred**2).sum())
    chi_square = (methods - 1) * between / spread if spread else 0.0
    f = (units - 1) * between / (units * spread - between) if units * spread > between else None
    q = stats.studentized_range.ppf(0.95, methods, np.inf) / np.sqrt(2)
    return MeanRanks(
        ranks.mean(axis=0),
        chi_square,
        float(stats.chi2.sf(chi_square, methods - 1)),
        f,
        None if f is None else float(stats.f.sf(f, methods - 1, (methods - 1) * (units - 1))),
        float(q * np.sqrt(methods * (methods + 1) / (6 * units))),
    )
