"""The one exception that wsdb raises on purpose, and help in wording it."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

MAX_NAME_LENGTH = 200


class WsdbError(Exception):
    """A refusal. Its message names the cause and the way out, and the warehouse is as it was."""


def unknown(what: str, name: str, known: Iterable[str], way_out: str = "") -> WsdbError:
    """The error for a name that is not among the known ones, with the nearest as a suggestion."""
    by_folded_case = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded_case, n=1, cutoff=0.5)
    suggestion = f"Did you mean '{by_folded_case[nearest[0]]}'?" if nearest else ""
    return WsdbError(" ".join(filter(None, [f"Unknown {what} '{name}'.", suggestion, way_out])))


def check_choice(what: str, value: str, allowed: Collection[str]) -> str:
    """The allowed value that this is, in any letter case."""
    for choice in allowed:
        if choice.casefold() == value.casefold():
            return choice
    raise unknown(what, value, allowed, f"Choose from: {', '.join(allowed)}.")


def check_name(name: str) -> str:
    if not name.strip() or not name.isprintable() or len(name) > MAX_NAME_LENGTH:
        raise WsdbError(f"{name[:40]!r} cannot be a name. Use 1 to {MAX_NAME_LENGTH} printable characters.")
    return name
