"""Opens a table in any accepted format, which is told from the content and never from the name."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers.framing import frame
from wsdb.readers.rows import COMMENT, Rows, flatten, split_rows
from wsdb.readers.sheet import Sheet, check_size, list_lines
from wsdb.readers.streams import open_stream

MAX_BYTES = 2**30
MAX_LINE_BYTES = 2**20

_SAVE_AS = "Save the table as CSV, .xlsx, Parquet or JSON Lines."
_OTHER_FORMATS = {
    rb"\x80[\x02-\x05]": f"a Python pickle, which is never loaded because it can run code. {_SAVE_AS}",
    rb"\xd0\xcf\x11\xe0": f"an old or password-protected Office file. {_SAVE_AS}",
    rb"%PDF-": f"a PDF document. {_SAVE_AS}",
    rb"(?i)\s*<(!doctype|html|\?xml)": "a web page or XML. If you downloaded it, fetch the raw file instead.",
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the real file with 'git lfs pull'.",
}


def read_sheet(path: Path, wanted_names: Sequence[str] = ()) -> Sheet:
    if _is_zip(path):
        return frame(path, _workbook_rows(path), wanted_names)
    data = read_bytes(path)
    if data.startswith(b"PAR1\x15"):
        return _parquet_sheet(path, data)
    lines = text_lines(path, data)
    del data  # each stage frees the one before, which halves the peak memory on a large file
    start = "".join(line for line in lines[:100].to_pylist() if not re.match(COMMENT, line))
    if re.match(r'\s*(\[\s*)?\{\s*"', start):
        return _json_sheet(path, lines.to_pylist())
    rows = split_rows(lines)
    del lines
    return frame(path, rows, wanted_names)


def read_bytes(path: Path) -> bytes:
    """A file's content, unpacked if it is compressed."""
    too_large = WsdbError(f"{path} holds more than {MAX_BYTES:,} bytes, the limit for a table. Split it.")
    with open_stream(path) as stream:
        for magic, what in _OTHER_FORMATS.items():
            if re.match(magic, stream.head):
                raise WsdbError(f"{path} is {what}")
        if path.stat().st_size > MAX_BYTES:
            raise too_large
        content = io.BytesIO()
        for block in stream.blocks():
            content.write(block)
            if content.tell() > MAX_BYTES:
                raise too_large
    return content.getvalue()


def text_lines(path: Path, data: bytes) -> pa.Array:
    from charset_normalizer import from_bytes

    # With no text to sample, the first encoding that fits wins. The library's test for "messy" text is made
    # for prose: on a table it can prefer Windows-1252 to valid UTF-8.
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=0).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise WsdbError(
            f"{path} holds binary data, or text that is not UTF-8, UTF-16 or Windows-1252. Save it as CSV in UTF-8."
        )
    lines = pc.split_pattern(pa.array([text.replace("\r\n", "\n").replace("\r", "\n")]), "\n").values
    too_long = pc.index(pc.greater(pc.binary_length(lines), MAX_LINE_BYTES), True).as_py()
    if too_long >= 0:
        raise WsdbError(
            f"{path}, line {too_long + 1}: longer than the limit of {MAX_LINE_BYTES:,} bytes. "
            "Put one pair on each line."
        )
    return lines


def _as_text(value: object) -> str:
    return "" if value is None else str(value)


def _is_zip(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"
    except OSError:
        return False  # opening it as a stream says what is wrong


def _workbook_rows(path: Path) -> Rows:
    import openpyxl

    try:
        data = path.read_bytes()  # given a path, openpyxl would judge the format by the name
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_BYTES:,} bytes")
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts that are not read
            sheets = {}
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs record a wrong size, which would cut the sheet
                sheets[sheet.title] = [list(map(_as_text, row)) for row in sheet.values]
        title = max(sheets, key=lambda title: sum(map(any, sheets[title])))
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise WsdbError(
            f"{path} is not a readable .xlsx workbook ({error}). If it is a zip archive, unpack it first."
        ) from None
    others = [repr(other) for other, rows in sheets.items() if other != title and any(map(any, rows))]
    notices = [f"Read the longest sheet, {title!r}, and skipped {', '.join(others)}."] if others else []
    rows = sheets[title] or [[]]
    width = max(1, *map(len, rows))
    check_size(path, len(rows), width)
    cells, starts = flatten(pa.array([row + [""] * (width - len(row)) for row in rows]))
    return Rows(cells, starts, f"sheet {title!r}", unit="row", notices=notices)


def _parquet_sheet(path: Path, data: bytes) -> Sheet:
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        check_size(path, file.metadata.num_rows, file.metadata.num_columns)
        table = file.read()
        table.validate(full=True)
        columns = [_column_as_text(column.combine_chunks()) for column in table.columns]
        names = table.column_names
    except (pa.ArrowException, OSError, ValueError) as error:
        raise WsdbError(f"{path} is not a readable Parquet file ({error}). Write it again.") from None
    if not table.num_rows:
        raise WsdbError(f"{path} has no rows. Check that it is the right file.")
    return Sheet(path, "Parquet", names, columns, np.arange(table.num_rows) + 1, [], "row")


def _column_as_text(column: pa.Array) -> pa.Array:
    """Floats become their shortest exact text, so typed columns lose nothing by taking the common path."""
    if pa.types.is_nested(column.type):
        return pa.array(map(_as_text, column.to_pylist()), pa.string())
    return pc.utf8_trim_whitespace(column.cast(pa.string()).fill_null(""))


def _json_sheet(path: Path, lines: list[str]) -> Sheet:
    """JSON Lines, or one JSON list of objects."""
    decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode
    comments = [number for number, line in enumerate(lines, 1) if re.match(COMMENT, line)]
    for number in comments:
        lines[number - 1] = ""
    notices = [f"Skipped {list_lines('line', np.array(comments))} (comment)."] if comments else []
    is_list = next(line for line in lines if line.strip()).lstrip().startswith("[")
    records, number = {}, 1
    try:
        if is_list:
            records = dict(enumerate(decode("\n".join(lines)), 1))
        else:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    records[number] = decode(line)
    except (json.JSONDecodeError, RecursionError) as error:
        number += getattr(error, "lineno", 1) - 1
        raise WsdbError(f"{path}, line {number}: not valid JSON. Write one whole object a line.") from None

    unit = "item" if is_list else "line"
    for number, record in records.items():
        if not isinstance(record, dict):
            raise WsdbError(f"{path}, {unit} {number}: not a JSON object. Write one object for each pair.")
    names = list(dict.fromkeys(name for record in records.values() for name in record))
    check_size(path, len(records), len(names))
    try:
        header = pa.array(names).to_pylist()
        cells = (pa.array([_as_text(record.get(name)) for record in records.values()]) for name in names)
        columns = [pc.utf8_trim_whitespace(column) for column in cells]
    except UnicodeEncodeError as error:
        raise WsdbError(f"{path}: {error.object!a} holds half of a Unicode character. Correct it.") from None
    form = "JSON" if is_list else "JSON Lines"
    return Sheet(path, form, header, columns, np.array(list(records)), notices, unit)
