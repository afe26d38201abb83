"""`wsdb compact`. DuckDB reuses the space of deleted rows but never gives it back, so the file is written anew."""

import shutil
from contextlib import closing
from pathlib import Path

from wsdb.outputs import whole_file
from wsdb.store.opening import plain_errors, unguarded, updating


def compact(path: Path) -> None:
    with updating(path):
        pass
    # The old file stays locked until the new one has taken its name.
    with plain_errors(path), closing(unguarded(path, read_only=False)) as db, whole_file(path) as fresh:
        name, quoted = db.value("select current_database()").replace('"', '""'), str(fresh).replace("'", "''")
        # Neither ATTACH nor COPY takes a parameter.
        db.execute(f"checkpoint; attach 'duckdb:{quoted}' as \"{name} compacted\" (storage_version 'v1.0.0')")
        db.execute(f'copy from database "{name}" to "{name} compacted"; detach "{name} compacted"')
        shutil.copymode(path, fresh)
