"""`wsdb export` and `wsdb import`: a folder of Parquet files, with a manifest that vouches for them."""

import hashlib
import json
import shutil
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wsdb import __version__
from wsdb.errors import WsdbError
from wsdb.ingest.outcome import Ingested
from wsdb.progress import progress_bar
from wsdb.store import packs
from wsdb.store.database import Database
from wsdb.store.fingerprint import versions

MANIFEST = "manifest.json"
# For readers without wsdb. Importing needs only the tables.
VIEWS = ("datasets", "dataset_pairs", "suite_datasets", "methods", "pair_scores", "correlations", "rankings")
# Rows of vectors are long, and this many still take little memory.
BATCH_ROWS = 32_768


def export(db: Database, folder: Path, scores_only: bool) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WsdbError(f"{folder} exists and is not an empty folder. Give a new one.")
    queries = {f"{view}.parquet": f"from {view}" for view in VIEWS} | {
        _file(table): f"from {table} where {not scores_only or table in packs.SCORE_TABLES}"
        for table in packs.columns_by_table(db)
    }
    scratch = Path(mkdtemp(prefix=f".{folder.name[:100]}.", suffix=".partial", dir=folder.parent))
    try:
        (scratch / "pack/tables").mkdir(parents=True)
        files = {}
        with progress_bar("Exporting") as progress:
            for done, (name, query) in enumerate(queries.items(), 1):
                files[name] = _write(db.stream(query, BATCH_ROWS), scratch / "pack" / name)
                progress(done, len(queries))
        manifest = json.dumps(_description(db, scores_only) | {"files": files}, indent=1, ensure_ascii=False)
        (scratch / "pack" / MANIFEST).write_text(manifest + "\n", encoding="utf-8")
        (scratch / "pack").replace(folder)
    finally:
        shutil.rmtree(scratch)


def import_pack(db: Database, folder: Path) -> Ingested:
    manifest = _checked_manifest(db, folder)

    def table(name: str) -> pa.RecordBatchReader:
        file = pq.ParquetFile(folder / _file(name))
        return pa.RecordBatchReader.from_batches(file.schema_arrow, file.iter_batches(BATCH_ROWS))

    with db.transaction():
        added = packs.merge(db, table)
    runs, results = (pq.read_metadata(folder / _file(name)).num_rows for name in ("base_runs", "base_results"))
    summary = f"{results:,} results of {runs:,} runs, from wsdb {manifest.get('wsdb')}"
    return Ingested(folder.name, "added" if added else "unchanged", summary)


def _file(table: str) -> str:
    return f"tables/{table}.parquet"


def _write(batches: pa.RecordBatchReader, path: Path) -> dict[str, Any]:
    with pq.ParquetWriter(path, batches.schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch)
    return {"rows": pq.read_metadata(path).num_rows, "sha256": _sha256(path)}


def _description(db: Database, scores_only: bool) -> dict[str, Any]:
    inputs = db.rows(
        """select distinct input, content_hash from run_inputs
        where split_part(input, ':', 1) in ('taxonomy', 'glosses', 'counts', 'model', 'corpus') order by all"""
    )
    return {
        "format": db.value("from alembic_version"),
        "wsdb": __version__,
        "duckdb": db.value("select version()"),
        "exported_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "scores_only": scores_only,
        "datasets": {row["dataset"]: row["content_hash"] for row in db.rows("from datasets order by dataset")},
        "inputs": {row["input"]: row["content_hash"] for row in inputs},
        "methods": {row["method"]: json.loads(row["settings"]) for row in db.rows("from methods order by method")},
        "versions": versions(),
    }


def _checked_manifest(db: Database, folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        hashes = {name: entry["sha256"] for name, entry in manifest["files"].items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise WsdbError(f"{folder} has no readable {MANIFEST}. Give a folder that `wsdb export` wrote.") from error
    if manifest.get("format") != db.value("from alembic_version"):
        raise WsdbError(f"{folder} is in the format of wsdb {manifest.get('wsdb')}. Import it with that release.")
    for name in [*(f"{view}.parquet" for view in VIEWS), *map(_file, packs.columns_by_table(db))]:
        if not (folder / name).is_file() or _sha256(folder / name) != hashes.get(name):
            raise WsdbError(
                f"{folder / name} is missing, or is not the file that the manifest lists. Get the pack again."
            )
    return manifest


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
