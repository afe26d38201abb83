"""What the text of one cell means: a number, a gap, a part of speech or a word."""

import re
from collections.abc import Iterable, Sequence

NUMBER = r"[-+−]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"

# These mean "no value" only where a number or a tag belongs. In a word column they are words.
GAPS = ("", "na", "n/a", "#n/a", "n.a.", "<na>", "nan", "null", "none", "\\n", "-", "--", "–", "—", "?", ".")

PARTS_OF_SPEECH = {
    **dict.fromkeys(["n", "nn", "noun", "nouns"], "n"),
    **dict.fromkeys(["v", "vb", "verb", "verbs"], "v"),
    **dict.fromkeys(["a", "j", "jj", "adj", "adjective", "adjectives"], "a"),
    **dict.fromkeys(["r", "rb", "adv", "adverb", "adverbs"], "r"),
}
TAGGED_WORD = rf"(?i)^(?P<word>.+)[-_./#|:](?P<tag>{'|'.join(PARTS_OF_SPEECH)})$"

_NUMBER = re.compile(NUMBER)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_gap(cell: str) -> bool:
    return cell.lower() in GAPS


def is_text(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def to_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether a column is one of numbers. A few bad cells must not hide that: they are refused later."""
    numeric = [is_number(cell) for cell in cells if not is_gap(cell)]
    return any(numeric) and 2 * sum(numeric) >= len(numeric)


def filled_width(row: Sequence[str]) -> int:
    """A row's width without the empty cells that spreadsheets pad it with."""
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)


def quoted(cell: str) -> str:
    """A cell as a message shows it."""
    return repr(cell if len(cell) <= 40 else cell[:40] + "…")
