"""What a report says about one suite: its ranking, and the tests among its leading methods."""

from dataclasses import dataclass

from wsdb.reporting import leaderboard
from wsdb.reporting.across import Friedman, friedman
from wsdb.reporting.queries import Queries, Result, sql_list, sql_text
from wsdb.store.database import Database, Row
from wsdb.tables.cells import SIGNIFICANCE_LEVEL
from wsdb.wording import count_of

# Corrections and critical differences grow so fast with the number of methods that more would show nothing.
SHORTLIST = 8
# With fewer, the chi-square approximation of Friedman's test does not hold.
FEWEST_FAMILIES = 4
FEWEST_METHODS = 3
TITLES = {"similarity": "Similarity", "relatedness": "Relatedness", "all": "All datasets"}


@dataclass(frozen=True)
class Standing:
    suite: Row
    datasets: list[str]
    ranking: Result
    caption: str
    pairwise: Result | None
    across_families: Friedman | None
    gains: Result | None
    ic_grid: Result

    @property
    def name(self) -> str:
        return self.suite["suite"]

    @property
    def title(self) -> str:
        return TITLES.get(self.name, self.name)

    @property
    def ranked(self) -> list[Row]:
        return _ranked(self.ranking)

    @property
    def leader(self) -> Row | None:
        return next(iter(self.ranked), None)

    @property
    def shortlist(self) -> list[str]:
        return [row["method"] for row in self.ranked[:SHORTLIST]]

    @property
    def diagram(self) -> Friedman | None:
        """The test across families, if it found a difference to draw."""
        test = self.across_families
        return test if test and test.p_value is not None and test.p_value < SIGNIFICANCE_LEVEL else None

    @property
    def across_families_verdict(self) -> str:
        test, families = self.across_families, count_of(self.suite["families"], "family", "families")
        if len(self.ranked) < FEWEST_METHODS:
            return f"A critical-difference diagram needs {FEWEST_METHODS} ranked methods."
        if test is None:
            return (
                f"This suite is too small to say: a critical-difference diagram needs {FEWEST_FAMILIES} families of "
                f"datasets, and it has {self.suite['families']}. `wsdb ingest dataset` adds more."
            )
        if test.p_value is None:
            return f"There is no critical-difference diagram: {test.reason}."
        outcome = f"Friedman's test of {len(test.mean_ranks)} leading methods over {families}"
        if not self.diagram:
            return (
                f"{outcome} finds no difference (p = {test.p_value:.2g}), so no critical-difference diagram is drawn."
            )
        return (
            f"{outcome} finds a difference (p = {test.p_value:.2g}). A bar joins the methods whose mean ranks lie "
            f"within Nemenyi's critical difference, {test.critical_difference:.2f} at the 5% level."
        )

    @property
    def pairwise_caption(self) -> str:
        methods = len(self.shortlist)
        return (
            f"The row's mean Spearman less the column's, for the {methods} leading methods. The p-values are from the "
            "two-sided influence test over pairs, with Holm's correction for "
            f"{count_of(methods * (methods - 1) // 2, 'test')}, so they differ from the leaderboard's."
        )


def standings(queries: Queries, only: str | None) -> list[Standing]:
    # The ranking and each test among methods start from the same step, where the views have it.
    if queries.db.value("select count(*) from duckdb_views where view_name = 'suite_means'"):
        queries.keep("suite_means")
    queries.keep("rankings")
    has_combinations = queries.db.value("select count(*) from combination_members")
    if has_combinations:
        queries.keep("combination_gains")
    return [_standing(queries, suite, has_combinations) for suite in _suites(queries.db, only)]


def _suites(db: Database, only: str | None) -> list[Row]:
    suites = db.rows(
        """from suites where datasets > 0 and ($only is null or suite = $only)
        order by suite = 'all', list_position(['similarity', 'relatedness'], suite) nulls last, suite""",
        only=only,
    )
    # 'all' says nothing new where another suite has every dataset.
    others = {suite["members"] for suite in suites if suite["suite"] != "all"}
    return [suite for suite in suites if suite["suite"] != "all" or suite["members"] not in others]


def _ranked(ranking: Result) -> list[Row]:
    return [row for row in ranking.rows if row["rank"] is not None]


def _standing(queries: Queries, suite: Row, has_combinations: bool) -> Standing:
    db, name, here = queries.db, suite["suite"], f"suite = {sql_text(suite['suite'])}"
    ranking = queries.run(f"""
        select rank, method, mean_spearman, spearman_low, spearman_high, mean_pearson, mean_harmonic, coverage,
            p_holm, tied_with_leader, reason
        from rankings where {here} order by rank, method <> leader, method""")
    shortlist = [row["method"] for row in _ranked(ranking)[:SHORTLIST]]
    pairwise = f"""
        select method_a, method_b, difference, difference_low, difference_high, p_value, p_holm
        from suite_comparisons_among({sql_list(shortlist)})
        where {here} order by method_a, method_b"""
    gains = f"""
        select combination, spearman, best_member, member_spearman, difference, difference_low, difference_high, p_holm
        from combination_gains where {here} order by difference desc, combination"""
    can_cross_families = suite["families"] >= FEWEST_FAMILIES and len(shortlist) >= FEWEST_METHODS
    return Standing(
        suite=suite,
        datasets=db.column(f"select dataset from suite_datasets where {here} order by dataset"),
        ranking=ranking,
        caption=leaderboard.caption(suite, db.value(f"select count(p_holm) from rankings where {here}")),
        pairwise=queries.run(pairwise) if len(shortlist) > 1 else None,
        across_families=friedman(db, name, methods=shortlist) if can_cross_families else None,
        gains=queries.run(gains) if has_combinations else None,
        ic_grid=queries.run(f"""
            select measure, ic, method, mean_spearman, coverage, is_best
            from ic_grid where {here} order by mean_spearman desc, method"""),
    )
