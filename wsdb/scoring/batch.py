"""What goes into a scorer and what comes out of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Bools, Floats, Ints
from wsdb.errors import WsdbError
from wsdb.store.database import Database
from wsdb.store.methods import Method

TAGS = ("n", "v", "a", "r")
UNTAGGED = -1
DECIMALS = 12


class WordList:
    """Distinct words that several batches share, so that a scorer can look them up once."""

    def __init__(self, words: list[str]) -> None:
        self.words, self.array = words, pa.array(words, pa.string())


@dataclass(frozen=True)
class WordPairs:
    """Pairs as numbers into a list of distinct words, with each word's tag as a place in TAGS."""

    words: list[str]
    left: Ints
    right: Ints
    left_tag: Ints
    right_tag: Ints

    @classmethod
    def from_table(cls, rows: pa.Table, all_words: "WordList | None" = None) -> "WordPairs":
        both = pa.chunked_array(rows["word1"].chunks + rows["word2"].chunks, pa.string())
        words = all_words or WordList(both.unique().to_pylist())
        left, right = np.split(pc.index_in(both, words.array).to_numpy(), 2)
        tags = (pc.index_in(rows[column], pa.array(TAGS)).fill_null(UNTAGGED).to_numpy() for column in ("pos1", "pos2"))
        return cls(words.words, left, right, *tags)

    @classmethod
    def of(cls, left: Sequence[str], right: Sequence[str]) -> "WordPairs":
        """Pairs of untagged words."""
        numbers: dict[str, int] = {}
        sides = [np.array([numbers.setdefault(word, len(numbers)) for word in side]) for side in (left, right)]
        if not all(isinstance(word, str) for word in numbers):
            raise WsdbError(
                f"Words must be strings, and {next(w for w in numbers if not isinstance(w, str))!r} is none."
            )
        untagged = np.full(len(left), UNTAGGED)
        return cls([word.strip() for word in numbers], sides[0], sides[1], untagged, untagged)

    def __len__(self) -> int:
        return len(self.left)


class Reason(IntEnum):
    """Why a pair has no score. The first three are the sum of 1 for the left word and 2 for the right."""

    UNDEFINED = 0
    WORD1_UNKNOWN = 1
    WORD2_UNKNOWN = 2
    BOTH_UNKNOWN = 3
    MIXED_PARTS = 4
    NO_TAXONOMY = 5
    MEMBER_UNSCORED = 6


# No Arrow array, as making the first one imports pandas wherever that is installed.
REASON_TEXTS = (
    "the method is undefined for this pair",
    "word1 is unknown",
    "word2 is unknown",
    "both words are unknown",
    "the words have no part of speech in common",
    "adjectives and adverbs have no taxonomy",
    "a member has no score",
)


def unknown_words(left_is_known: Bools, right_is_known: Bools) -> Ints:
    return (~left_is_known + 2 * ~right_is_known).astype(np.int8)


def rounded(values: Floats) -> Floats:
    """Scores that are equal in exact arithmetic can differ in the last bit, which would split ties in a ranking."""
    with np.errstate(over="ignore"):
        return np.where(np.abs(values) < 1e6, np.round(values, DECIMALS), values) + 0.0


@dataclass(frozen=True)
class Scores:
    """A value for each pair; where it is not finite the pair is unscored, and its reason counts."""

    values: Floats
    reasons: Ints
    # The numbers of the two concepts that gave each score; -1 for none.
    concepts: tuple[Ints, Ints] | None = None
    # A combination's values when its members are filled first.
    fills: Floats | None = None

    def to_table(self, first_pair_no: int = 1) -> pa.Table:
        is_scored = np.isfinite(self.values)
        columns = {
            "pair_no": np.arange(first_pair_no, first_pair_no + len(is_scored), dtype=np.int32),
            "score": pa.array(self.values, mask=~is_scored),
            "reason": pa.array(REASON_TEXTS).take(pa.array(self.reasons, mask=is_scored)),
        }
        for side, concepts in enumerate(self.concepts or (), 1):
            columns[f"concept{side}_no"] = pa.array(concepts, mask=concepts < 0)
        if self.fills is not None:
            columns["fill"] = pa.array(self.fills, mask=(self.fills == self.values) | ~np.isfinite(self.fills))
        return pa.table(columns)


class Scorer(Protocol):
    """Scores pairs with the methods that draw on one taxonomy or model."""

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]: ...

    def fill(self, method: Method) -> float | None: ...

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        """Store what the methods were computed from, where users may want to query it."""
        ...

    def lookups(self, words: Sequence[str]) -> pa.Table:
        """What each word matches: word, pos, matched and rule."""
        ...
