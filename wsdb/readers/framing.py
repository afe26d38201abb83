"""Tells a file's data rows from what people put around them: titles, a header, comments and footers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers import headers
from wsdb.readers.cells import filled_width, is_gap, is_number, is_text, mostly_numbers
from wsdb.readers.rows import COMMENT, SAMPLE_ROWS, Indices, Rows
from wsdb.readers.sheet import Sheet, check_size, list_lines

_RULE = r"^[-=_*+:]{3,}$"
# A number, a damaged one, or a spreadsheet's error in its place.
_MEANT_AS_NUMBER = re.compile(r"(?i)[-+−.,]?\d\S*|.*( \d+[.,]\d|[.,]\d\d+)|[-+]?inf(inity)?|#\S+[!?]")
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|count|end)\b|\(?\d+ (rows?|pairs)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Shape:
    """What the usual data row looks like."""

    width: int
    numeric: list[int]
    split_at_spaces: bool

    @classmethod
    def of(cls, sample: list[list[str]], split_at_spaces: bool) -> "_Shape":
        votes: Counter[int] = Counter()
        for row in reversed(sample):  # a tie goes to the later rows, as titles come first
            votes[filled_width(row)] += (filled_width(row) > 1) * (1 + any(map(is_number, row)))
        width = votes.most_common(1)[0][0]
        usual = [row for row in sample if filled_width(row) == width]
        numeric = [place for place in range(width) if mostly_numbers(row[place] for row in usual)]
        return cls(width, numeric, split_at_spaces)

    def is_data(self, row: list[str]) -> bool:
        """Whether a row is meant as data. It may still be malformed, and is then refused, not skipped."""
        if sum(map(bool, row)) < 2 or (self.split_at_spaces and row[0].endswith(":")):
            return False
        if not self.numeric:
            return filled_width(row) == self.width or (len(row) >= self.width and not self.split_at_spaces)
        cells = [row[place] for place in self.numeric if place < len(row)]
        return bool(cells) and (any(map(_MEANT_AS_NUMBER.fullmatch, cells)) or all(map(is_gap, cells)))

    def fits_header(self, row: list[str]) -> bool:
        if self.split_at_spaces:
            return len(row) == self.width
        return sum(map(bool, row)) >= 2 and any(is_text(row[at]) for at in self.numeric if at < len(row))

    def is_remark(self, row: list[str], set_apart: bool) -> bool:
        """Whether a row at the edge of the data is prose or a total, rather than a damaged pair."""
        filled = [cell for cell in row if cell]
        if _SUMMARY.match(" ".join(filled)) and len(filled) - sum(map(is_number, filled)) < 2:
            return True
        if self.is_data(row) and ": " not in filled[0]:
            return False
        if self.split_at_spaces and len(filled) > self.width:
            return not is_number(filled[-1])
        if len(filled) == 1:
            return set_apart or filled[0].count(" ") >= 2 or ": " in filled[0]
        return not self.is_data(row) and bool(re.search(r":( |$)|\S+ \S+ \S+ ", filled[0]))


def frame(path: Path, rows: Rows, wanted_names: Sequence[str]) -> Sheet:
    """The data rows as a sheet. A row that holds all the wanted names is the header."""
    content, comments = _without_comments(rows)
    if not len(content):
        raise WsdbError(f"{path} has no rows of data. Check that it is the right file, and complete.")
    widths = np.diff(rows.starts)
    check_size(path, len(content), int(widths[content].max()))
    _refuse_open_quote(path, rows, content, widths)
    sample = [rows.row(index) for index in content[:SAMPLE_ROWS]]
    shape = _Shape.of(sample, rows.split_at_spaces)
    header_at, start = _find_start(sample, shape, wanted_names)
    titles, body = content[: start if header_at is None else header_at], content[start:]
    body, footers = _without_footers(rows, body, shape)
    if not len(body):
        raise WsdbError(f"{path} has no word pairs. Each row needs two words, and may have a rating.")

    notices = list(rows.notices)
    header = _commented_header(rows, body[0], shape) if header_at is None else sample[header_at]
    if header_at is not None and not (headers.is_header(header) and headers.mentions_words(header)):
        notices.append(f"Took {rows.unit} {content[header_at] + 1} as the header: {', '.join(header)[:80]}.")
    repeats = _repeats(rows, body, header)
    skipped = {"comment": comments, "title": titles, "repeated header": body[repeats], "footer": footers}
    notices += [f"Skipped {list_lines(rows.unit, at + 1)} ({kind})." for kind, at in skipped.items() if len(at)]
    body = body[~repeats]
    if not len(body):
        raise WsdbError(f"{path} has only headers. Check that it is the right file, and complete.")

    width = max(int(widths[body].max()), filled_width(header))
    columns = [rows.column(place, body) for place in range(width)]
    if len(header) == shape.width - 1 and columns[0][:2].to_pylist() == ["1", "2"]:
        header = ["", *header]  # R writes row numbers with no header cell above them
    ends_mid_line = rows.ends_mid_line and body[-1] == len(rows.starts) - 2
    header = header[: filled_width(header)]
    return Sheet(path, rows.form, header, columns, body + 1, notices, rows.unit, bool(ends_mid_line))


def _without_comments(rows: Rows) -> tuple[Indices, Indices]:
    """The rows with content, and those that are comments or ruled lines. Blank rows are in neither."""
    counts = rows.filled_counts()
    filled = np.flatnonzero(counts).astype(np.int32)
    # Few rows start with punctuation, and only those need a closer look.
    suspects = np.flatnonzero(_matches(rows.column(0, filled), r"^([-#%/`=_*+:]|$)"))
    at = filled[suspects]
    first, second, alone = rows.column(0, at), rows.column(1, at), counts[at] == 1
    is_comment = _matches(first, COMMENT) | (alone & _matches(first, f"^[#%]|{_RULE}"))
    is_comment |= _matches(first, f"{_RULE}|^$") & _matches(second, _RULE)
    if not rows.split_at_spaces:
        is_comment &= alone | ~_matches(first, "^#$")  # "#" heads a column of row numbers
    return np.delete(filled, suspects[is_comment]), at[is_comment]


def _refuse_open_quote(path: Path, rows: Rows, content: Indices, widths: Indices) -> None:
    last_cells = rows.cells.take(rows.starts[content] + widths[content] - 1)
    if rows.unit == "line" and len(unclosed := content[_matches(last_cells, '^"[^"]+$')]):
        raise WsdbError(
            f"{path}, line {unclosed[0] + 1}: a quote opens and does not close, so the line is cut short or "
            "a cell holds a line break. Put each row on one line."
        )


def _matches(cells: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(cells, pattern).fill_null(False).to_numpy(zero_copy_only=False)


def _find_start(sample: list[list[str]], shape: _Shape, wanted: Sequence[str]) -> tuple[int | None, int]:
    """The places in the sample of the header, if any, and of the first data row."""
    names = {name.casefold() for name in wanted}

    def is_header(row: list[str]) -> bool:
        if names and names <= {cell.casefold() for cell in row}:
            return True
        aligned = not shape.split_at_spaces or abs(len(row) - shape.width) <= 1 or headers.word_columns(row)
        # A label such as "similarity" recurs down its column, and a header does not.
        recurs = not shape.numeric and any(other != row and other[2:] == row[2:] != [] for other in sample)
        return bool(aligned) and not recurs and headers.is_header(row)

    for place, row in enumerate(sample):
        if is_header(row):
            return place, place + 1
        # A title can pass for a pair, but then the header gives it away.
        is_title = any(headers.mentions_words(below) and is_header(below) for below in sample[place + 1 :][:1])
        if shape.is_data(row) and not is_title:
            break
    else:
        return None, 0
    above = sample[place - 1] if place else []
    if shape.fits_header(above):
        # Words that recur further down make it a pair with a bad rating, which is to be refused.
        words = {cell for row in sample[place:] for cell in row if is_text(cell)} - {"word"}
        return (None, place - 1) if words.intersection(above) else (place - 1, place)
    is_short_pair = len(above) == 2 < shape.width and all(cell.isalpha() for cell in above)
    return None, place - (is_short_pair and not shape.split_at_spaces)


def _without_footers(rows: Rows, body: Indices, shape: _Shape) -> tuple[Indices, Indices]:
    end = len(body)
    while end > max(1, len(body) - SAMPLE_ROWS):
        if not shape.is_remark(rows.row(body[end - 1]), set_apart=body[end - 1] - body[end - 2] > 1):
            break
        end -= 1
    return body[:end], body[end:]


def _commented_header(rows: Rows, first_data_row: int, shape: _Shape) -> list[str]:
    """The header in '# word1,word2,score', as NumPy and gensim write it."""
    row = rows.row(first_data_row - 1) if first_data_row else [""]
    names = [row[0].lstrip("#/ "), *row[1:]] if row[0].lstrip("#/ ") else row[1:]
    return names if len(names) == shape.width and headers.is_header(names) else []


def _repeats(rows: Rows, body: Indices, header: list[str]) -> np.ndarray:
    """Which rows repeat the header, as in files that were joined end to end."""
    same = np.arange(len(body) if header else 0)
    for place, name in enumerate(header):
        same = same[pc.indices_nonzero(pc.equal(rows.column(place, body[same]), name)).to_numpy()]
    repeats = np.zeros(len(body), dtype=bool)
    repeats[same] = True
    return repeats
