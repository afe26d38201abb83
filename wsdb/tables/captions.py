"""Captions and notes on Arrow tables."""

import json
from collections.abc import Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc

KEY = b"wsdb"


def captioned(
    table: pa.Table, caption: str | Mapping[str, str] = "", by: str | None = None, note: str = ""
) -> pa.Table:
    """With `by`, people get a table for each value of that column, and `caption` has one for each."""
    return table.replace_schema_metadata({KEY: json.dumps({"caption": caption, "by": by, "note": note})})


def is_captioned(table: pa.Table) -> bool:
    return KEY in (table.schema.metadata or {})


def note_of(table: pa.Table) -> str:
    return json.loads(table.schema.metadata[KEY])["note"] if is_captioned(table) else ""


def parts(table: pa.Table) -> Iterator[tuple[pa.Table, str]]:
    """The tables that people get, each with its caption."""
    described = json.loads((table if is_captioned(table) else captioned(table)).schema.metadata[KEY])
    by, caption = described["by"], described["caption"]
    if by not in table.column_names or not len(table):
        yield table, "" if by else caption
        return
    for value in table[by].unique().to_pylist():
        yield table.filter(pc.equal(table[by], value)).drop_columns(by), caption[value]
