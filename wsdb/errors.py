"""The one exception that wsdb raises on purpose, and help in wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class WsdbError(Exception):
    """A refusal. Its message names the cause and the way out, and the warehouse is as it was."""


def unknown(what: str, name: str, known: Iterable[str], way_out: str = "") -> WsdbError:
    """The error for a name that is not among the known ones, with the nearest as a suggestion."""
    by_folded_case = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded_case, n=1, cutoff=0.5)
    suggestion = f"Did you mean '{by_folded_case[nearest[0]]}'?" if nearest else ""
    return WsdbError(" ".join(filter(None, [f"Unknown {what} '{name}'.", suggestion, way_out])))
