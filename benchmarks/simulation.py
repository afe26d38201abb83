"""Do the default tests keep their level, and the intervals their coverage? `python -m benchmarks.simulation [TRIALS]`

Ratings and two equally good methods are drawn from a normal distribution, and the warehouse's own views judge them.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import stats

from wsdb.store.database import Database
from wsdb.store.opening import writing
from wsdb.store.scores import RatedScores, standing_in

# Each method's correlation with the ratings, the methods' with each other, and whether all is rounded to halves.
SETTINGS = [(0.7, 0.8, False), (0.8, 0.95, False), (0.5, 0.3, False), (0.7, 0.8, True)]
SIZES = [28, 65, 353, 999]
# Rows of one pool, and weights: a dataset and a subset of it, a second family that overlaps the first, and a third.
SUITE = {
    "whole": (range(200), 1 / 6),
    "subset": (range(60), 1 / 6),
    "second": (range(150, 400), 1 / 3),
    "third": (range(400, 520), 1 / 3),
}
TRIALS_AT_ONCE = 250


def draw(random: np.random.Generator, setting: tuple[float, float, bool], *shape: int) -> np.ndarray:
    r, between, is_rounded = setting
    values = random.multivariate_normal(np.zeros(3), [[1, r, r], [r, 1, between], [r, between, 1]], shape)
    return np.round(2 * values) / 2 if is_rounded else values


def as_dataset(rows: np.ndarray) -> RatedScores:
    return RatedScores(rows[:, 0], [], {"a": rows[:, 1], "b": rows[:, 2]})


def on_one_dataset(db: Database, trials: np.ndarray, truth: dict[str, float]) -> list[float]:
    with standing_in(db, {str(number): as_dataset(rows) for number, rows in enumerate(trials)}):
        (rates,) = db.rows(
            """from (select avg((p_pearson < 0.05)::int) as williams, avg((p_spearman < 0.05)::int) as influence
                  from comparisons where method_a = 'a'),
                 (select avg(($pearson between pearson_low and pearson_high)::int) as pearson,
                      avg(($spearman between spearman_low and spearman_high)::int) as spearman
                  from correlation_intervals)""",
            **truth,
        )
    return list(rates.values())


def on_a_suite(db: Database, trials: np.ndarray, truth: dict[str, float]) -> list[float]:
    datasets, members = {}, []
    for number, rows in enumerate(trials):
        for name, (own, weight) in SUITE.items():
            datasets[f"{name}{number}"] = as_dataset(rows[own])
            members.append(
                {"suite": str(number), "dataset": f"{name}{number}", "weight": weight, "pool_rows": list(own)}
            )
    db.execute("create or replace temp table suite_datasets as from members", members=pa.Table.from_pylist(members))
    db.execute(
        """create or replace temp table suites as select suite, count(*) as datasets from suite_datasets group by suite;
        create or replace temp table dataset_pairs as
        select dataset, generate_subscripts(pool_rows, 1) as pair_no, unnest(pool_rows)::text as word1,
            suite as word2, 0 as gold
        from suite_datasets"""
    )
    with standing_in(db, datasets):
        db.execute("create or replace temp table suite_means as from trials.suite_means")
    (rates,) = db.rows(
        """from (select avg((p_value < 0.05)::int) as influence from suite_comparisons where method_a = 'a'),
             (select avg((abs(atanh(mean_spearman) - atanh($spearman))
                  < z_95() * standard_error / (1 - mean_spearman ^ 2))::int)
                  as spearman from suite_means)""",
        spearman=truth["spearman"],
    )
    return list(rates.values())


def main(trials: int) -> None:
    random = np.random.default_rng(0)
    print(
        "| r, r12 | n | Williams rejects | Influence test rejects | Pearson covered | Spearman covered |\n|---|---|"
        + "---:|" * 4
    )
    with tempfile.TemporaryDirectory() as folder, writing(Path(folder, "trials.duckdb")) as db:
        for setting in SETTINGS:
            gold, score, _ = draw(random, setting, 2_000_000).T
            truth = {"pearson": stats.pearsonr(gold, score)[0], "spearman": stats.spearmanr(gold, score)[0]}
            name = f"{setting[0]}, {setting[1]}{', with ties' * setting[2]}"
            for n, judge in [*((n, on_one_dataset) for n in SIZES), (520, on_a_suite)]:
                batches = [
                    judge(db, draw(random, setting, TRIALS_AT_ONCE, n), truth) for _ in range(trials // TRIALS_AT_ONCE)
                ]
                rates = [f"{rate:.1%}" for rate in np.mean(batches, axis=0)]
                cells = [str(n), *rates] if judge is on_one_dataset else ["suite", "", rates[0], "", rates[1]]
                print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3000)
