"""Rows of `dimension_weight` items: UKB's .ppv files, and NASARI's vectors with their file of word senses."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wsdb.readers.model_parts import SenseBatch, SparseBatch
from wsdb.readers.streams import MB, Stream, open_stream
from wsdb.readers.vector_rows import Notify, quote
from wsdb.readers.vector_text import NUMBER
from wsdb.wording import count_of

# A row may give a weight to every concept of a knowledge base.
MAX_LINE_BYTES = 32 * MB

_SAMPLE_ROWS = 32
_ITEM = re.compile(rb"[^ \t_]+_(?:%b)" % NUMBER.pattern, re.IGNORECASE)
_ITEMS = f"(?i)^{_ITEM.pattern.decode()}( {_ITEM.pattern.decode()})*$"
_COUNTS = re.compile(rb"\d+[ \t]+\d+")


def sparse_layout(head: bytes) -> str | None:
    """'ppv', 'nasari' or None, by a vote of the first rows. Only their starts count, as the last may be cut off."""
    rows = [row for line in head.split(b"\n", _SAMPLE_ROWS)[:-1] or [head] if (row := line.rstrip())]
    votes = [_layout_of(row) for row in rows if not _COUNTS.fullmatch(row)]
    # A row with no items is valid in both layouts, and so votes for neither.
    if 2 * sum(vote is None for vote in votes) >= sum(vote != "" for vote in votes):
        return None
    return "nasari" if votes.count("nasari") >= votes.count("ppv") else "ppv"


def _layout_of(row: bytes) -> str | None:
    fields, cells = row.split(maxsplit=4)[1:4], row.split(b"\t", 12)[1:12]
    if cells and not _ITEM.fullmatch(cells[0].split(b" ")[0]) and any(map(_ITEM.fullmatch, cells[1:])):
        return "nasari"
    if fields and all(map(_ITEM.fullmatch, fields)):
        return "ppv"
    return "" if not fields or (len(cells) == 1 and row.startswith(b"bn:")) else None


def read_ppv(stream: Stream, first: int | None, notify: Notify) -> Iterator[SparseBatch]:
    kept, bare = 0, []
    for rows in _numbered_rows(stream, notify):
        if not kept and _COUNTS.fullmatch(rows[0][1].encode()):
            del rows[0]
        fields = [(number, *row.replace("\t", " ").strip(" ").partition(" ")) for number, row in rows]
        bare += [number for number, _, _, items in fields if not items]
        filled = list(islice((row for row in fields if row[3]), first and first - kept))
        if not filled:
            continue
        numbers, words, _, items = zip(*filled, strict=True)
        texts = pa.array([re.sub(" +", " ", text).lstrip(" ") if "  " in f" {text}" else text for text in items])
        if (bad := pc.index(pc.match_substring_regex(texts, _ITEMS), False).as_py()) >= 0:
            cells = texts[bad].as_py().encode().split(b" ")
            raise stream.error(
                f"line {numbers[bad]} has {quote(next(cell for cell in cells if not _ITEM.fullmatch(cell)))} where "
                "an item such as 02121620-n_0.25 belongs. Correct or remove the line, or download the file again."
            )
        yield SparseBatch(pa.array(words), texts)
        if (kept := kept + len(words)) == first:
            break
    if not kept:
        raise stream.error("there is no usable vector. Check that this is the right file.")
    if bare:
        notify(f"left out {count_of(len(bare), 'row')} with a word and no items (first: line {bare[0]}).")


def read_nasari(stream: Stream, notify: Notify) -> Iterator[SparseBatch]:
    for rows in _numbered_rows(stream, notify):
        senses, items = [], []
        for number, row in rows:
            sense, tab, rest = row.partition("\t")
            if not (sense and tab):
                raise stream.error(
                    f"line {number} is not a sense, a title and items with tabs between them. "
                    "Correct or remove the line, or download the file again."
                )
            senses.append(sense)
            items.append(rest.partition("\t")[2])
        yield SparseBatch(pa.array(senses), pa.array(items))


def read_senses(path: Path, notify: Notify) -> Iterator[SenseBatch]:
    """The lines of a word, a tab and a sense."""
    with open_stream(path) as stream:
        found, skipped, first_skipped = 0, 0, 0
        for rows in _numbered_rows(stream, lambda notice: notify(f"{path}: {notice}")):
            pairs = []
            for number, row in rows:
                if len(cells := row.rstrip("\t").split("\t")) == 2 and cells[0]:
                    pairs.append(cells)
                else:
                    skipped, first_skipped = skipped + 1, first_skipped or number
            if pairs:
                yield SenseBatch(*map(pa.array, zip(*pairs, strict=True)))
            found += len(pairs)
        if not found:
            raise stream.error("no line is a word, a tab and a sense. Give NASARI's file of senses with --senses.")
        if skipped:
            notify(
                f"{path}: skipped {count_of(skipped, 'line')} that are not a word, a tab and a sense "
                f"(first: line {first_skipped})."
            )


def _numbered_rows(stream: Stream, notify: Notify) -> Iterator[list[tuple[int, str]]]:
    """Runs of the lines that are not blank, without their ends."""
    if stream.head.startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
    for first_number, lines in stream.lines(limit=MAX_LINE_BYTES):
        if not lines[-1].endswith(b"\n") and not lines[-1].isspace():
            notify(f"line {first_number}, the last, has no line end. Check that the file is complete.")
        rows = []
        for number, line in enumerate(lines, first_number):
            try:
                row = line.rstrip(b" \r\n").decode()
            except UnicodeDecodeError as error:
                raise stream.error(
                    f"line {number} is not valid UTF-8. Convert the file, or remove the line."
                ) from error
            if "\r" in row:
                raise stream.error(f"line {number} holds a carriage return. Save the file with LF or CRLF line ends.")
            if not line.isspace():
                rows.append((number, row))
        if rows:
            yield rows
