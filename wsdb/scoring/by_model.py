"""What the scorers of all models share: a pair is scored by the rows that its two words were matched with."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats, Ints
from wsdb.progress import log
from wsdb.scoring.batch import Scores, WordPairs, rounded, unknown_words
from wsdb.store import model_contents
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.models import NEEDED, Model
from wsdb.wording import count_of


class ModelScorer(ABC):
    def __init__(self, found: pa.Table) -> None:
        """`found` has a row for each known word: word, matched and rule."""
        self._found = found
        self._rows = {word: row for row, word in enumerate(found["word"].to_pylist())}

    @abstractmethod
    def similarities(self, left: Ints, right: Ints) -> Floats:
        """The scores of pairs of rows of `found`; NaN where the method has none."""

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        rows = np.array([self._rows.get(word, -1) for word in pairs.words])
        left, right = rows[pairs.left], rows[pairs.right]
        reasons = unknown_words(left >= 0, right >= 0)
        known = reasons == 0
        values = np.full(len(pairs), np.nan)
        values[known] = self.similarities(left[known], right[known])
        return [Scores(rounded(values), reasons)] * len(methods)

    def fill(self, method: Method) -> float | None:
        return method.fill

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:  # noqa: B027
        """Most models are stored whole already."""

    def lookups(self, words: Sequence[str]) -> pa.Table:
        found = self._found.take(pa.array([self._rows.get(word) for word in words], pa.int64()))
        return pa.table({"word": pa.array(words, pa.string()), "matched": found["matched"], "rule": found["rule"]})


def not_found(words: Sequence[str], found: pa.Table) -> list[str]:
    return sorted(set(words).difference(found["word"].to_pylist()))


def warn_if_cut(db: Database, model: Model, missing: Sequence[str]) -> None:
    """Low coverage must not pass for the model's when it comes from loading only a part."""
    if model.cut_by == NEEDED and missing:
        missing = sorted(set(missing) - model_contents.sought_words(db, model.model_id))
    if model.cut_by and missing:
        way_out = "--needed --replace" if model.cut_by == NEEDED else "--replace and without --first"
        log.warning(
            f"'{model.name}' was loaded with {model.cut_by} and lacks {count_of(len(missing), 'word')} that "
            f"{model.source} may have, such as {missing[0]!r}. To look for them, load it again with {way_out}."
        )
