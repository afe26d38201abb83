"""The API's commands that only read."""

import os
from pathlib import Path

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.reporting import leaderboard
from wsdb.store.opening import reading
from wsdb.tables import captioned
from wsdb.warehouse.base import Base, FilePath, Names


class Querying(Base):
    def sql(self, query: FilePath, /, **parameters: object) -> pa.Table:
        """Run read-only SQL, or a file of it. A parameter is `$name` in the query; an Arrow table is `name`."""
        text = _query_text(query)
        with reading(self.path) as db:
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


def _query_text(query: FilePath) -> str:
    is_one_word = len(str(query).split()) == 1
    if (
        not isinstance(query, str)
        or os.path.isfile(query)
        or (is_one_word and query.lower().endswith(".sql"))
    ):
        query = Path(query).read_text(encoding="utf-8-sig", errors="replace")
    if not query.strip():
        raise WsdbError("The query is empty. Try: wsdb sql 'select * from correlations'")
    return query
