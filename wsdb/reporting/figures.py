"""`wsdb figures`: a report's charts as SVG or PDF, and its tables as LaTeX."""

import re
from collections.abc import Iterator
from typing import TypeAlias

import pyarrow as pa

from wsdb.reporting import charts, leaderboard
from wsdb.reporting.contents import Contents, gather
from wsdb.reporting.queries import Queries
from wsdb.reporting.standings import Standing
from wsdb.reporting.write_up import write_up
from wsdb.store.database import Database
from wsdb.tables import captioned, format_table
from wsdb.wording import count_of

CHART_FORMATS = ("pdf", "svg")
# More would run off the side of a page.
DATASETS_IN_A_TABLE = 5
# The views' own names make a table wider than a page.
HEADINGS = {
    "mean_spearman": "spearman",
    "mean_pearson": "pearson",
    "mean_harmonic": "harmonic",
    "spearman_low": "low",
    "spearman_high": "high",
    "difference_low": "low",
    "difference_high": "high",
    "member_spearman": "its spearman",
    "best_member": "best member",
    "method_a": "method",
    "method_b": "against",
    "p_holm": "p",
}
TEST = "Intervals are at 95%; p is from the two-sided influence test over pairs, with Holm's correction for the table."
Figure: TypeAlias = charts.Chart | pa.Table


def figure_files(db: Database, suite: str | None, chart_format: str) -> dict[str, bytes]:
    """The files' contents by name."""
    leaderboard.require_results(db)
    contents = gather(Queries(db), suite)
    figures = list(_overall(contents))
    for standing, stem in zip(contents.standings, _stems(contents.standings), strict=True):
        figures += [(f"{name}-{stem}", figure) for name, figure in _of_suite(standing)]
    text = write_up(contents)
    files = {"methods.txt": f"{text.paragraph}\n".encode(), "references.bib": text.bibtex.encode()}
    for name, figure in figures:
        if isinstance(figure, pa.Table):
            files[f"{name}.tex"] = format_table(figure, "latex").encode()
        else:
            drawn = charts.as_pdf(figure) if chart_format == "pdf" else charts.as_svg(figure).encode()
            files[f"{name}.{chart_format}"] = drawn
    return dict(sorted(files.items()))


def _stems(standings: list[Standing]) -> list[str]:
    """Suites' names as distinct parts of file names, which can neither leave the folder nor trouble LaTeX."""
    stems: list[str] = []
    for standing in standings:
        stem = re.sub(r"[^a-z0-9]+", "-", standing.name.lower()).strip("-")[:40] or "suite"
        while stem in stems:
            stem += f"-{len(stems)}"
        stems.append(stem)
    return stems


def _overall(contents: Contents) -> Iterator[tuple[str, Figure]]:
    cells = contents.correlations.by("method", "dataset")
    scored = contents.correlations.distinct("dataset")
    datasets = [name for name in contents.datasets.distinct("dataset") if name in scored]
    methods = [row["method"] for row in contents.methods]
    yield "correlations", charts.heat_map(list(cells.values()), "spearman", ("method", methods), ("dataset", datasets))

    def shown(method: str, dataset: str) -> str | None:
        cell = cells.get((method, dataset))
        if not cell or cell["spearman"] is None:
            return None
        return f"{cell['spearman']:.3f}" + f" ({min(cell['coverage'], 0.99):.0%})" * (cell["coverage"] < 1)

    for part, start in enumerate(range(0, len(datasets), DATASETS_IN_A_TABLE), 1):
        names = datasets[start : start + DATASETS_IN_A_TABLE]
        columns = [pa.array([shown(method, name) for method in methods], pa.string()) for name in names]
        caption = "Spearman's correlation over the pairs that each method scored, with its coverage if under 100%."
        yield f"correlations-{part}", captioned(pa.table([methods, *columns], ["method", *names]), caption)
    facts = contents.datasets.table.select(["dataset", "kind", "family", "pairs", "citation"])
    yield "datasets", captioned(facts, "The datasets. Those of a family share most of their pairs.")


def _of_suite(standing: Standing) -> Iterator[tuple[str, Figure]]:
    if ranked := standing.ranked:
        unranked = len(standing.ranking.rows) - len(ranked)
        left_out = f" Left out: {count_of(unranked, 'method')} that could not be ranked." if unranked else ""
        yield "ranking", _for_a_page(standing.ranking.table.slice(0, len(ranked)), standing.caption + left_out)
        yield "ranking", charts.intervals(ranked)
    if standing.pairwise:
        tests, order = standing.pairwise.by("method_a", "method_b"), standing.shortlist
        rows = [tests[a, b] for place, a in enumerate(order) for b in order[place + 1 :]]
        caption = f"Suite {standing.name}: differences in mean Spearman among the leading methods. {TEST}"
        yield "pairwise", _for_a_page(pa.Table.from_pylist(rows).drop_columns("p_value"), caption)
    if standing.diagram:
        yield "critical-difference", charts.critical_difference(standing.diagram)
    if standing.gains and standing.gains.rows:
        caption = f"Suite {standing.name}: each combination against its best member, in mean Spearman. {TEST}"
        yield "combinations", _for_a_page(standing.gains.table, caption)
    if (grid := standing.ic_grid).rows:
        down, across = ("ic", grid.distinct("ic")), ("measure", grid.distinct("measure"))
        yield "ic-grid", charts.heat_map(grid.rows, "mean_spearman", down, across)


def _for_a_page(table: pa.Table, caption: str) -> pa.Table:
    return captioned(table.rename_columns([HEADINGS.get(name, name) for name in table.column_names]), caption)
