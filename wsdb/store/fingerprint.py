"""A hash of all that a warehouse takes from the release that wrote it. Another hash calls for an upgrade."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from wsdb import __version__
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
    return hash_values(__version__, _schema_hash(), versions())


def is_newer(release: str, revision: str | None) -> bool:
    """Whether a file with these marks comes from a later wsdb, whose work an upgrade by this one would undo."""
    theirs, ours = ([int(number) for number in re.findall(r"\d+", each)[:3]] for each in (release, __version__))
    return theirs > ours or not any(
        file.name.startswith(f"r{revision}_") for file in MIGRATIONS_FOLDER.glob("versions/*.py")
    )
