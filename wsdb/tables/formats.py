"""Choosing a table's format by name."""

import html
import io
import sys
import textwrap
from typing import BinaryIO

import pyarrow as pa

from wsdb.errors import check_choice
from wsdb.tables.captions import is_captioned, note_of, parts
from wsdb.tables.for_people import as_html, as_latex, as_markdown, as_text
from wsdb.tables.for_programs import write_csv, write_json

FOR_PEOPLE = {"table": as_text, "markdown": as_markdown, "latex": as_latex}
FOR_PROGRAMS = {"csv": write_csv, "json": write_json}
FORMATS = (*FOR_PEOPLE, *FOR_PROGRAMS)
NOTEBOOK_ROWS = 200


def write_table(table: pa.Table, style: str, out: BinaryIO) -> None:
    style = check_choice("format", style, FORMATS)
    if style in FOR_PROGRAMS:
        FOR_PROGRAMS[style](table, out)
        return
    blocks = [FOR_PEOPLE[style](part, caption) for part, caption in parts(table)]
    if note := note_of(table):
        lines = "\n".join(textwrap.fill(paragraph, 110, break_on_hyphens=False) for paragraph in note.splitlines())
        blocks.append(textwrap.indent(lines, {"latex": "% ", "markdown": "    "}.get(style, "")))
    out.write(("\n\n".join(blocks) + "\n").encode())


def format_table(table: pa.Table, style: str = "table") -> str:
    """A result as text: 'table', 'csv', 'json', 'markdown' or 'latex'."""
    out = io.BytesIO()
    write_table(table, style, out)
    return out.getvalue().decode()


def show_in_notebooks() -> None:
    """Have IPython draw wsdb's results as HTML tables. Other Arrow tables look as they did."""
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        shell.display_formatter.formatters["text/html"].for_type(pa.Table, notebook_html)


def notebook_html(table: pa.Table) -> str | None:
    if not is_captioned(table):
        return None
    cut = f"The first {NOTEBOOK_ROWS} of {len(table):,} rows. " * (len(table) > NOTEBOOK_ROWS)
    tables = "".join(as_html(part, caption) for part, caption in parts(table.slice(0, NOTEBOOK_ROWS)))
    return f"{tables}<p>{cut}{html.escape(note_of(table))}</p>"
