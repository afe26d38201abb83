"""Scoring with the survey's two sparse formats: UKB by cosine, and NASARI by weighted overlap."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from wsdb.arrays import Floats, Ints, ragged_range
from wsdb.readers.model_parts import SenseBatch, SparseBatch
from wsdb.scoring.by_model import ModelScorer, not_found, warn_if_cut
from wsdb.store import model_contents
from wsdb.store.database import Database
from wsdb.store.models import Model
from wsdb.vectors.sparse import SparseCosines, WeightedOverlaps

# The pairs of senses that are listed at a time.
BLOCK_SENSE_PAIRS = 2_000_000


class PpvScorer(ModelScorer):
    def __init__(self, db: Database, model: Model, words: Sequence[str]) -> None:
        found = model_contents.match(db, model.model_id, SparseBatch, words)
        warn_if_cut(db, model, not_found(words, found))
        self._space = SparseCosines(model_contents.sparse_items(db, model.model_id, found["word_no"].to_numpy()))
        self._usable = np.flatnonzero(self._space.has_direction)
        super().__init__(found.take(self._usable))

    def similarities(self, left: Ints, right: Ints) -> Floats:
        return self._space.cosines(self._usable[left], self._usable[right])


class NasariScorer(ModelScorer):
    """1 if the words share a sense, else the largest overlap of two senses that both have a vector."""

    def __init__(self, db: Database, model: Model, words: Sequence[str]) -> None:
        found = model_contents.match(db, model.model_id, SenseBatch, words)
        warn_if_cut(db, model, not_found(words, found))
        super().__init__(found)
        listed = model_contents.senses(db, model.model_id, found["matched"].to_pylist())
        senses = listed["sense"].combine_chunks().dictionary_encode()
        # The senses of all words, one word after another.
        self._senses = senses.indices.to_numpy()
        self._counts = np.bincount(listed["place"].to_numpy(), minlength=len(found))
        self._starts = np.cumsum(self._counts) - self._counts

        vectors = model_contents.match(db, model.model_id, SparseBatch, senses.dictionary.to_pylist(), exactly=True)
        self._vector_of = pc.index_in(senses.dictionary, vectors["word"]).fill_null(-1).to_numpy()
        self._space = WeightedOverlaps(model_contents.sparse_items(db, model.model_id, vectors["word_no"].to_numpy()))

    def similarities(self, left: Ints, right: Ints) -> Floats:
        blocks = np.cumsum(self._counts[left] * self._counts[right]) // BLOCK_SENSE_PAIRS
        cuts = np.flatnonzero(np.diff(blocks)) + 1
        return np.concatenate(list(map(self._best, np.split(left, cuts), np.split(right, cuts))))

    def _best(self, left: Ints, right: Ints) -> Floats:
        pair, place = ragged_range(self._counts[left] * self._counts[right])
        left_place, right_place = np.divmod(place, self._counts[right][pair])
        ours = self._senses[self._starts[left][pair] + left_place]
        theirs = self._senses[self._starts[right][pair] + right_place]
        comparable = (self._vector_of[ours] >= 0) & (self._vector_of[theirs] >= 0)
        overlaps = self._space.overlaps(self._vector_of[ours[comparable]], self._vector_of[theirs[comparable]])
        best = np.full(len(left), np.nan)
        np.fmax.at(best, pair[comparable], overlaps)
        best[pair[ours == theirs]] = 1
        return best
