"""What reproducing a paper gives."""

from dataclasses import dataclass
from importlib.resources import files

import pyarrow as pa

from wsdb.tables import format_table
from wsdb.tables.formats import notebook_html


@dataclass(frozen=True, repr=False)
class Reproduction:
    # A row for each published figure, with ours beside it.
    values: pa.Table
    # The same as the paper lays it out, and then what follows from it.
    sections: list[pa.Table]

    def __repr__(self) -> str:
        return "\n".join(map(format_table, self.sections))

    def _repr_html_(self) -> str:
        return "".join(notebook_html(section) or "" for section in self.sections)


def published_lines(name: str) -> list[list[str]]:
    """The tab-separated lines of a file of published figures in this package."""
    lines = files("wsdb.papers").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
