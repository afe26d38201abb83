"""A table's values as people read them, with the best correlations and their ties marked."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import pyarrow as pa

CORRELATION = re.compile(r"(?:mean_)?(pearson|spearman|harmonic)(_a|_b)?")
SIGNIFICANCE_LEVEL = 0.05


@dataclass(frozen=True)
class Cell:
    text: str
    is_best: bool = False
    is_tied: bool = False


@dataclass(frozen=True)
class Column:
    name: str
    is_numeric: bool
    cells: list[Cell]


def columns_of(table: pa.Table, decimals: int) -> list[Column]:
    values = [column.to_pylist() for column in table.columns]
    by_name = dict(zip(table.column_names, values, strict=True))
    columns = []
    for field, own in zip(table.schema, values, strict=True):
        is_numeric = (
            pa.types.is_integer(field.type) or pa.types.is_floating(field.type) or pa.types.is_decimal(field.type)
        )
        marks = _marks(field.name, by_name) if pa.types.is_floating(field.type) else None
        cells = [Cell(text_of(value, decimals), *(marks[row] if marks else ())) for row, value in enumerate(own)]
        columns.append(Column(field.name, is_numeric, cells))
    return columns


def text_of(value: object, decimals: int) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.{decimals}f}" if value == 0 or 1e-3 <= abs(value) < 1e9 else f"{value:.1e}"
    text = f"{value:f}" if isinstance(value, Decimal) else str(value)
    # A control character in a user's word must not reach the terminal, or break a row.
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _marks(name: str, columns: dict[str, list[Any]]) -> list[tuple[bool, bool]] | None:
    """For each row of a column of correlations: whether it is the best, and whether a test ties it with the best."""
    if not (match := CORRELATION.fullmatch(name)):
        return None
    metric, side = match.groups()
    own = columns[name]
    nothing: list[Any] = [None] * len(own)
    if side:
        best = columns.get(f"{metric}_{'b' if side == '_a' else 'a'}", nothing)
        p_values = columns.get(f"p_{metric}_holm") or columns.get("p_holm", nothing)
        tied = [isinstance(p, float) and p >= SIGNIFICANCE_LEVEL for p in p_values]
    else:
        # Figures compete only within one dataset or suite.
        groups = list(map(str, columns.get("dataset") or columns.get("suite", nothing)))
        highest: dict[str, float] = {}
        for group, value in zip(groups, own, strict=True):
            if value is not None:
                highest[group] = max(highest.get(group, value), value)
        best = [highest.get(group) for group in groups]
        tied = columns.get("tied_with_leader", nothing) if metric == "spearman" else nothing
    is_best = [
        isinstance(value, float) and isinstance(rival, float) and value >= rival - 1e-12
        for value, rival in zip(own, best, strict=True)
    ]
    return [(wins, bool(ties) and not wins) for wins, ties in zip(is_best, tied, strict=True)]
