"""Opening the warehouse file: locks, foreign files, upgrades, and DuckDB's errors in plain words."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from wsdb.errors import WsdbError
from wsdb.progress import log
from wsdb.store.database import Database
from wsdb.store.fingerprint import fingerprint, is_newer

LOCK_PATIENCE_SECONDS = 3
CONFIG: dict[str, Any] = {
    # The oldest format, so that every DuckDB client from 1.0 on opens the file.
    "storage_compatibility_version": "v1.0.0",
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
}
# Without a limit DuckDB keeps all of a large model in memory as it writes or scans it.
WRITER_CONFIG = CONFIG | {"memory_limit": "768MB"}


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    if not path.exists():
        raise _missing(path)
    with plain_errors(path):
        db, found = _connect(path, read_only=True)
        if found != fingerprint():
            db.close()
            if found is None:
                raise _missing(path)
            with writing(path):
                log.info(f"Upgraded {path} for this release of wsdb.")
            db, _ = _connect(path, read_only=True)
        with closing(db):
            yield db


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """Creates the warehouse if need be, and removes it again if the first work on it fails."""
    if not path.parent.is_dir():
        raise WsdbError(f"The folder of {path} does not exist. Create it, or give another --db PATH.")
    is_new = not path.exists()
    with plain_errors(path):
        db, found = _connect(path, read_only=False)
        # DuckDB never removes what a killed process spilled; only the lock's holder may.
        shutil.rmtree(f"{path}.tmp", ignore_errors=True)
        try:
            with closing(db):
                if found != fingerprint():
                    # SQLAlchemy and Alembic take longer to import than most commands take to run.
                    from wsdb.store.upgrade import upgrade

                    upgrade(db)
                yield db
        except BaseException:
            if is_new and found is None and not db.has_committed:
                path.unlink()
                Path(f"{path}.wal").unlink(missing_ok=True)
            raise


def updating(path: Path) -> AbstractContextManager[Database]:
    """For a change that makes no sense in a new warehouse."""
    if not path.exists():
        raise _missing(path)
    return writing(path)


def _missing(path: Path) -> WsdbError:
    return WsdbError(f"There is no warehouse at {path}. Run `wsdb demo` or `wsdb ingest`, or give --db PATH.")


def unguarded(path: Path, read_only: bool) -> Database:
    """The open file, whatever it holds, on a connection that may touch other files."""
    deadline = time.monotonic() + LOCK_PATIENCE_SECONDS
    while True:
        try:
            # Without the prefix, DuckDB opens a CSV or Parquet path as a database in memory.
            address = f"duckdb:{path.absolute()}"
            return Database(duckdb.connect(address, read_only, CONFIG if read_only else WRITER_CONFIG))
        except duckdb.IOException as error:
            if "Could not set lock" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def _connect(path: Path, read_only: bool) -> tuple[Database, str | None]:
    """The open file and its fingerprint, which a file without tables lacks."""
    db = unguarded(path, read_only)
    try:
        # Even a read-only connection could otherwise copy rows over any file. This cannot be undone.
        db.execute("set enable_external_access = false")
        return db, _stored_fingerprint(db, path)
    except BaseException:
        db.close()
        raise


def _stored_fingerprint(db: Database, path: Path) -> str | None:
    tables = db.column(
        "select table_name from duckdb_tables() union all select view_name from duckdb_views() where not internal"
    )
    if not tables:
        return None
    if not {"base_meta", "alembic_version"} <= set(tables):
        raise WsdbError(f"{path} is a DuckDB file, but not a wsdb warehouse. Give another --db PATH.")
    meta = {
        row["name"]: row["value"]
        for row in db.rows("from base_meta union all select 'revision', * from alembic_version")
    }
    if is_newer(meta.get("release", "0"), meta.get("revision")):
        raise WsdbError(f"{path} was written by a newer release of wsdb. Upgrade wsdb to open it.")
    return meta.get("fingerprint", "")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise WsdbError(_explain(path, str(error))) from error


def _explain(path: Path, error: str) -> str:
    if holder := re.search(r"Conflicting lock is held in (.*?\(PID \d+\))", error):
        return f"{path} is in use by {holder[1]}. Try again when that process has closed it."
    if "with a different configuration" in error:
        return f"{path} is open elsewhere in this program. Close that connection first."
    if "not a valid DuckDB database file" in error:
        return f"{path} is not a wsdb warehouse. Give another --db PATH."
    if "Is a directory" in error:
        return f"{path} is a folder. Give --db a file name, such as {path / 'wsdb.duckdb'}."
    if "Corrupt database file" in error or "Could not read enough bytes" in error:
        return f"{path} is damaged or cut short. Restore it from a copy, or load the data again. DuckDB says: {error}"
    if "No space left" in error or "Disk quota exceeded" in error or "File too large" in error:
        return f"The disk has no room for {path}. Earlier data is intact: free some space and run this again."
    if "read-only mode" in error or "disabled by configuration" in error or "has been disabled" in error:
        return f"`wsdb sql` only reads the warehouse, and touches no other file. DuckDB says: {error}"
    return error
