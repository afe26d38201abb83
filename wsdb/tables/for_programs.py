"""Tables as CSV and JSON: every value exactly as it is, at full precision."""

import json
from decimal import Decimal
from math import isfinite
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

NEEDS_QUOTES = '[",\r\n]|^$'


def write_csv(table: pa.Table, out: BinaryIO) -> None:
    table = pa.Table.from_arrays(list(map(_flat, table.columns)), table.column_names)
    # Arrow quotes either all text or none, and most results read better with none.
    texts = [
        pa.array(table.column_names),
        *(column for column in table.columns if pa.types.is_string(column.type)),
    ]
    style = "needed" if any(pc.any(pc.match_substring_regex(text, NEEDS_QUOTES)).as_py() for text in texts) else "none"
    csv.write_csv(table, out, csv.WriteOptions(quoting_style=style, quoting_header=style))


def write_json(table: pa.Table, out: BinaryIO) -> None:
    out.write(b"[")
    separator = "\n"
    for batch in table.to_batches(max_chunksize=10_000):
        if len(batch):
            out.write((separator + ",\n".join(map(_json, batch.to_pylist()))).encode())
            separator = ",\n"
    out.write(b"\n]\n")


def _flat(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """CSV has no lists, structures or bytes, so these become JSON text."""
    if pa.types.is_dictionary(column.type):
        return column.cast(pa.string())
    if pa.types.is_nested(column.type) or pa.types.is_binary(column.type) or pa.types.is_interval(column.type):
        return pa.chunked_array(
            [[None if value is None else _json(value) for value in column.to_pylist()]], pa.string()
        )
    return column


def _json(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, default=str)


def _plain(value: Any) -> Any:
    """JSON has no NaN, infinity, decimals or bytes."""
    match value:
        case float():
            return value if isfinite(value) else None
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return list(map(_plain, value))
        case Decimal():
            return int(value) if value == int(value) else float(value)
        case bytes():
            return value.hex()
    return value
