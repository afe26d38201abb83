"""What all parts of the API share: the file, and the forms that arguments may take."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from wsdb.errors import WsdbError
from wsdb.scoring.by_function import ScoringFunction
from wsdb.scoring.names import shown_names
from wsdb.store import methods as stored_methods
from wsdb.store.database import Database
from wsdb.store.opening import reading
from wsdb.store.scope import narrow
from wsdb.tables import show_in_notebooks

FilePath = str | os.PathLike[str]
# One name, or several.
Names = str | Iterable[str]
Item = TypeVar("Item", bound=FilePath)


def listed(given: Item | Iterable[Item] | None) -> list[Item]:
    if given is None:
        return []
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def column_list(columns: Names | None) -> list[str] | None:
    """'a,b,3' or a list of its items."""
    items = columns.split(",") if isinstance(columns, str) else columns
    return None if items is None else [str(item).strip() for item in items]


class Base:
    def __init__(self, path: FilePath | None = None) -> None:
        self.path = Path(path or os.environ.get("WSDB_DB") or "wsdb.duckdb").expanduser()
        self._functions: dict[str, ScoringFunction] = {}
        show_in_notebooks()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        """Nothing is left open between calls."""

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    @contextmanager
    def _reading(
        self, methods: Names | None = None, datasets: Names | None = None, suite: str | None = None
    ) -> Iterator[Database]:
        """The warehouse as if it held only the chosen methods and datasets."""
        with reading(self.path) as db:
            chosen = shown_names(listed(methods), stored_methods.stored(db)) if methods else []
            narrow(db, chosen, listed(datasets), suite)
            yield db

    def _check_output(self, out: Path) -> None:
        is_ours = out.resolve() in (self.path.resolve(), Path(f"{self.path}.wal").resolve())
        if is_ours or (out.exists() and self.path.exists() and out.samefile(self.path)):
            raise WsdbError(f"{out} is the warehouse itself. Give another --out.")
        if not out.parent.is_dir():
            raise WsdbError(f"The folder of {out} does not exist. Create it, or give another --out.")
