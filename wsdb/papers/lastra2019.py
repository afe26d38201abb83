"""Tables 4 to 9 and A1 to A6 of Lastra-Díaz et al. (2019), rebuilt from per-pair scores."""

from itertools import groupby
from pathlib import Path

import pyarrow as pa

from wsdb.papers import lastra2019_audit
from wsdb.papers.lastra2019_data import NOUN_SUITES, SUITES, average_name, build, column_names
from wsdb.papers.reproduction import Reproduction, published_lines
from wsdb.store.database import Database, Row
from wsdb.tables import captioned

TABLES = {
    "noun similarity": ("4", "5", "A3", "A4"),
    "noun relatedness": ("6", "7", "A5", "A6"),
    "all similarity": ("8", "A1"),
    "all relatedness": ("9", "A2"),
}
OF_AVERAGES = ("A3", "A4", "A5", "A6")
# The figures are kept to six decimals. Scores that we compute are rounded, so they tie where the authors' differ in
# the last bit; that moves Spearman by up to 0.00025.
ROUNDING, TIES = 5e-7 + 1e-12, 0.00025


def reproduce(db: Database, folder: Path, recompute: bool) -> Reproduction:
    build(db, folder, recompute)
    values = _beside_published(db, recompute)
    sections = [_as_printed(list(rows)) for _, rows in groupby(values, lambda row: (row["table"], row["section"]))]
    table = pa.Table.from_pylist(values).drop_columns(["section", "suite"])
    return Reproduction(captioned(table), [*sections, _agreement(values), *lastra2019_audit.conclusions(db)])


def _beside_published(db: Database, recompute: bool) -> list[Row]:
    correlations = {(row["method"], row["dataset"]): row for row in db.rows("from correlations_under('fill')")}
    means = {
        (row["suite"], row["metric"], row["method"]): row["mean"]
        for row in db.rows("select suite, metric, method, avg(value) as mean from suite_values('fill') group by all")
    }
    tests = lastra2019_audit.t_tests(db)
    names, values = column_names(recompute), []
    for line in published_lines("lastra2019.tsv"):
        if line[0] == "table":
            _, table, metric, *columns = line
            suite = next(suite for suite, tables in TABLES.items() if table in tables)
            continue
        column, *figures = line
        method, anchor = names.get(column, column), SUITES[suite].anchor
        # An average is tested against its member that is not the anchor; any other method against the anchor.
        shown = average_name(method, anchor) if table in OF_AVERAGES else method
        duel = (shown, method) if table in OF_AVERAGES else (anchor, method)
        for dataset, figure in zip(columns, figures, strict=True):
            if figure == "-":
                continue
            if dataset == "All":
                ours = tests[suite, metric, *duel]
                agrees = ours is not None and float(f"{ours:.2g}") == float(figure)
            else:
                ours = means.get((suite, metric, shown)) if dataset == "Avg" else correlations[shown, dataset][metric]
                margin = ROUNDING + TIES * (recompute and metric == "spearman" and suite in NOUN_SUITES)
                agrees = ours is not None and abs(ours - float(figure)) <= margin
            place = {"table": table, "section": metric, "suite": suite, "method": column, "dataset": dataset}
            found = {"ours": ours, "published": float(figure), "agrees": agrees}
            values.append(place | {"metric": f"p_{metric}" if dataset == "All" else metric} | found)
    return values


def _as_printed(values: list[Row]) -> pa.Table:
    rows: dict[str, Row] = {}
    for value in values:
        heading, style = ("p", ".2g") if value["dataset"] == "All" else (value["dataset"], ".3f")
        ours = "none" if value["ours"] is None else format(value["ours"], style)
        cell = f"{ours} / {value['published']:{style}}{'' if value['agrees'] else ' !'}"
        rows.setdefault(value["method"], {"method": value["method"]})[heading] = cell
    headings = dict.fromkeys(heading for row in rows.values() for heading in row)
    first = values[0]
    averaged = f", each method averaged with {SUITES[first['suite']].anchor}" * (first["table"] in OF_AVERAGES)
    caption = f"Table {first['table']}: {first['section']}, {first['suite']}{averaged}. Ours / published."
    return captioned(pa.table({heading: [row.get(heading) for row in rows.values()] for heading in headings}), caption)


def _agreement(values: list[Row]) -> pa.Table:
    rows = []
    for kind, is_p_value in (("correlations", False), ("p-values", True)):
        own = [value for value in values if value["metric"].startswith("p_") == is_p_value]
        gap = max(abs((value["ours"] or 0) - value["published"]) for value in own)
        rows.append(
            {"figures": kind, "count": len(own), "agree": sum(each["agrees"] for each in own), "largest_gap": gap}
        )
    note = (
        "Correlations agree to six decimals, and p-values to two digits; ! marks any that does not. Spearman gets "
        f"{TIES} more where wsdb computed the scores, as it rounds away noise that splits ties in the authors' files."
    )
    return captioned(pa.Table.from_pylist(rows), "Agreement with the paper.", note=note)
