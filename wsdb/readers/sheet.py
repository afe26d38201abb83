"""A file's data rows as columns of text, which remember their lines for the sake of messages."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers.cells import GAPS, NUMBER, quoted
from wsdb.readers.rows import SAMPLE_ROWS, Indices

MAX_COLUMNS = 5_000
MAX_CELLS = 400_000_000
USE_COLUMNS = "Name the columns with --columns WORD1,WORD2,RATING, by header or by number from 1."


@dataclass(frozen=True)
class Sheet:
    path: Path
    form: str  # "tab-separated", "Parquet"
    header: list[str]  # empty if there is none; rows may be wider
    columns: list[pa.Array]  # null where a row stops short, "" for an empty cell
    lines: Indices
    notices: list[str]
    unit: str = "line"
    ends_mid_line: bool = False  # no line break follows the last row, so it may have been cut

    @cached_property
    def names(self) -> list[str]:
        """Each column's header, or ""."""
        return (self.header + [""] * len(self.columns))[: len(self.columns)]

    @cached_property
    def samples(self) -> list[list[str]]:
        """Each column's cells in rows from all over the file, from which its role is judged."""
        rows = np.linspace(0, len(self.lines) - 1, min(len(self.lines), SAMPLE_ROWS)).round().astype(int)
        return [column.take(rows).fill_null("").to_pylist() for column in self.columns]

    def label(self, place: int) -> str:
        return f"{place + 1} ({self.names[place]})" if self.names[place] else str(place + 1)

    def lines_where(self, mask: pa.Array) -> str:
        return list_lines(self.unit, self.lines[pc.indices_nonzero(mask).to_numpy()])

    def refusal(self, problem: str, row: int | None = None) -> WsdbError:
        where = "" if row is None else f", {self.unit} {self.lines[row]}"
        return WsdbError(f"{self.path}{where}: {problem}")

    def refuse_any(self, mask: pa.Array, place: int, problem: str) -> None:
        """Refuse the first row of the mask. In the problem, {cell} stands for its cell in this column."""
        if pc.any(mask).as_py():
            row = pc.index(mask, True).as_py()
            raise self.refusal(problem.replace("{cell}", quoted(self.columns[place][row].as_py() or "")), row)

    def require(self, place: int) -> None:
        problem = f"the row ends before column {self.label(place)}. Complete it, or remove it."
        self.refuse_any(self.columns[place].is_null(), place, problem)

    def is_usual(self, place: int) -> bool:
        """Whether most rows fill a column. A cell in the odd row is a fault in that row, not a column."""
        return 2 * sum(map(bool, self.samples[place])) > len(self.samples[place])

    def is_blank(self, place: int) -> bool:
        return not any(self.samples[place]) and not pc.any(pc.not_equal(self.columns[place], "")).as_py()

    def numbers(self, place: int, what: str, missing: str | None = None) -> pa.Array:
        """A column as finite float64, null at the gaps. Anything else in it is refused."""
        text = self.columns[place]
        gaps = pa.array([*GAPS, (missing or "").lower()])
        text = pc.if_else(pc.is_in(pc.ascii_lower(text), gaps), None, text)
        problem = (
            f"{{cell}} stands where a {what} belongs, in column {self.label(place)}. "
            "Correct it, leave the cell empty, or choose other columns with --columns."
        )
        try:
            values = text.cast(pa.float64())
        except pa.ArrowInvalid:
            self.refuse_any(pc.invert(pc.match_substring_regex(text, f"^{NUMBER}$")), place, problem)
            self._refuse_thousands(text, place)
            values = pc.replace_substring(pc.replace_substring(text, ",", "."), "−", "-").cast(pa.float64())
        self.refuse_any(pc.invert(pc.is_finite(values)), place, problem)
        return values

    def _refuse_thousands(self, text: pa.Array, place: int) -> None:
        if pc.any(pc.match_substring(text, ".")).as_py():
            problem = (
                "{cell} could have a decimal comma or a thousands separator, as other rows have decimal "
                "points. Write the whole column one way."
            )
            self.refuse_any(pc.match_substring_regex(text, r"^-?[1-9][0-9]{0,2},[0-9]{3}$"), place, problem)


def check_size(path: Path, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise WsdbError(
            f"{path} has {rows:,} rows of up to {columns:,} columns. The limits are {MAX_COLUMNS:,} columns "
            f"and {MAX_CELLS:,} cells: split the file, or drop the columns that you do not need."
        )


def list_lines(unit: str, numbers: Indices, most_runs: int = 20) -> str:
    """'line 4', or 'lines 1-3, 9'."""
    breaks = np.flatnonzero(np.diff(numbers) != 1)
    firsts, lasts = numbers[np.r_[0, breaks + 1]][:most_runs], numbers[np.r_[breaks, -1]][:most_runs]
    runs = ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
    rest = int((numbers > lasts[-1]).sum())
    return f"{unit}{'s' * (len(numbers) > 1)} {runs}" + (f" and {rest:,} more" if rest else "")
