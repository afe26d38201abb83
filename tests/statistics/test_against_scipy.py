"""The statistics against SciPy, on seeded random data with ties and gaps."""

import itertools

import numba
import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from support import load_scores, rows

from wsdb.stats import across, resampling


def random_dataset(seed, n=60):
    random = np.random.default_rng(seed)
    gold = random.normal(size=n)
    scores = {
        name: np.round(gold + noise * random.normal(size=n), 1) for name, noise in zip("abc", (0.5, 1, 2), strict=True)
    }
    for name in "bc":
        scores[name][random.random(n) < 0.2] = np.nan
    return np.round(gold * 2) / 2, scores


@pytest.fixture
def data(warehouse):
    datasets = {f"d{seed}": random_dataset(seed) for seed in range(4)}
    for name, (gold, scores) in datasets.items():
        load_scores(warehouse, name, gold, scores)
    return datasets


def influences(x, y):
    """The definition, row against row."""
    u, v = ((ranks := stats.rankdata(values) / len(x)) - ranks.mean() for values in (x, y))

    def above(weights, values):
        return ((values[None] > values[:, None]) + (values[None] == values[:, None]) / 2) @ weights / len(x)

    a, b, rho = (u**2).mean(), (v**2).mean(), stats.spearmanr(x, y)[0]
    f = (u * v + above(v, x) + above(u, y)) / np.sqrt(a * b) - rho / 2 * (
        (u**2 + 2 * above(u, x)) / a + (v**2 + 2 * above(v, y)) / b
    )
    return f - f.mean()


@pytest.mark.parametrize("policy", ["scored", "fill", "median", "common"])
def test_correlations_under_each_policy(warehouse, data, policy):
    found = rows(warehouse, "from correlations_under($policy)", policy=policy)
    assert len(found) == 12
    for row in found:
        gold, scores = data[row["dataset"]]
        own = scores[row["method"]]
        assert (row["n"], row["n_scored"], row["coverage"]) == (60, np.isfinite(own).sum(), np.isfinite(own).mean())
        own = np.nan_to_num(own, nan={"fill": 0, "median": np.nanmedian(own)}.get(policy, np.nan))
        kept = np.isfinite(sum(scores.values()) if policy == "common" else own)
        r, rho = stats.pearsonr(gold[kept], own[kept])[0], stats.spearmanr(gold[kept], own[kept])[0]
        assert [row["pearson"], row["spearman"], row["harmonic"]] == pytest.approx([r, rho, stats.hmean([r, rho])])


def test_intervals(warehouse, data):
    for row in rows(warehouse, "from correlation_intervals"):
        gold, scores = data[row["dataset"]]
        x, y = (values[np.isfinite(scores[row["method"]])] for values in (gold, scores[row["method"]]))
        assert [row["pearson_low"], row["pearson_high"]] == pytest.approx(stats.pearsonr(x, y).confidence_interval())
        margin = stats.t.ppf(0.975, len(x) - 1) * stats.sem(influences(x, y)) / (1 - row["spearman"] ** 2)
        assert row["spearman_low"] == pytest.approx(np.tanh(np.arctanh(row["spearman"]) - margin))


def test_comparisons(warehouse, data):
    found = rows(warehouse, "from comparisons")
    assert len(found) == 4 * 6
    for row in found:
        gold, scores = data[row["dataset"]]
        x, a, b = (values := np.stack([gold, scores[row["method_a"]], scores[row["method_b"]]]))[
            :, np.isfinite(values).all(axis=0)
        ]
        n, matrix = len(x), np.corrcoef([x, a, b])
        r1, r2, r12 = matrix[0, 1], matrix[0, 2], matrix[1, 2]
        williams = (r1 - r2) * np.sqrt(
            (n - 1)
            * (1 + r12)
            / (2 * np.linalg.det(matrix) * (n - 1) / (n - 3) + ((r1 + r2) / 2) ** 2 * (1 - r12) ** 3)
        )
        t = (stats.spearmanr(x, a)[0] - stats.spearmanr(x, b)[0]) / stats.sem(influences(x, a) - influences(x, b))
        expected = [n, r1, r2, 2 * stats.t.sf(abs(williams), n - 3), 2 * stats.t.sf(abs(t), n - 1)]
        assert [row[name] for name in ("n", "pearson_a", "pearson_b", "p_pearson", "p_spearman")] == pytest.approx(
            expected
        )
    own = sorted(
        (row for row in found if row["dataset"] == "d0" and row["method_a"] < row["method_b"]),
        key=lambda row: row["p_spearman"],
    )
    p_values = np.array([row["p_spearman"] for row in own])
    assert [row["p_spearman_bh"] for row in own] == pytest.approx(stats.false_discovery_control(p_values))
    assert [row["p_spearman_holm"] for row in own] == pytest.approx(
        np.minimum(1, np.maximum.accumulate(p_values * [3, 2, 1]))
    )


def test_tests_across_datasets(warehouse, data):
    values = {
        name: [stats.spearmanr(gold, np.nan_to_num(scores[name]))[0] for gold, scores in data.values()]
        for name in "abc"
    }
    found = rows(warehouse, "from tests_across_datasets('fill') where metric = 'spearman'")
    assert len(found) == 6
    for row in found:
        assert row["p_greater"] == pytest.approx(
            stats.ttest_rel(values[row["method_a"]], values[row["method_b"]], alternative="greater")[1]
        )


def test_tails(warehouse):
    random = np.random.default_rng(0)
    t, df = np.append(random.normal(size=2000) * random.choice([0.1, 2, 12], 2000), 0), random.integers(3, 5000, 2001)
    query = "select t_tail(t, df) as t, normal_tail(t) as normal, t_95(df) as quantile from points"
    found = warehouse.sql(query, points=pa.table({"t": t, "df": df}))
    np.testing.assert_allclose(found["t"], stats.t.sf(t, df), rtol=1e-8, atol=1e-300)
    np.testing.assert_allclose(found["normal"], stats.norm.sf(t), rtol=1e-10, atol=1e-300)
    np.testing.assert_allclose(found["quantile"], stats.t.ppf(0.975, df), rtol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_wilcoxon_and_friedman_with_ties(seed):
    values = np.random.default_rng(seed).integers(5, size=(9, 4)) / 4
    ours = across.friedman(values)
    assert [ours.chi_square, ours.p_value] == pytest.approx(stats.friedmanchisquare(*values.T))
    exact = stats.wilcoxon(values[:, 0], values[:, 1], method=stats.PermutationMethod(n_resamples=np.inf))
    assert across.wilcoxon(values[:, 0] - values[:, 1]).p_value == pytest.approx(exact.pvalue)


def test_each_bootstrap_draw_is_ranked_again():
    gold, scores = random_dataset(0, n=12)
    drawn = np.random.default_rng([7, 0]).integers(12, size=(50, 12), dtype=np.uint32)
    pearson, spearman = resampling.bootstrap(gold, scores["a"][None], 50, seed=7)[:, 0]
    assert pearson == pytest.approx([stats.pearsonr(gold[own], scores["a"][own])[0] for own in drawn])
    assert spearman == pytest.approx([stats.spearmanr(gold[own], scores["a"][own])[0] for own in drawn])


@pytest.mark.parametrize(("metric", "scale"), [("pearson", stats.zscore), ("spearman", stats.rankdata)])
def test_the_permutation_test_nears_the_exact_one(metric, scale):
    gold, a, b = np.round(np.random.default_rng(3).normal(size=(3, 8)) + np.arange(8) * [[1], [0.6], [0.1]])
    x, y, correlate = scale(a), scale(b), getattr(stats, f"{metric}r")
    swaps = np.array(list(itertools.product([False, True], repeat=8)))
    differences = np.abs([correlate(gold, np.where(s, y, x))[0] - correlate(gold, np.where(s, x, y))[0] for s in swaps])
    exact = (differences >= differences[0] - 1e-12).mean()
    assert resampling.permutation_p_value(gold, a, b, metric, 40_000, seed=0) == pytest.approx(exact, abs=0.01)


def test_resampling_depends_on_the_seed_and_not_on_the_threads(monkeypatch):
    gold, scores = random_dataset(0, n=500)
    draws = []
    for threads, seed in ((1, 0), (2, 0), (2, 1)):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        draws.append(resampling.bootstrap(gold, scores["a"][None], 2000, seed).tolist())
    assert draws[0] == draws[1] != draws[2]
