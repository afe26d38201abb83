"""WordNet's files as columns. Their lines are fields between spaces, and counts say how many fields follow."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Ints
from wsdb.errors import WsdbError


class Fields:
    """The fields of all lines at once, addressed by arrays of rows and places within the row."""

    def __init__(self, source: str, content: bytes) -> None:
        self.source = source
        lines = pc.split_pattern(pa.array([content.decode(errors="replace")]), "\n").flatten()
        if content and not content.endswith(b"\n"):
            raise WsdbError(f"{source} ends in the middle of line {len(lines)}. Get a complete copy.")
        # The licence at the top is indented.
        indented = pc.starts_with(lines, " ")
        self.preamble = "\n".join(lines.filter(indented).to_pylist())
        lines = pc.ascii_rtrim_whitespace(lines)
        is_record = pc.and_not(pc.not_equal(lines, ""), indented)
        self._line_numbers = np.flatnonzero(is_record.to_numpy(zero_copy_only=False)) + 1
        self._halves = pc.split_pattern(lines.filter(is_record), " |", max_splits=1)
        split = pc.ascii_split_whitespace(pc.list_element(self._halves, 0))
        self._fields = split.values
        self._starts = split.offsets.to_numpy()
        self.sizes: Ints = np.diff(self._starts)
        self.rows: Ints = np.arange(len(split))

    def glosses(self) -> pa.Array:
        after_bar = pc.binary_join(pc.list_slice(self._halves, 1), "")
        return pc.ascii_trim_whitespace(after_bar)

    def text(self, rows: Ints, places: Ints | int) -> pa.Array:
        missing = places >= self.sizes[rows]
        if missing.any():
            raise self.error(rows[missing.argmax()], "has too few fields")
        return self._fields.take(self._starts[rows] + places)

    def numbers(self, rows: Ints, places: Ints | int, base: int = 10) -> Ints:
        fields = self.text(rows, places)
        valid = pc.match_substring_regex(fields, "^[0-9]{1,9}$" if base == 10 else "^[0-9a-fA-F]{1,4}$")
        if (first := pc.index(valid, False).as_py()) >= 0:
            raise self.error(rows[first], f"has '{fields[first].as_py()[:20]}' where a number belongs")
        if base == 16:
            fields = pc.binary_join_element_wise("0x", fields, "")
        return fields.cast(pa.int64()).to_numpy()

    def counts(self, places: Ints | int, base: int = 10) -> Ints:
        """A number on each line that says how many items follow on it."""
        counts = self.numbers(self.rows, places, base)
        if (too_many := counts > self.sizes).any():
            raise self.error(int(too_many.argmax()), "has too few fields")
        return counts

    def error(self, row: int, problem: str) -> WsdbError:
        return WsdbError(
            f"{self.source}, line {self._line_numbers[row]} {problem}. Get a complete copy of WordNet's database files."
        )
