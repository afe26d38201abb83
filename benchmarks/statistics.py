"""Tests, intervals and the report, on the survey's 32 methods and 19 datasets."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet
from scipy import stats

from benchmarks.harness import Result, time_call, time_process, wsdb
from benchmarks.survey_data import PER_PAIR_FILES, require_data, survey_warehouse
from wsdb import Warehouse

QUERIES = {
    "`rankings`": ("from rankings", "1 s"),
    "One pair of methods in `comparisons`": (
        "from comparisons where method_a = 'glove.emb' and method_b = 'cf.emb'",
        "1 s",
    ),
    "All of `comparisons`": ("from comparisons", "5 s"),
}


def run(folder: Path) -> Iterator[Result]:
    require_data()
    survey = survey_warehouse(folder / "survey.duckdb")
    for work, (query, target) in QUERIES.items():
        yield Result(f"{work}, as a query", time_call(partial(survey.sql, query)), target)

    rows = survey.sql(
        "select gold, score from pair_scores where dataset = 'SimLex999' and method = 'glove.emb'"
    ).drop_null()
    columns = [column.to_numpy() for column in rows.columns]
    ours = time_call(partial(survey.intervals, "glove.emb", datasets="SimLex999", bootstrap=True))
    theirs = time_call(
        lambda: stats.bootstrap(
            columns, lambda x, y: stats.spearmanr(x, y)[0], paired=True, n_resamples=10_000, method="percentile"
        ),
        repeats=1,
    )
    yield Result("Bootstrap interval on SimLex-999, from the API", ours, "20x", "SciPy", theirs)

    yield report("The report", survey, "10 s; 5 MB")
    yield report("The same with generated scores of all methods on all datasets", filled(survey, 1), "10 s; 5 MB")
    yield report("The same with ten times the pairs", filled(survey, 10), "", repeats=1)
    yield Result(
        "`reproduce lastra2019`", time_process(wsdb("reproduce", "lastra2019", PER_PAIR_FILES), repeats=1), "60 s"
    )


def report(work: str, warehouse: Warehouse, target: str, repeats: int = 2) -> Result:
    page = warehouse.path.with_suffix(".html")
    timing = time_process(wsdb("report", "--db", warehouse.path, "--out", page), repeats=repeats)
    return Result(f"{work} (a page of {page.stat().st_size / 1e6:.1f} MB)", timing, target)


def filled(survey: Warehouse, times: int) -> Warehouse:
    """Datasets of `times` the survey's sizes. Each method is the rating plus noise, and every third has gaps."""
    warehouse, random = Warehouse(survey.path.with_name(f"filled{times}.duckdb")), np.random.default_rng(0)
    for name, pairs in zip(*survey.sql("select dataset, pairs from datasets").to_pydict().values(), strict=True):
        size, file = pairs * times, survey.path.with_name("scores.parquet")
        columns = {word: [f"w{number}" for number in random.integers(50_000, size=size)] for word in ("word1", "word2")}
        columns["gold"] = gold = random.integers(1000, size=size) / 100
        gaps = random.random(size) < 0.02
        for number in range(32):
            scores = gold + random.normal(0, 2 + number / 8, size)
            columns[f"method{number}"] = pa.array(scores, mask=gaps & (number % 3 == 0))
        pyarrow.parquet.write_table(pa.table(columns), file)
        warehouse.ingest_scores(file, dataset=f"like {name}")
    return warehouse
