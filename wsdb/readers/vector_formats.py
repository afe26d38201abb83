"""Tells a vector file's format from its first bytes, and names what it is when it holds no vectors."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from wsdb.readers.streams import Stream
from wsdb.readers.vector_binary import read_binary
from wsdb.readers.vector_npy import NPY_SIGNATURE, read_npy
from wsdb.readers.vector_rows import Notify, Rows, check_dimensions
from wsdb.readers.vector_text import COORDINATE, NUMBER, read_text

_SAMPLE_ROWS = 32
# A benchmark may give a column to each rater, but has fewer numbers a row than the smallest common model.
_MAX_RATING_COLUMNS = 24

_HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*(?:\n|\Z)")
_SPARSE_ITEM = re.compile(rb"(\d+:|\d[\w-]{0,30}_|bn:\w{1,30}_)-?[\d.]+(e[-+]?\d+)?", re.IGNORECASE)
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_FORMATS = "Give word2vec text or binary, GloVe, fastText, a .npy matrix, UKB .ppv or NASARI."

_OTHER_FILES = {
    rb"\x80[\x02-\x05]|\(dp\d+\n|ccopy_reg\n": (
        "a Python pickle, which wsdb never loads because it can run code. If it is a gensim model that you "
        "trust, load it in gensim and write it out with save_word2vec_format."
    ),
    rb"version https://git-lfs": "a Git LFS pointer, not the file itself. Run `git lfs pull` to fetch it.",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype\s|html[\s>]\s*[^-\d\s]|head>\s*<|\?xml\s)": (
        "a web page, probably an error or sign-in page saved by a failed download. Download the file again."
    ),
    rb"\xff\xfe|\xfe\xff": "UTF-16 text. Convert it to UTF-8, for example with `iconv -f utf-16 -t utf-8`.",
    rb"(?s).{257}ustar(\x0000|  \x00)": "a tar archive. Unpack it and give the vector file inside.",
    rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "a zstd, 7z or RAR archive. Unpack it and give the result.",
    rb"PK\x03\x04|\x1f\x8b": "an archive inside an archive. Unpack the outer one and give the result.",
}


def read_rows(stream: Stream, path: Path, word_list: Path | None, notify: Notify) -> Iterator[Rows]:
    """Every row of the file, whichever its format."""
    if stream.head.startswith(NPY_SIGNATURE):
        return read_npy(stream, path, word_list)
    for signature, description in _OTHER_FILES.items():
        if re.match(signature, stream.head):
            raise stream.error(f"this is {description}")

    start = len(codecs.BOM_UTF8) if stream.head.startswith(codecs.BOM_UTF8) else 0
    header = _HEADER.match(stream.head, start)
    first_line = 1 + stream.read(header.end() if header else start).count(b"\n")
    sample = _Sample(stream, header.end() if header else start, first_line)
    if not header:
        dimensions = sample.dimensions_without_header()
        return read_text(stream, dimensions, first_line, notify)

    count, dimensions = int(header[1]), int(header[2])
    if sample.is_binary():
        check_dimensions(stream, dimensions)
        rows = read_binary(stream, count, dimensions)
    else:
        sample.check_header(dimensions)
        rows = read_text(stream, dimensions, first_line, notify)
    return _check_count(stream, rows, count, notify)


class _Sample:
    """The first rows after any header. They vote, so that one odd token or bad row decides nothing."""

    def __init__(self, stream: Stream, start: int, first_line: int) -> None:
        self._stream = stream
        numbered = enumerate(io.BytesIO(stream.head[start:]), first_line)
        lines = dict(islice(((number, line) for number, line in numbered if line.strip()), _SAMPLE_ROWS))
        self._first_line = min(lines, default=first_line)
        self._bytes = b"".join(lines.values())
        self._rows = [line.split() for line in lines.values()]
        self._widths = [_trailing_numbers(row) for row in self._rows]

    def is_binary(self) -> bool:
        """Float bytes can spell a number now and then, but not row after row."""
        if self._most(width > 0 for width in self._widths) or self._is_sparse():
            return False
        return bool(_CONTROL_CHARACTER.search(self._bytes)) or "\ufffd" in self._bytes.decode(errors="replace")

    def check_header(self, dimensions: int) -> None:
        self._refuse_sparse()
        check_dimensions(self._stream, dimensions)
        # With no numbers at all, or a single row, the text reader can name the fault more exactly.
        if len(self._rows) > 1 and dimensions not in self._widths and self._usual_width():
            raise self._stream.error(
                f"the header says {dimensions} dimensions, but the rows from line {self._first_line} on "
                f"have {self._usual_width()} values. Correct the header, or remove it."
            )

    def dimensions_without_header(self) -> int:
        self._refuse_sparse()
        width = self._usual_width()
        if 0 < width <= _MAX_RATING_COLUMNS and self._most(len(row) > width + 1 for row in self._rows):
            raise self._stream.error(
                "this looks like word pairs with ratings, not vectors. Load it with `wsdb ingest dataset`. "
                "If it does hold vectors, add a first line with their count and dimensions."
            )
        if width < 2:
            raise self._stream.error(
                f"from line {self._first_line} on, the rows are not a word followed by a vector. {_FORMATS} "
                "For word pairs, use `wsdb ingest dataset`."
            )
        if self._most(bool(COORDINATE.fullmatch(row[0])) for row in self._rows):
            raise self._stream.error(
                f"from line {self._first_line} on, the rows have numbers but no words. Start each row with "
                "its word, or save the numbers as .npy and give the words with --words."
            )
        check_dimensions(self._stream, width)
        return width

    def _usual_width(self) -> int:
        """In a tie the smaller width wins, as the larger may count the end of a token like "route 66"."""
        votes = Counter(self._widths)
        return min(votes, key=lambda width: (-votes[width], width), default=0)

    def _is_sparse(self) -> bool:
        return self._most(bool(_SPARSE_ITEM.fullmatch(row[-1])) for row in self._rows)

    def _refuse_sparse(self) -> None:
        if self._is_sparse():
            raise self._stream.error(
                f"line {self._first_line} holds a sparse vector, and sparse vectors are not supported in this "
                "layout. Write each item as index_value, or write every value, zeros included."
            )

    def _most(self, votes: Iterator[bool]) -> bool:
        return 2 * sum(votes) > len(self._rows)


def _trailing_numbers(fields: list[bytes]) -> int:
    """The first field is never counted: it is the token, even if it reads as a number."""
    return len(list(takewhile(NUMBER.fullmatch, reversed(fields[1:]))))


def _check_count(stream: Stream, batches: Iterator[Rows], declared: int, notify: Notify) -> Iterator[Rows]:
    found = 0
    for rows in batches:
        found += len(rows.tokens)
        yield rows
    if found < declared:
        raise stream.error(
            f"the file looks cut short: expected {declared} vectors, found {found}. "
            "Download it again, or correct the count in its header."
        )
    if found > declared:
        notify(f"the header says {declared} vectors, but the file has {found}. All were read.")
