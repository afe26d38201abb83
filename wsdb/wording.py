"""Numbers and lists as they read in a sentence."""

from collections.abc import Sequence


def count_of(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def in_words(names: Sequence[str], most: int = 8) -> str:
    """'a, b and c', or 'a, b and 7 more'."""
    shown = list(names) if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
