"""Tests, intervals and the report, on the survey's 32 methods and 19 datasets."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scipy import stats

from benchmarks.harness import Result, time_call, time_process, wsdb
from benchmarks.survey_data import PER_PAIR_FILES, require_data, survey_warehouse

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

    report = time_process(wsdb("report", "--db", survey.path, "--out", folder / "report.html"), repeats=2)
    yield Result("The report", report, "10 s")
    yield Result(
        "`reproduce lastra2019`", time_process(wsdb("reproduce", "lastra2019", PER_PAIR_FILES), repeats=1), "60 s"
    )
