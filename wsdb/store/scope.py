"""Narrowing one connection to some methods and datasets.

The views find a temporary table before a stored one of the same name. So every statistic, with its weights and
corrections, comes out as if the warehouse held nothing else.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wsdb.errors import WsdbError, unknown
from wsdb.store import datasets
from wsdb.store.database import Database


def narrow(db: Database, methods: Sequence[str], dataset_names: Sequence[str], suite: str | None) -> None:
    names = [dataset.name for dataset in datasets.named(db, dataset_names)]
    if suite is not None:
        members = _members(db, suite)
        if names and not set(names) & set(members):
            raise WsdbError(f"None of those datasets is in the suite '{suite}', which has: {', '.join(members)}.")
        names = [name for name in members if not names or name in names]
    if names:
        _shadow(db, "base_datasets", "name", names)
    if methods:
        _shadow(db, "base_runs", "method", methods)
        _shadow(db, "base_methods", "name", methods)


@contextmanager
def only_methods(db: Database, methods: Sequence[str]) -> Iterator[None]:
    """For a while, on a connection that has not been narrowed."""
    narrow(db, methods, [], None)
    yield
    db.execute("drop table temp.base_runs; drop table temp.base_methods")


def _members(db: Database, suite: str) -> list[str]:
    if suite not in (known := db.column("select suite from suites")):
        raise unknown("suite", suite, known, "`wsdb list suites` shows them.")
    if members := db.column("select dataset from suite_datasets where suite = $suite", suite=suite):
        return members
    raise WsdbError(f"The suite '{suite}' has no rated dataset. `wsdb ingest dataset --kind` adds one to it.")


def _shadow(db: Database, table: str, column: str, kept: Sequence[str]) -> None:
    db.execute(f"create temp table {table} as from {table} where list_contains($kept, {column})", kept=list(kept))
