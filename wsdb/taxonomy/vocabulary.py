"""From a word as the user wrote it to its senses in one part of speech."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

# WordNet's rules of detachment (morphy(7WN)), as ending and replacement.
ENDINGS = {
    "n": ["s/", "ses/s", "ves/f", "xes/x", "zes/z", "ches/ch", "shes/sh", "men/man", "ies/y"],
    "v": ["s/", "ies/y", "es/e", "es/", "ed/e", "ed/", "ing/e", "ing/"],
    "a": ["er/", "est/", "er/e", "est/e"],
    "r": [],
}
SENSE_NAME = re.compile(r"(.+)\.([nvars])\.([0-9]{1,4})")
OFFSET = re.compile(r"([nvars])?([0-9]{4,8})(?:-?([nvars]))?")
DIGIT = re.compile("[0-9]")
SET_SEPARATOR = re.compile(r"\s*[|;,]\s*")


class Match(NamedTuple):
    forms: tuple[str, ...] = ()
    rule: str | None = None
    # Each sense's concept and tag count, commonest first.
    senses: tuple[tuple[int, int], ...] = ()
    # Whether the survey's own look-up would have found nothing.
    is_fallback: bool = False

    @property
    def is_word(self) -> bool:
        return self.rule not in ("concept", "set")


UNKNOWN = Match()


class Vocabulary:
    """`senses` has lemma, sense_no, concept_no and tag_count; `ids` is of the concepts from `first` on.

    `exceptions` has the lines of bases of each irregular form. Only English words are stripped of endings.
    """

    def __init__(
        self,
        pos: str,
        senses: pa.Table,
        exceptions: Mapping[str, list[list[str]]],
        ids: pa.ChunkedArray,
        first: int,
        is_english: bool,
    ) -> None:
        by_lemma = senses["lemma"].combine_chunks().dictionary_encode()
        senses = senses.append_column("lemma_no", by_lemma.indices)
        senses = senses.sort_by([("lemma_no", "ascending"), ("sense_no", "ascending"), ("concept_no", "ascending")])
        self._lemma_numbers = dict(zip(by_lemma.dictionary.to_pylist(), range(len(by_lemma.dictionary)), strict=True))
        run_ends = pc.run_end_encode(senses["lemma_no"].combine_chunks()).run_ends
        self._starts = [0, *run_ends.to_numpy().tolist()]
        self._concepts, self._counts, self._sense_numbers = (
            senses[name].to_numpy().tolist() for name in ("concept_no", "tag_count", "sense_no")
        )
        self._pos, self._exceptions, self._ids, self._first = pos, exceptions, ids, first
        self._endings = [rule.split("/") for rule in ENDINGS[pos] if is_english]
        self._any_ending = tuple(ending for ending, _ in self._endings)

    @cached_property
    def most_senses(self) -> int:
        return max(map(int.__sub__, self._starts[1:], self._starts), default=1)

    def look_up(self, word: str) -> Match:
        """The survey's three steps; only if they find nothing, underscores, other case and the base form."""
        if lemma := self._three_steps(word):
            return self._match([lemma], "as written" if lemma == word else "capitals", is_fallback=False)
        spaced = word.replace("_", " ")
        if spaced != word and (lemma := self._three_steps(spaced)):
            return self._match([lemma], "underscores")
        if lemma := self._any_case(spaced.lower()):
            return self._match([lemma], "other case")
        if lemmas := self.base_forms(spaced.lower()):
            return self._match(lemmas, "base form")
        return self._as_concepts(word)

    def look_up_as_nltk(self, word: str) -> Match:
        """NLTK ignores case, takes the word together with its base forms, and knows no phrase with a space."""
        lower = word.lower().replace("_", " ")
        bases = self._exceptions[lower][-1] if lower in self._exceptions else self._detached(lower)
        forms = [form for form in dict.fromkeys([lower, *bases]) if " " not in word and self._rows_in_any_case(form)]
        if not forms:
            return self._as_concepts(word)
        return Match(
            tuple(forms), "as NLTK", self._senses(row for form in forms for row in self._rows_in_any_case(form))
        )

    def base_forms(self, lower: str) -> list[str]:
        """Every listed base of an irregular form; else the first rule that gives a lemma, so 'hoped' is no 'hop'."""
        if lower in self._exceptions:
            bases = (base for line in self._exceptions[lower] for base in line)
            return list(dict.fromkeys(filter(None, map(self._any_case, bases))))
        return list(filter(None, map(self._any_case, self._detached(lower))))[:1]

    def frequency(self, lemma: str) -> int:
        """The sum of its senses' tag counts, each plus one."""
        rows = self._rows(lemma)
        return sum(self._counts[rows.start : rows.stop]) + len(rows)

    def _detached(self, word: str) -> list[str]:
        if not word.endswith(self._any_ending):
            return []
        return [word.removesuffix(ending) + new for ending, new in self._endings if word.endswith(ending)]

    def _three_steps(self, word: str) -> str | None:
        for form in (word, word[:1].upper() + word[1:], word.upper()):
            if form in self._lemma_numbers:
                return form
        return None

    def _any_case(self, lower: str) -> str | None:
        return self._three_steps(lower) or self._with_capitals.get(lower, [None])[0]

    def _as_concepts(self, word: str) -> Match:
        """Every way to name a concept has a digit in it."""
        return (DIGIT.search(word) and (self._as_concept(word) or self._as_set(word))) or UNKNOWN

    def _as_concept(self, word: str) -> Match | None:
        """A name such as dog.n.01, an offset, or the taxonomy's own identifier."""
        concept, pos = None, None
        if name := SENSE_NAME.fullmatch(word.lower()):
            rows, pos = self._rows_in_any_case(name[1].replace("_", " ")), name[2]
            concept = next((self._concepts[row] for row in rows if self._sense_numbers[row] == int(name[3])), None)
        elif offset := OFFSET.fullmatch(word):
            concept, pos = self._by_id.get(f"{offset[2]:0>8}-{self._pos}"), offset[1] or offset[3]
        else:
            concept, pos = self._by_id.get(word), self._pos
        if concept is None or (pos or self._pos).replace("s", "a") != self._pos:
            return None
        # A bare offset may be in two files. It is then the noun's.
        return Match((word,), "concept", ((concept, 0),), is_fallback=pos is None and self._pos != "n")

    def _as_set(self, word: str) -> Match | None:
        """Several concepts, as in HP:0001250|HP:0001263. One unknown member makes the set unknown."""
        members = [member for member in SET_SEPARATOR.split(word) if member]
        if len(members) < 2 or not all(map(DIGIT.search, members)):
            return None
        matches = list(map(self.look_up, members))
        senses = dict.fromkeys(sense for match in matches for sense in match.senses)
        return Match(tuple(members), "set", tuple(senses)) if all(match.senses for match in matches) else None

    def _match(self, lemmas: list[str], rule: str, is_fallback: bool = True) -> Match:
        return Match(tuple(lemmas), rule, self._senses(row for each in lemmas for row in self._rows(each)), is_fallback)

    def _senses(self, rows: Iterable[int]) -> tuple[tuple[int, int], ...]:
        return tuple({self._concepts[row]: self._counts[row] for row in rows}.items())

    def _rows(self, lemma: str) -> range:
        number = self._lemma_numbers.get(lemma)
        return range(0) if number is None else range(self._starts[number], self._starts[number + 1])

    def _rows_in_any_case(self, lower: str) -> list[int]:
        rows = (row for lemma in (lower, *self._with_capitals.get(lower, ())) for row in self._rows(lemma))
        return sorted(rows, key=self._sense_numbers.__getitem__)

    @cached_property
    def _with_capitals(self) -> dict[str, list[str]]:
        by_lower_case: dict[str, list[str]] = {}
        for lemma in self._lemma_numbers:
            if (lower := lemma.lower()) != lemma:
                by_lower_case.setdefault(lower, []).append(lemma)
        return by_lower_case

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {name: concept for concept, name in enumerate(self._ids.to_pylist(), self._first)}
