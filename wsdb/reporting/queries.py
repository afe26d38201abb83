"""The queries behind a report. Each result keeps its SQL, so that a reader can see it and run it again."""

import codecs
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wsdb.store.database import Database, Row
from wsdb.tables import format_table

# The stored tables that a report on some methods or datasets hides behind temporary ones, and their key columns.
NARROWED_BY = {"base_datasets": "name", "base_methods": "name", "base_runs": "method"}
FORMULA_START = r"^(\s*[=+@-]|[\t\r\n])"


@dataclass(frozen=True)
class Result:
    sql: str
    table: pa.Table

    @cached_property
    def rows(self) -> list[Row]:
        return self.table.to_pylist()

    def distinct(self, column: str) -> list[Any]:
        """A column's values, in the order in which they first appear."""
        return list(dict.fromkeys(row[column] for row in self.rows))

    def by(self, *columns: str) -> dict[tuple[Any, ...], Row]:
        return {tuple(row[column] for column in columns): row for row in self.rows}

    def for_spreadsheets(self) -> bytes:
        """CSV in which an apostrophe keeps text from running as a formula. Excel needs the mark to read UTF-8."""
        columns = [
            pc.replace_substring_regex(column, FORMULA_START, r"'\1") if pa.types.is_string(column.type) else column
            for column in self.table.columns
        ]
        return codecs.BOM_UTF8 + format_table(pa.table(columns, self.table.column_names), "csv").encode()


class Queries:
    def __init__(self, db: Database) -> None:
        self.db = db
        # What another connection must run first to see the same methods and datasets as this one.
        self.narrowing = ""
        for table in sorted(
            NARROWED_BY.keys() & set(db.column("select table_name from duckdb_tables where temporary"))
        ):
            key = NARROWED_BY[table]
            kept = db.column(f"select distinct {key} from {table} order by {key}")
            self.narrowing += f"create temp table {table} as from {table} where {key} in {sql_list(kept)};\n"

    def keep(self, view: str) -> None:
        """Compute a costly view once. Later queries, and other views, find this copy under its name."""
        self.db.execute(f"create temp table {view} as from {view}")

    def run(self, sql: str) -> Result:
        sql = dedent(sql).strip()
        return Result(self.narrowing + sql, self.db.table(sql))


def sql_text(text: str) -> str:
    """Text as SQL on one line. A bound parameter would be missing from the SQL that the page shows."""
    return "'" + text.replace("'", "''").replace("\n", "' || chr(10) || '") + "'"


def sql_list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(sql_text, texts))}]"
