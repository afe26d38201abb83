"""Score, rank and test word-similarity methods in one DuckDB file. Start with `wsdb.Warehouse`."""

from typing import TYPE_CHECKING

from wsdb.errors import WsdbError

if TYPE_CHECKING:
    from wsdb.tables import format_table
    from wsdb.warehouse import Warehouse

__all__ = ["Warehouse", "WsdbError", "format_table"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # Imported on first use, so that `wsdb --help` does not wait for DuckDB and Arrow.
    if name == "Warehouse":
        from wsdb.warehouse import Warehouse

        return Warehouse
    if name == "format_table":
        from wsdb.tables import format_table

        return format_table
    raise AttributeError(f"module 'wsdb' has no attribute '{name}'")
