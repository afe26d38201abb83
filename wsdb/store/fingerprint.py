"""A hash of all that a warehouse takes from the release that wrote it. Another hash calls for an upgrade."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from wsdb.hashing import hash_values
from wsdb.measures import IC_MODELS, MEASURES

SQL_FOLDER = Path(str(files("wsdb.sql")))
MIGRATIONS_FOLDER = Path(str(files("wsdb.migrations")))


def versions() -> dict[str, str]:
    """The version of each measure and IC model, under its name as an input of a run."""
    return {f"measure:{name}": str(measure.version) for name, measure in MEASURES.items()} | {
        f"ic:{name}": str(model.version) for name, model in IC_MODELS.items()
    }


@cache
def _schema_hash() -> str:
    sources = sorted([*SQL_FOLDER.glob("*/*.sql"), *MIGRATIONS_FOLDER.glob("versions/*.py")], key=lambda f: f.name)
    return hash_values({file.name: file.read_text(encoding="utf-8") for file in sources})


def fingerprint() -> str:
    return hash_values(_schema_hash(), versions())
