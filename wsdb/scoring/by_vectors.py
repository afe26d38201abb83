"""Scoring by the cosine of stored vectors."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wsdb.scoring.batch import Scorer, Scores, WordPairs, rounded, unknown_words
from wsdb.store import models
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.models import Model
from wsdb.vectors.cosine import CosineSpace


def model_scorer(db: Database, model: Model, words: Sequence[str]) -> Scorer:
    """The scorer for the model's format, ready for these words. It writes nothing until `save_details`."""
    return VectorScorer(db, model, words)


class VectorScorer:
    """Fetches the vectors of `words`, and no others, in one pass over the model."""

    def __init__(self, db: Database, model: Model, words: Sequence[str]) -> None:
        self._found, vectors = models.look_up(db, model, words)
        self._rows = {word: row for row, word in enumerate(self._found["word"].to_pylist())}
        self._space = CosineSpace(vectors)

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        rows = np.array([self._rows.get(word, -1) for word in pairs.words])
        left, right = rows[pairs.left], rows[pairs.right]
        reasons = unknown_words(left >= 0, right >= 0)
        known = reasons == 0
        values = np.full(len(pairs), np.nan)
        values[known] = self._space.cosines(left[known], right[known])
        return [Scores(rounded(values), reasons)] * len(methods)

    def fill(self, method: Method) -> float | None:
        return method.fill

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        """The vectors are stored already."""

    def lookups(self, words: Sequence[str]) -> pa.Table:
        found = self._found.take(pa.array([self._rows.get(word) for word in words], pa.int64()))
        return pa.table({"word": words, "matched": found["matched"], "rule": found["rule"]})
