"""Bringing a file up to this release, in one transaction: tables by Alembic, then views, then stale scores."""

import json

import duckdb_sqlalchemy.alembic_impl
from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, NullPool, create_engine, delete, insert, select

from wsdb import __version__
from wsdb.store import runs
from wsdb.store.database import Database
from wsdb.store.definitions import definitions
from wsdb.store.fingerprint import MIGRATIONS_FOLDER, fingerprint, versions
from wsdb.store.tables import metadata

META = metadata.tables["base_meta"]


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS_FOLDER).replace("%", "%%"))
    return config


def upgrade(db: Database) -> None:
    # A cursor is a second connection to the open file, so the lock is never let go.
    cursor = db.connection.cursor()
    engine = create_engine("duckdb://", creator=lambda: duckdb_sqlalchemy.ConnectionWrapper(cursor), poolclass=NullPool)
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "head")
        in_transaction = Database(cursor)
        earlier = connection.scalar(select(META.c.value).where(META.c.name == "definitions"))
        created = _recreate_definitions(in_transaction, json.loads(earlier or "[]"))
        runs.retire_outdated(in_transaction, versions())
        connection.execute(delete(META))
        for name, value in {
            "fingerprint": fingerprint(),
            "release": __version__,
            "definitions": json.dumps(created),
        }.items():
            connection.execute(insert(META).values(name=name, value=value))


def _recreate_definitions(db: Database, earlier: list[str]) -> list[str]:
    """Only wsdb's own views and macros are dropped; those that users added stay."""
    for kind_and_name in reversed(earlier):
        kind, name = kind_and_name.rsplit(" ", 1)
        db.execute(f"drop {kind} if exists {name}")
    created = []
    for definition in definitions():
        created.append(f"{definition.kind} {definition.name}")
        # COMMENT ON takes no parameter.
        comment = definition.comment.replace("'", "''")
        db.execute(f"{definition.statement} comment on {created[-1]} is '{comment}'")
    return created
