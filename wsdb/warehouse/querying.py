"""The API's commands that only read."""

import os
import re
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
    # Unlike Path.is_file, os.path.isfile takes a query that is too long for a file's name.
    is_file = not isinstance(query, str) or os.path.isfile(query) or re.fullmatch(r"\S+\.sql", query)  # noqa: PTH113
    text = Path(query).read_text(encoding="utf-8-sig", errors="replace") if is_file else str(query)
    if not text.strip():
        raise WsdbError("The query is empty. Try: wsdb sql 'select * from correlations'")
    return text
