"""The bootstrap and the permutation test, for Pearson and Spearman at once.

Nothing is sorted inside a draw. Each value's place among the distinct values is known beforehand, so its mean rank
follows from counting how often each place was drawn.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numba import njit

from wsdb.arrays import Floats, Ints
from wsdb.stats.combining import z_scores
from wsdb.stats.ranks import mean_ranks
from wsdb.threads import in_threads

METRICS = ("pearson", "spearman")
# Random numbers for one block of draws. Each block has its own stream, so the thread count changes nothing.
BLOCK_NUMBERS = 1 << 18


class Interval(NamedTuple):
    low: float | None = None
    high: float | None = None


def bootstrap(gold: Floats, scores: Floats, resamples: int, seed: int) -> Floats:
    """Correlations by metric, method and draw; NaN where a draw is constant. All methods get the same rows."""
    columns = np.vstack([gold, scores])
    values, places = np.stack([z_scores(column) for column in columns]), np.stack([_places(each) for each in columns])

    def block(random: np.random.Generator, draws: int) -> Floats:
        return _bootstrap(random.integers(len(gold), size=(draws, len(gold)), dtype=np.uint32), values, places)

    return _in_blocks(block, len(gold), resamples, seed)


def percentile_interval(draws: Floats) -> Interval:
    usable = draws[np.isfinite(draws)]
    return Interval(*np.quantile(usable, [0.025, 0.975]).tolist()) if len(usable) else Interval()


def bootstrap_p_value(differences: Floats) -> float:
    usable = differences[np.isfinite(differences)].round(12)
    return min(1.0, 2 * (1 + min((usable <= 0).sum(), (usable >= 0).sum())) / (len(usable) + 1))


def permutation_p_value(gold: Floats, a: Floats, b: Floats, metric: str, resamples: int, seed: int) -> float:
    """How often swapping the two methods' scores in random rows makes them differ as much as they do."""
    scale = mean_ranks if metric == "spearman" else z_scores
    both = np.stack([scale(a), scale(b)])
    given = (z_scores(gold), _places(gold), both, _places(both.ravel()).reshape(2, -1), metric == "spearman")

    def block(random: np.random.Generator, draws: int) -> Floats:
        return _permute(random.integers(2, size=(draws, len(gold)), dtype=np.uint8), *given)

    observed = abs(_permute(np.zeros((1, len(gold)), dtype=np.uint8), *given)[0])
    differences = _in_blocks(block, len(gold), resamples, seed)
    usable = np.abs(differences[np.isfinite(differences)])
    return float((1 + (usable >= observed - 1e-12).sum()) / (len(usable) + 1))


def _places(values: Floats) -> Ints:
    return np.unique(values, return_inverse=True)[1].astype(np.uint32)


def _in_blocks(block: Callable[[np.random.Generator, int], Floats], rows: int, resamples: int, seed: int) -> Floats:
    size = max(1, BLOCK_NUMBERS // rows)

    def run(start: int) -> Floats:
        return block(np.random.default_rng([seed, start]), min(size, resamples - start))

    return np.concatenate(in_threads(run, range(0, resamples, size)), axis=-1)


@njit(cache=True, nogil=True)
def _rank(weights: Floats, places: Ints, by_place: Floats, ranks: Floats) -> bool:
    """Fill `ranks` with mean ranks centred on 0, each row counting by its weight. False if all rows tie."""
    by_place[:] = 0
    for row in range(len(places)):
        by_place[places[row]] += weights[row]
    below, largest = -len(places) / 2, 0.0
    for place in range(len(by_place)):
        count = by_place[place]
        by_place[place] = below + count / 2
        below += count
        largest = max(largest, count)
    for row in range(len(places)):
        ranks[row] = by_place[places[row]]
    return bool(largest < len(places))


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def _correlate(weights: Floats, x: Floats, y: Floats) -> float:
    sum_x = sum_y = xx = yy = xy = 0.0
    for row in range(len(x)):
        sum_x += weights[row] * x[row]
        sum_y += weights[row] * y[row]
    mean_x, mean_y = sum_x / len(x), sum_y / len(x)
    for row in range(len(x)):
        dx, dy = x[row] - mean_x, y[row] - mean_y
        xx += weights[row] * dx * dx
        yy += weights[row] * dy * dy
        xy += weights[row] * dx * dy
    return xy / np.sqrt(xx * yy)


@njit(cache=True, nogil=True)
def _bootstrap(drawn: Ints, values: Floats, places: Ints) -> Floats:
    draws, rows = drawn.shape
    correlations = np.full((2, len(values) - 1, draws), np.nan)
    weights, by_place, gold_ranks, ranks = np.empty(rows), np.empty(rows), np.empty(rows), np.empty(rows)
    distinct = [np.int64(own.max()) + 1 for own in places]
    for draw in range(draws):
        weights[:] = 0
        for row in drawn[draw]:
            weights[row] += 1
        if not _rank(weights, places[0], by_place[: distinct[0]], gold_ranks):
            continue
        for method in range(1, len(values)):
            if _rank(weights, places[method], by_place[: distinct[method]], ranks):
                correlations[0, method - 1, draw] = _correlate(weights, values[0], values[method])
                correlations[1, method - 1, draw] = _correlate(weights, gold_ranks, ranks)
    return correlations


@njit(cache=True, nogil=True)
def _permute(swaps: Ints, gold: Floats, gold_places: Ints, values: Floats, places: Ints, by_rank: bool) -> Floats:
    draws, rows = swaps.shape
    differences = np.zeros(draws)
    weights, by_place, own, own_places = np.ones(rows), np.empty(2 * rows), np.empty(rows), gold_places.copy()
    target = gold.copy()
    if by_rank:
        _rank(weights, gold_places, by_place, target)
    for draw in range(draws):
        for side in range(2):
            for row in range(rows):
                source = side ^ swaps[draw, row]
                own[row], own_places[row] = values[source, row], places[source, row]
            if by_rank:
                _rank(weights, own_places, by_place, own)
            differences[draw] += (1 - 2 * side) * _correlate(weights, target, own)
    return differences
