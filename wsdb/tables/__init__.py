"""Results as text. A result is an Arrow table; its captions travel in the table's metadata."""

from wsdb.tables.captions import captioned
from wsdb.tables.formats import FORMATS, format_table, show_in_notebooks, write_table

__all__ = ["FORMATS", "captioned", "format_table", "show_in_notebooks", "write_table"]
