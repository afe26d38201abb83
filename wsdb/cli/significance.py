"""Commands that test whether a difference is real."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Datasets, Db, Format, Seed, Style, Suite, app, show

First = Annotated[str, Argument(metavar="A", help="A method.")]
Second = Annotated[str, Argument(metavar="B", help="Another method.")]
Chosen = Annotated[list[str] | None, Argument(metavar="[METHOD_OR_GROUP]...", help="[default: all]")]
OneSuite = Annotated[str, Option("--suite", metavar="NAME", help="The suite.")]
Metric = Annotated[str, Option(metavar="spearman|pearson", help="The correlation to test.")]
Resamples = Annotated[int, Option(metavar="N", help="The number of resamples.")]
ByFamily = Annotated[bool, Option("--by-family/--by-dataset", help="What counts as one observation.")]
Policy = Annotated[str, Option(metavar="median|fill", help="What an unscored pair gets.")]


@app.command()
def compare(
    a: First,
    b: Second,
    datasets: Datasets = None,
    suite: Suite = None,
    metric: Metric = "spearman",
    test: Annotated[str, Option(metavar="analytic|bootstrap|permutation", help="The test.")] = "analytic",
    resamples: Resamples = 10_000,
    seed: Seed = 0,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Test two methods against each other on each dataset, and give a verdict.

    Example: wsdb compare lin rada --format markdown
    """
    comparison = wsdb.Warehouse(db).compare(
        a, b, datasets=datasets, suite=suite, metric=metric, test=test, resamples=resamples, seed=seed
    )
    show(comparison.table, style)
    if style.is_for_programs:
        print(comparison.verdict, file=sys.stderr)


@app.command()
def intervals(
    methods: Chosen = None,
    datasets: Datasets = None,
    bootstrap: Annotated[bool, Option("--bootstrap", help="By resampling.")] = False,
    resamples: Resamples = 10_000,
    seed: Seed = 0,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Give each correlation its 95% interval.

    Example: wsdb intervals lin --bootstrap --seed 7
    """
    warehouse = wsdb.Warehouse(db)
    show(warehouse.intervals(methods, datasets=datasets, bootstrap=bootstrap, resamples=resamples, seed=seed), style)


@app.command()
def friedman(
    methods: Chosen = None,
    suite: OneSuite = "all",
    metric: Metric = "spearman",
    by_family: ByFamily = True,
    policy: Policy = "median",
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Test many methods across datasets: Friedman, with Nemenyi.

    Example: wsdb friedman lin rada resnik --by-dataset
    """
    test = wsdb.Warehouse(db).friedman(methods, suite=suite, metric=metric, by_family=by_family, policy=policy)
    show(test.to_table(), style)


@app.command()
def wilcoxon(
    a: First,
    b: Second,
    suite: OneSuite = "all",
    metric: Metric = "spearman",
    by_family: ByFamily = True,
    policy: Policy = "median",
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Test two methods across datasets: Wilcoxon's signed ranks.

    Example: wsdb wilcoxon lin rada --by-dataset
    """
    show(wsdb.Warehouse(db).wilcoxon(a, b, suite=suite, metric=metric, by_family=by_family, policy=policy), style)


@app.command()
def averages(
    methods: Chosen = None,
    suite: OneSuite = "all",
    by: Annotated[str, Option(metavar="mean|zscore|rank", help="What to average.")] = "zscore",
    policy: Policy = "median",
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Search all averages of two methods, and test the best on held-out families.

    Example: wsdb averages --suite relatedness
    """
    show(wsdb.Warehouse(db).averages(methods, suite=suite, by=by, policy=policy), style)


@app.command()
def reproduce(
    paper: Annotated[str, Argument(metavar="PAPER", help="lastra2019 or lofi2015.")],
    folder: Annotated[
        Path, Argument(metavar="[DIR]", help="The survey's per-pair files, or Lofi's benchmarks.")
    ] = Path(),
    recompute: Annotated[bool, Option("--recompute/--authors-scores", help="Whose WordNet scores to use.")] = True,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Rebuild a paper's tables beside the published values, and audit them.

    Example: wsdb reproduce lastra2019 raw_similarity_values
    """
    reproduction = wsdb.Warehouse(db).reproduce(paper, folder, recompute=recompute)
    for table in [reproduction.values] if style.is_for_programs else reproduction.sections:
        show(table, style)
        print(end="" if style.is_for_programs else "\n")
