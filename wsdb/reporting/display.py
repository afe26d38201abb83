"""How the templates write numbers and place them along an axis. Nothing here is a statistic."""

import base64
import math
import re
from collections.abc import Callable, Iterable, Sequence

from markupsafe import Markup, escape

from wsdb.reporting.queries import Result
from wsdb.store.database import Row
from wsdb.tables.cells import SIGNIFICANCE_LEVEL
from wsdb.wording import count_of

ABSENT = "–"
MOST_TICKS = 6
LONG_LIST = 20


def decimals(value: float | None, sign: str = "-") -> str:
    return ABSENT if value is None else f"{value:{sign}z.3f}".replace("+0.000", "0.000").replace("-", "−")


def percent(share: float | None) -> str:
    """Only all is 100%, and only none is 0%."""
    if share is None:
        return ABSENT
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"


def p_value(p: float | None) -> str:
    return ABSENT if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def with_code(text: str) -> Markup:
    """A sentence whose `wsdb ...` commands are set as code."""
    return Markup(re.sub(r"`(wsdb [^`]*)`", r"<code>\1</code>", str(escape(text))))


def breakable(name: str) -> Markup:
    """A long name with places to wrap after its punctuation."""
    return Markup("<wbr>").join(re.split(r"(?<=[_:+,=/])|(?<=[^-_.]{10})(?=\.[a-z])", name))


def setting(value: object) -> str:
    """A value from a method's settings, such as a combination's members with their weights."""
    if isinstance(value, dict):
        return ", ".join(f"{name} ({setting(item)})" for name, item in value.items())
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def csv_address(result: Result) -> str:
    return "data:text/csv;charset=utf-8;base64," + base64.b64encode(result.for_spreadsheets()).decode()


class Axis:
    """A scale from one round number to another that holds all the values."""

    def __init__(self, values: Iterable[float | None]) -> None:
        known = [value for value in values if value is not None] or [0, 1]
        low, high = min(known), max(known)
        step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if (high - low) / step <= MOST_TICKS - 1)
        first = math.floor(low / step)
        self.ticks = [round(count * step, 2) for count in range(first, max(math.ceil(high / step), first + 1) + 1)]

    @classmethod
    def for_best(cls, rows: Sequence[Row], *columns: str) -> "Axis":
        """For rows with the best first. In a long list, a few very poor ones would otherwise take up the scale."""
        best = rows if len(rows) <= LONG_LIST else rows[: len(rows) * 4 // 5]
        return cls(row[column] for row in best for column in columns)

    def place(self, value: float) -> float:
        """From 0 at the first tick to 1 at the last; a value beyond them stays at the edge."""
        return round(min(max((value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 0), 1), 4)


FILTERS: dict[str, Callable[..., object]] = {
    "decimals": decimals,
    "percent": percent,
    "p_value": p_value,
    "is_significant": lambda p: p is not None and p < SIGNIFICANCE_LEVEL,
    "number": lambda value: ABSENT if value is None else f"{value:g}".replace("-", "−"),
    "thousands": "{:,}".format,
    "count_of": count_of,
    "with_code": with_code,
    "breakable": breakable,
    "setting": setting,
    "csv_address": csv_address,
}
