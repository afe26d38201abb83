"""The API's commands that only read."""

import os
import re
from pathlib import Path

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.reporting import across, head_to_head, leaderboard, resampling
from wsdb.reporting.across import Friedman
from wsdb.reporting.averages import held_out_averages
from wsdb.reporting.head_to_head import Comparison
from wsdb.reporting.resampling import Resampling
from wsdb.scoring.names import shown_names
from wsdb.store import methods as stored_methods
from wsdb.store.database import Database
from wsdb.store.opening import reading
from wsdb.tables import captioned
from wsdb.warehouse.base import Base, FilePath, Names


class Querying(Base):
    def sql(self, query: FilePath, /, **parameters: object) -> pa.Table:
        """Run read-only SQL, or a file of it. A parameter is `$name` in the query; an Arrow table is `name`."""
        text = _query_text(query)
        with reading(self.path) as db:
            db.seal()
            return captioned(db.table(text, **parameters))

    def rank(
        self,
        suite: str | None = None,
        *,
        methods: Names | None = None,
        datasets: Names | None = None,
        top: int | None = None,
    ) -> pa.Table:
        """The leaderboard of a suite, by default of each, with every method tested against the leader."""
        with self._reading(methods, datasets, suite) as db:
            return leaderboard.rank(db, suite, top)

    def compare(
        self,
        a: str,
        b: str,
        *,
        datasets: Names | None = None,
        suite: str | None = None,
        metric: str = "spearman",
        test: str = "analytic",
        resamples: int = 10_000,
        seed: int = 0,
    ) -> Comparison:
        """Two methods head to head on each dataset, with a verdict. `test` may be 'bootstrap' or 'permutation'."""
        with self._reading(None, datasets, suite) as db:
            return head_to_head.compare(db, _one(db, a), _one(db, b), metric, test, Resampling(resamples, seed))

    def intervals(
        self,
        methods: Names | None = None,
        *,
        datasets: Names | None = None,
        bootstrap: bool = False,
        resamples: int = 10_000,
        seed: int = 0,
    ) -> pa.Table:
        """95% intervals of Pearson and Spearman, for each method and dataset."""
        with self._reading(methods, datasets) as db:
            leaderboard.require_results(db)
            return resampling.intervals(db, Resampling(resamples, seed) if bootstrap else None)

    def friedman(
        self,
        methods: Names | None = None,
        *,
        suite: str = "all",
        metric: str = "spearman",
        by_family: bool = True,
        policy: str = "median",
    ) -> Friedman:
        """Mean ranks over a suite's families or datasets, with Friedman's test and Nemenyi's critical difference."""
        with self._reading(methods, None, suite) as db:
            return across.friedman(db, suite, metric, by_family, None, policy)

    def wilcoxon(
        self,
        a: str,
        b: str,
        *,
        suite: str = "all",
        metric: str = "spearman",
        by_family: bool = True,
        policy: str = "median",
    ) -> pa.Table:
        """Wilcoxon's signed-rank test of two methods over a suite's families or datasets."""
        with self._reading(None, None, suite) as db:
            return across.wilcoxon(db, suite, _one(db, a), _one(db, b), metric, by_family, policy)

    def averages(
        self, methods: Names | None = None, *, suite: str = "all", by: str = "zscore", policy: str = "median"
    ) -> pa.Table:
        """Search all averages of two methods. Each dataset tests a choice that was made on other families."""
        with self._reading(methods, None, suite) as db:
            return held_out_averages(db, suite, by, policy)


def _one(db: Database, name: str) -> str:
    found = shown_names([name], stored_methods.stored(db))
    if len(found) > 1:
        raise WsdbError(f"'{name}' stands for {len(found)} methods. Name one of them, such as '{found[0]}'.")
    return found[0]


def _query_text(query: FilePath) -> str:
    # Unlike Path.is_file, os.path.isfile takes a query that is too long for a file's name.
    is_file = not isinstance(query, str) or os.path.isfile(query) or re.fullmatch(r"\S+\.sql", query)  # noqa: PTH113
    text = Path(query).read_text(encoding="utf-8-sig", errors="replace") if is_file else str(query)
    if not text.strip():
        raise WsdbError("The query is empty. Try: wsdb sql 'select * from correlations'")
    return text
