"""The answer for a suite in words: which method leads, how sure that is, and where it fails."""

from collections.abc import Iterator
from dataclasses import dataclass

from wsdb.reporting.queries import Queries, Result, sql_text
from wsdb.reporting.standings import Standing
from wsdb.store.database import Database, Row
from wsdb.wording import count_of, in_words

MOST_NAMES = 5
LOW_COVERAGE = 0.95
FEW_PAIRS = 100


@dataclass(frozen=True)
class Verdict:
    standing: Standing
    certainty: str
    # The leader's correlation on the dataset where it does worst, and its widest disagreements there.
    weakest: Row | None
    misses: Result | None
    warnings: list[str]


def verdicts(queries: Queries, standings: list[Standing]) -> list[Verdict]:
    """One for each suite, but for 'all' only if it has a dataset that the others lack."""
    covered = {dataset for standing in standings if standing.name != "all" for dataset in standing.datasets}
    return [_verdict(queries, each) for each in standings if each.name != "all" or set(each.datasets) - covered]


def _verdict(queries: Queries, standing: Standing) -> Verdict:
    warnings = list(_warnings(queries.db, standing))
    if not (leader := standing.leader):
        return Verdict(standing, certainty(standing), None, None, warnings)
    weakest = queries.db.rows(
        """select dataset, method, spearman from correlations join suite_datasets using (dataset)
        where suite = $suite and method = $method order by spearman nulls last, dataset limit 1""",
        suite=standing.name,
        method=leader["method"],
    )[0]
    misses = queries.run(f"""
        select word1, word2, gold, score, gold_place, score_place, gap from disagreements
        where method = {sql_text(leader["method"])} and dataset = {sql_text(weakest["dataset"])} and severity <= 10
        order by severity""")
    return Verdict(standing, certainty(standing), weakest, misses, warnings)


def certainty(standing: Standing) -> str:
    if not standing.leader:
        return (
            "No method can be ranked, as none has a correlation here and was run on every dataset. Run `wsdb score`, "
            "or choose the datasets that the methods share with `wsdb report --dataset`."
        )
    rivals = standing.ranked[1:]
    if not rivals:
        return "It is the only ranked method. To test it against others, add them with `wsdb score` or `wsdb ingest`."
    tied = [row["method"] for row in rivals if row["tied_with_leader"] is not False]
    beaten = len(rivals) - len(tied)
    if not tied:
        rest = rivals[0]["method"] if beaten == 1 else f"the other {beaten}"
        return f"The lead is clear: it is significantly ahead of {rest}."
    if not beaten and len(tied) > MOST_NAMES:
        return (
            f"The lead may be chance: the test cannot tell it from any of the {len(tied)} other ranked methods. "
            f"The nearest are {in_words(tied[:3])}."
        )
    ahead = f" It is significantly ahead of {count_of(beaten, 'other method')}." if beaten else ""
    return f"The lead may be chance: the test cannot tell it from {in_words(tied, MOST_NAMES)}.{ahead}"


def _warnings(db: Database, standing: Standing) -> Iterator[str]:
    if leader := standing.leader:
        if leader["spearman_low"] is not None and leader["spearman_low"] <= 0:
            yield "Even the leader does not agree with the ratings significantly better than chance."
        if leader["coverage"] < LOW_COVERAGE:
            yield f"The leader scores only {leader['coverage']:.1%} of the pairs; the rest take its median score."
        elif sparse := [row["method"] for row in standing.ranked if row["coverage"] < LOW_COVERAGE]:
            yield f"Coverage is under {LOW_COVERAGE:.0%} for {in_words(sparse, 3)}; unscored pairs take the median."
        if unranked := [row["method"] for row in standing.ranking.rows if row["rank"] is None]:
            yield f"{count_of(len(unranked), 'method')} could not be ranked here; the leaderboard says why."
    if standing.suite["pairs"] < FEW_PAIRS:
        yield f"With {count_of(standing.suite['pairs'], 'pair')}, only large differences can show. Add datasets."
    yield from db.column(
        """select dataset || ' has ' || summary || '.' from audit_summary join suite_datasets using (dataset)
        where suite = $suite and is_serious order by dataset""",
        suite=standing.name,
    )
    if unfinished := db.value(
        "select count(*) from runs join suite_datasets using (dataset) where suite = $suite and status <> 'complete'",
        suite=standing.name,
    ):
        yield f"Left out as stale or unfinished: {count_of(unfinished, 'run')}. Run `wsdb score`."
