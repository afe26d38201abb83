"""Which of the 2019 survey's conclusions survive correction, families and held-out selection."""

from collections.abc import Iterable

import pyarrow as pa

from wsdb.ingest import suites
from wsdb.papers.lastra2019_data import NOUN_SUITES, SUITES, average_name
from wsdb.reporting import averages
from wsdb.store import scope, scores
from wsdb.store.database import Database, Row
from wsdb.tables import captioned
from wsdb.wording import count_of

# One-sided p-values by suite, metric, better method and worse method.
Tests = dict[tuple[str, str, str, str], float | None]
ONE_EACH = ", one for each family"


def t_tests(db: Database, by_family: bool = False) -> Tests:
    query = """select suite, metric, method_a, method_b, p_greater
        from tests_across_datasets('fill', by_family := $by_family)
        where suite not in ('all', 'similarity', 'relatedness')"""
    return {tuple(row.values())[:4]: row["p_greater"] for row in db.rows(query, by_family=by_family)}


def conclusions(db: Database) -> list[pa.Table]:
    singles = db.column("select method from methods where kind <> 'combination'")
    representatives = {name: _one_for_each_family(db, name) for name in SUITES}
    for name, datasets in representatives.items():
        suites.define(db, name + ONE_EACH, datasets, replace=False)
    tests, of_means = t_tests(db), t_tests(db, by_family=True)
    of_representatives = {
        (key[0].removesuffix(ONE_EACH), *key[1:]): p for key, p in tests.items() if ONE_EACH in key[0]
    }
    anchor_wins = [
        _survivors(db, tests, of_representatives, name, "spearman", ((suite.anchor, rival) for rival in singles))
        for name, suite in SUITES.items()
    ]
    average_wins = [
        _survivors(db, tests, of_means, name, metric, ((average_name(each, anchor), anchor) for each in singles))
        for name, anchor in ((name, SUITES[name].anchor) for name in NOUN_SUITES)
        for metric in ("spearman", "pearson")
    ]
    columns = "The paper's one-sided t-test at 5%; then with Holm's correction, with {}, and both."
    held_out = [averages.held_out_averages(db, name, "mean", "fill", representatives[name]) for name in NOUN_SUITES]
    return [
        _data_faults(db),
        captioned(
            pa.Table.from_pylist(anchor_wins),
            "How many methods does the paper's best method beat? " + columns.format("one dataset for each family"),
            note="A test on three to ten numbers is weak: losing significance does not show that methods are equal.",
        ),
        _leaders(db, singles),
        captioned(
            pa.Table.from_pylist(average_wins),
            "How many averages beat the paper's best method? The paper tests them against their other member. "
            + columns.format("each family's mean as one observation"),
        ),
        *held_out,
        _headline(pa.concat_tables(held_out), average_wins),
    ]


def _one_for_each_family(db: Database, suite: str) -> list[str]:
    return db.column(
        """select dataset from suite_datasets where suite = $suite
        qualify row_number() over (partition by family order by pairs desc, dataset_id) = 1 order by dataset_id""",
        suite=suite,
    )


def _survivors(
    db: Database, tests: Tests, by_family: Tests, suite: str, metric: str, duels: Iterable[tuple[str, str]]
) -> Row:
    played = [duel for duel in duels if (suite, metric, *duel) in tests]
    row = {"suite": suite, "metric": metric, "of": len(played)}
    for plain, corrected, over in (("uncorrected", "holm", tests), ("families", "both", by_family)):
        p_values = [over[suite, metric, *duel] for duel in played]
        for heading, own in ((plain, p_values), (corrected, scores.holm(db, p_values))):
            row[heading] = sum(p is not None and p < 0.05 for p in own)
    return row


def _data_faults(db: Database) -> pa.Table:
    findings = db.table(
        """select dataset, summary as finding from audit_summary where is_serious or finding = 'subset'
        order by is_serious desc, dataset, summary"""
    )
    return captioned(findings, "What the audit finds in the data. The tables above keep it all, as the paper does.")


def _leaders(db: Database, singles: list[str]) -> pa.Table:
    with scope.only_methods(db, singles):
        leaders = db.table(
            """select suite, any_value(leader) as leader, max(mean_spearman) as mean_spearman_of_leader,
                count(p_holm) as rivals, count(*) filter (p_holm < 0.05) as beaten
            from rankings where list_contains($suites, suite) group by suite order by list_position($suites, suite)""",
            suites=list(SUITES),
        )
    caption = (
        "wsdb's own ranking of the same scores: families weigh the same, an unscored pair takes the method's median, "
        "and the leader is tested over pairs, with Holm's correction."
    )
    return captioned(leaders, caption)


def _headline(held_out: pa.Table, average_wins: list[Row]) -> pa.Table:
    rows = [row for row in held_out.to_pylist() if row["p_holm"] is not None]
    won = [row for row in rows if row["difference"] > 0]
    firm, survive = sum(row["p_holm"] < 0.05 for row in won), sum(row["both"] for row in average_wins)
    if 2 * len(won) <= len(rows):
        answer = "No."
    else:
        answer = "Yes." if firm == len(rows) and survive else "Yes in direction, but less firmly than the paper claims."
    note = (
        f"{answer} {averages.verdict(held_out)} By the paper's own test, with Holm's correction and families as the "
        f"unit, {count_of(survive, 'average beats', 'averages beat')} its best single method."
    )
    counts = {"held_out_families": [len(rows)], "average_wins": [len(won)], "significantly": [firm]}
    return captioned(pa.table(counts), "Do linear combinations outperform the state of the art?", note=note)
