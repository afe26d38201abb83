"""All that a report or a folder of figures says, gathered from the views."""

import json
from dataclasses import dataclass

from wsdb import __version__
from wsdb.reporting import leaderboard
from wsdb.reporting.queries import Queries, Result
from wsdb.reporting.standings import Standing, standings
from wsdb.store.database import Row
from wsdb.store.fingerprint import fingerprint


@dataclass(frozen=True)
class Contents:
    # What must happen before there is anything to rank.
    next_step: str | None
    standings: list[Standing]
    correlations: Result
    datasets: Result
    # The best placed first, with their settings parsed.
    methods: list[Row]
    findings: Result
    inputs: Result
    taxonomies: list[Row]
    versions: dict[str, str]


def gather(queries: Queries, suite: str | None) -> Contents:
    db = queries.db
    queries.keep("correlations")
    queries.keep("audit_summary")
    next_step = leaderboard.next_step(db)
    ranked = [] if next_step else standings(queries, suite)
    methods = db.rows(
        """select * from methods join (
            select method, count(*) as datasets from runs where status = 'complete' group by method) using (method)
        order by method"""
    )
    return Contents(
        next_step=next_step,
        standings=ranked,
        correlations=queries.run("""
            select method, dataset, n, n_scored, coverage, pearson, spearman, harmonic, reason
            from correlations order by method, dataset"""),
        datasets=queries.run("""
            select dataset, kind, family, pairs, rated, lowest_rating, highest_rating, scale_low, scale_high,
                detectable_difference, citation, source, content_hash
            from datasets left join detectable_differences using (dataset)
            order by kind desc nulls last, family, dataset"""),
        methods=[row | {"settings": json.loads(row["settings"])} for row in _best_first(methods, ranked)],
        findings=queries.run("from audit_summary order by dataset, is_serious desc, summary"),
        # A dataset's own hash covers its words and tags, and a combination's settings name its members.
        # Imported scores have a hash for each dataset, which are hashed again into one.
        inputs=queries.run("""
            select case when input = 'file' then 'imported:' || method else input end as part,
                case when count(distinct content_hash) = 1 then min(content_hash)
                     else left(md5(string_agg(distinct content_hash order by content_hash)), 16) end as content_hash,
                list(distinct method order by method) as methods
            from run_inputs semi join (from runs where status = 'complete') using (method, dataset)
            where split_part(input, ':', 1) not in ('words', 'tags', 'run', 'settings')
            group by part order by part"""),
        taxonomies=db.rows(
            "from taxonomies where 'taxonomy:' || taxonomy in (select input from run_inputs) order by taxonomy"
        ),
        versions={
            "wsdb": __version__,
            "DuckDB": db.value("select version()").removeprefix("v"),
            "views and measures": fingerprint(),
        },
    )


def _best_first(methods: list[Row], standings: list[Standing]) -> list[Row]:
    """Each suite's leader, then each one's runner-up, and so on; the unranked last."""
    places: dict[str, tuple[int, int]] = {}
    for suite_no, standing in enumerate(standings):
        for place, row in enumerate(standing.ranked):
            places[row["method"]] = min(places.get(row["method"], (place, suite_no)), (place, suite_no))
    return sorted(methods, key=lambda row: places.get(row["method"], (len(methods), 0)))
