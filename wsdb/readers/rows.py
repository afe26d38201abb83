"""Rows of text cells, and how delimited text is cut into them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wsdb.readers.cells import filled_width, is_number

Indices = NDArray[np.integer]

SAMPLE_ROWS = 300
_SAMPLE_CHARACTERS = 5_000
COMMENT = r"^(?:#+(?:[^\w]|$)|//|```)"  # "#tag" may be a word, so it is not matched here

# In order of preference: a tab is hardly ever part of a cell, and a space often is.
_SEPARATORS = {
    "\t": "tab-separated",
    ";": "semicolon-separated",
    ",": "comma-separated",
    "|": "separated by '|'",
    "  ": "aligned with blanks",
    " ": "space-separated",
    **{mark: f"separated by {mark!r}" for mark in ["::", ":", "~", "^", "\x1f", "\x01"]},
}
_BLANK_RUNS = {"  ": r"\s*\t\s*| {2,}", " ": r"[ \t]+"}
_BLANKS = " \t\n\xa0\ufeff\u200b\u3000\x0c\x1a"
_CUT = "\0"  # marks the cell boundaries in a line; no text file holds it


@dataclass(frozen=True)
class Rows:
    """Every line of a file, blank ones too, so that row i is line i + 1."""

    cells: pa.Array  # of all rows, end to end
    starts: Indices  # where each row begins in `cells`, and where the last one ends
    form: str
    unit: str = "line"
    ends_mid_line: bool = False
    notices: list[str] = field(default_factory=list)

    @property
    def split_at_spaces(self) -> bool:
        return self.form == _SEPARATORS[" "]

    def row(self, index: int) -> list[str]:
        return self.cells[self.starts[index] : self.starts[index + 1]].to_pylist()

    def column(self, place: int, indices: Indices) -> pa.Array:
        """One cell of each of these rows, null where the row stops short of it."""
        positions = self.starts[indices] + place
        return self.cells.take(pa.array(positions, mask=positions >= self.starts[indices + 1]))

    def filled_counts(self) -> Indices:
        filled = pc.not_equal(self.cells, "").to_numpy(zero_copy_only=False)
        return np.add.reduceat(filled, self.starts[:-1], dtype=np.int32)


def split_rows(lines: pa.Array) -> Rows:
    """Cut lines into cells, at the separator that makes the most regular table of the first ones."""
    head = (lines[index].as_py() for index in np.flatnonzero(pc.binary_length(lines).to_numpy()))
    content = (line[:_SAMPLE_CHARACTERS] for line in head if line.strip() and not re.match(COMMENT, line))
    sample = pa.array(islice(content, SAMPLE_ROWS), pa.string())
    merits = {mark: _regularity(_split(sample, mark).to_pylist()) for mark in _SEPARATORS}
    # A near miss is a few bad rows under the right separator, and those should be refused.
    separator = next(mark for mark, merit in merits.items() if merit >= 0.7 * max(merits.values()))
    cells, starts = flatten(_split(lines, separator))
    return Rows(cells, starts, _SEPARATORS[separator], ends_mid_line=lines[-1].as_py() != "")


def flatten(rows: pa.ListArray) -> tuple[pa.Array, Indices]:
    """The trimmed cells, and where each row starts among them."""
    return pc.utf8_trim(rows.values, _BLANKS), rows.offsets.to_numpy()


def _regularity(rows: Iterable[list[str]]) -> int:
    """How many rows share one shape. Rows with two words and a number count three times."""
    shapes: Counter[tuple[str, int]] = Counter()
    for row in rows:
        cells = [cell.strip() for cell in row[:50]]
        numbers = [place for place, cell in enumerate(cells) if is_number(cell)]
        words = [place for place, cell in enumerate(cells) if re.search(r"[^\W\d]", cell)]
        if numbers and len(words) >= 2:
            shapes["rated", next((place for place in numbers if place > words[1]), 0)] += 3
        elif filled_width(cells) >= 2:
            shapes["unrated", min(filled_width(cells), 4)] += 1
    return max(shapes.values(), default=0)


def _split(lines: pa.Array, separator: str) -> pa.ListArray:
    has_quotes = pc.match_substring(lines, '"')
    if separator in _BLANK_RUNS:
        lines = pc.ascii_trim_whitespace(lines)
    if not pc.any(has_quotes).as_py():
        if separator == " ":
            return pc.ascii_split_whitespace(lines)
        if separator not in _BLANK_RUNS:
            return pc.split_pattern(lines, separator)

    # Quotes around plain cells are simply removed. Only the other lines need a CSV parser.
    mark = re.escape(separator[0]) + (r"\t" if separator in _BLANK_RUNS else "")
    cell = f'(?:"[^"{mark}]*"|[^"{mark}]*)'
    intricate = pc.invert(pc.match_substring_regex(lines, f"^{cell}(?:[{mark}]{cell})*$"))
    if separator in _BLANK_RUNS:
        marked = pc.replace_substring_regex(lines, _BLANK_RUNS[separator], _CUT)
    else:
        marked = pc.replace_substring(lines, separator, _CUT)
    parsed = [_CUT.join(_parse(line, separator)) for line in lines.filter(intricate).to_pylist()]
    marked = pc.replace_with_mask(pc.replace_substring(marked, '"', ""), intricate, pa.array(parsed, pa.string()))
    return pc.split_pattern(marked, _CUT)


def _parse(line: str, separator: str) -> list[str]:
    """One line as CSV. A record never spans lines, or one stray quote would swallow the rows after it."""
    if len(separator) == 1:
        try:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            pass  # the quotes do not pair up as in CSV, so they are part of the text
    cells = re.split(_BLANK_RUNS.get(separator, re.escape(separator)), line)
    return [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells]
