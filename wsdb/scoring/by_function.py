"""Scoring by a user's own Python function."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.scoring.batch import Scores, WordPairs
from wsdb.store.database import Database
from wsdb.store.methods import Method

# From two equally long lists of words to their scores; None or NaN where there is none.
ScoringFunction = Callable[[list[str], list[str]], Sequence[float | None]]


def pair_by_pair(function: Callable[[str, str], float | None]) -> ScoringFunction:
    def score(left: list[str], right: list[str]) -> list[float | None]:
        return list(map(function, left, right))

    return score


class FunctionScorer:
    def __init__(self, function: ScoringFunction) -> None:
        self._function = function

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        given = self._function(*([pairs.words[word] for word in side.tolist()] for side in (pairs.left, pairs.right)))
        try:
            values = np.array(given, dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise WsdbError(f"The function of '{methods[0].name}' must give numbers or None: {error}") from error
        if values.shape != (len(pairs),):
            raise WsdbError(f"The function of '{methods[0].name}' must give one number for each pair.")
        return [Scores(values, np.zeros(len(pairs), dtype=np.int8))]

    def fill(self, method: Method) -> float | None:
        return method.fill

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        """A function cannot be stored."""

    def lookups(self, words: Sequence[str]) -> pa.Table:
        return pa.table({"word": words, "matched": words, "rule": ["as written"] * len(words)})
