"""Text rows of a token and its numbers, as word2vec, GloVe and fastText write them."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers.streams import Stream
from wsdb.readers.vector_rows import Notify, Rows, as_float32, quote

NUMBER = re.compile(rb"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf(inity)?)", re.IGNORECASE)
# A number that no phrase would hold: it is signed, or more precise than those of "route 66" and "web 2.0".
COORDINATE = re.compile(rb"(-\d+(\.\d*)?|[-+]?\d*\.\d\d+)(e[-+]?\d+)?|\d(\.\d)?e[-+]\d+", re.IGNORECASE)
# So many values with equally many decimals are no accident: the writer used a fixed format.
_FIXED_FORMAT_EVIDENCE = 7


def read_text(stream: Stream, dimensions: int, first_line: int, notify: Notify) -> Iterator[Rows]:
    """The rows from `first_line` on; the stream stands at its start."""
    parser = _RowParser(stream, dimensions, notify)
    for number, lines in stream.lines(first_line):
        if not lines[-1].endswith(b"\n"):
            parser.check_unfinished(number, lines[-1])
        rows = parser.parse(number, lines)
        if rows.tokens:
            yield rows


class _RowParser:
    """Cuts the tokens off in Python, where odd ones are easy to handle, and leaves the numbers to Arrow."""

    def __init__(self, stream: Stream, dimensions: int, notify: Notify) -> None:
        self._stream = stream
        self._dimensions = dimensions
        self._notify = notify
        self._met_doubtful_token = False

    def parse(self, first_number: int, lines: list[bytes]) -> Rows:
        numbered = enumerate(lines, first_number)
        rows = [(number, row) for number, line in numbered if (row := line.rstrip().replace(b"\t", b" "))]
        tokens, numbers = [], []
        for _, row in rows:
            token, _space, values = row.partition(b" ")
            tokens.append(token)
            numbers.append(values)
        fields = _split(numbers)
        irregular = np.flatnonzero(np.diff(fields.offsets) != self._dimensions).tolist()
        for index in irregular:
            tokens[index], numbers[index] = self._split_irregular(*rows[index])
        if irregular:
            fields = _split(numbers)
        try:
            # Rounding twice, through a double, gives the same bits as gensim and NumPy.
            doubles = fields.values.cast(pa.float64()).to_numpy()
        except pa.ArrowInvalid as error:
            raise self._find_bad_value(first_number, lines) from error
        return Rows(tokens, as_float32(doubles).reshape(-1, self._dimensions))

    def check_unfinished(self, number: int, line: bytes) -> None:
        """A last line with no line end may have been cut, even inside its last number."""
        if line.isspace():
            return
        values = line.split()[1:]
        decimals = [len(value.partition(b".")[2]) for value in values[-self._dimensions :]]
        fixed_format = len(decimals) > _FIXED_FORMAT_EVIDENCE and len(set(decimals[:-1])) == 1
        if len(values) < self._dimensions or (fixed_format and decimals[-1] < decimals[0]):
            raise self._stream.error(
                f"the file is cut short: it ends inside line {number} ({quote(line.split()[0])}). Download it again."
            )
        if not fixed_format and not line[-1:].isspace():
            self._notify(f"line {number}, the last, has no line end. Check that the file is complete.")

    def _split_irregular(self, number: int, row: bytes) -> tuple[bytes, bytes]:
        """A row with spaces in its token, extra spaces between its values, or the wrong number of values."""
        fields = row.rsplit(maxsplit=self._dimensions)
        if len(fields) == self._dimensions and row.startswith(b" "):
            return b"", b" ".join(fields)
        token, *values = fields
        later_words = token.split()[1:]
        if len(values) < self._dimensions or any(map(COORDINATE.fullmatch, later_words)):
            raise self._wrong_length(number, row)
        if later_words and NUMBER.fullmatch(later_words[-1]) and not self._met_doubtful_token:
            self._met_doubtful_token = True
            self._notify(
                f"took {quote(token)} on line {number} for a word that ends in a number, "
                "not for a row with a value too many, and likewise any later row of that kind."
            )
        return token, b" ".join(values)

    def _wrong_length(self, number: int, row: bytes) -> WsdbError:
        token, *values = row.split()
        return self._stream.error(
            f"line {number} ({quote(token)}) has {len(values)} values, expected {self._dimensions}. "
            "Correct or remove the line, or download the file again."
        )

    def _find_bad_value(self, first_number: int, lines: list[bytes]) -> WsdbError:
        for number, line in enumerate(lines, first_number):
            fields = line.split()
            if 0 < len(fields) <= self._dimensions and not line[:1].isspace():
                return self._wrong_length(number, line)
            for value in fields[-self._dimensions :]:
                if not NUMBER.fullmatch(value):
                    return self._stream.error(
                        f"line {number} should end in {self._dimensions} numbers, but has {quote(value)} "
                        "among them. Correct or remove the line, or download the file again."
                    )
        return self._stream.error(
            f"lines {first_number} to {first_number + len(lines) - 1} have a stray control character "
            "among their numbers. Remove it, or download the file again."
        )


def _split(rows: list[bytes]) -> pa.ListArray:
    return pc.split_pattern(pa.array(rows, pa.binary()), " ")
