"""From a word as the user wrote it to the lemmas of one part of speech."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

# WordNet's rules of detachment (morphy(7WN)), as ending and replacement.
ENDINGS = {
    "n": ["s/", "ses/s", "ves/f", "xes/x", "zes/z", "ches/ch", "shes/sh", "men/man", "ies/y"],
    "v": ["s/", "ies/y", "es/e", "es/", "ed/e", "ed/", "ing/e", "ing/"],
    "a": ["er/", "est/", "er/e", "est/e"],
    "r": [],
}


class Match(NamedTuple):
    lemmas: tuple[str, ...] = ()
    rule: str | None = None
    # Whether the survey's own look-up would have found nothing.
    is_fallback: bool = False


class Vocabulary:
    def __init__(self, pos: str, lemmas: Sequence[str], exceptions: Mapping[str, list[str]]) -> None:
        self.lemma_numbers = dict(zip(lemmas, range(len(lemmas)), strict=True))
        self._endings = [rule.split("/") for rule in ENDINGS[pos]]
        self._exceptions = exceptions

    def look_up(self, word: str) -> Match:
        """The survey's three steps; only if they find nothing, underscores, other case and the base form."""
        if lemma := self._three_steps(word):
            return Match((lemma,), "as written" if lemma == word else "capitals")
        spaced = word.replace("_", " ")
        if lemma := self._three_steps(spaced):
            return Match((lemma,), "underscores", True)
        if lemma := self._any_case(spaced.lower()):
            return Match((lemma,), "other case", True)
        if lemmas := self._base_forms(spaced.lower()):
            return Match(lemmas, "base form", True)
        return Match()

    def detached(self, word: str) -> list[str]:
        """What each rule of detachment makes of the word, whether or not that is a lemma."""
        return [word.removesuffix(ending) + new for ending, new in self._endings if word.endswith(ending)]

    def _three_steps(self, word: str) -> str | None:
        for form in (word, word[:1].upper() + word[1:], word.upper()):
            if form in self.lemma_numbers:
                return form
        return None

    def _any_case(self, lower: str) -> str | None:
        return self._three_steps(lower) or self._by_lower_case.get(lower)

    def _base_forms(self, lower: str) -> tuple[str, ...]:
        """Every listed base of an irregular form; else the first rule that gives a lemma, so 'hoped' is no 'hop'."""
        if lower in self._exceptions:
            return tuple(dict.fromkeys(filter(None, map(self._any_case, self._exceptions[lower]))))
        return tuple(filter(None, map(self._any_case, self.detached(lower))))[:1]

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {lemma.lower(): lemma for lemma in self.lemma_numbers if not lemma.islower()}
