"""Scoring by the cosine of dense vectors: stored ones, and those that a model can make for a new word."""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats, Ints
from wsdb.progress import log
from wsdb.readers.encoder_files import EncoderSpec
from wsdb.readers.encoders import Encoder
from wsdb.readers.model_parts import VectorBatch
from wsdb.scoring.batch import Scorer
from wsdb.scoring.by_model import ModelScorer, not_found, warn_if_cut
from wsdb.store import model_contents, models
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.models import NEEDED, Model
from wsdb.vectors.cosine import CosineSpace
from wsdb.vectors.subwords import Subwords, mean_rows

# Encoding fewer words than this is over before a notice could be read.
WORDS_WORTH_A_NOTICE = 1000


def model_scorer(db: Database, model: Model, words: Sequence[str]) -> Scorer:
    """The scorer for the model's format, ready for these words. It writes nothing until `save_details`."""
    if not model.is_sparse:
        return VectorScorer(db, model, words)
    # Dense vectors should not wait for SciPy.
    from wsdb.scoring.by_sparse_vectors import NasariScorer, PpvScorer

    return PpvScorer(db, model, words) if model.format == "ppv" else NasariScorer(db, model, words)


class VectorScorer(ModelScorer):
    """Holds the vectors of `words` and no others: a row of `vectors` for each of `known_words`."""

    def __init__(self, db: Database, model: Model, words: Sequence[str]) -> None:
        found, vectors = models.look_up(db, model, words)
        missing = not_found(words, found)
        warn_if_cut(db, model, missing)
        self._model, self._unsaved = model, None
        if missing and model.format in ("encoder", "fasttext"):
            is_encoder = model.format == "encoder"
            made = _encoded(model, missing) if is_encoder else _from_subwords(db, model, missing)
            rule = pa.repeat("as written" if is_encoder else "subwords", len(made.words))
            found = pa.concat_tables([found, pa.table({"word": made.words, "matched": made.words, "rule": rule})])
            vectors = np.vstack([vectors, made.vectors])
            self._unsaved = made if is_encoder and len(made.words) else None
        super().__init__(found)
        self.known_words: list[str] = list(self._rows)
        self.vectors = vectors
        self._space = CosineSpace(vectors)

    def similarities(self, left: Ints, right: Ints) -> Floats:
        return self._space.cosines(left, right)

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        if self._unsaved:
            models.add_encoded(db, self._model, self._unsaved)
            self._unsaved = None


def encoder_of(model: Model, layer: int | None = None) -> Encoder:
    return _loaded(json.dumps(model.settings, sort_keys=True), layer)


@lru_cache(maxsize=4)
def _loaded(settings: str, layer: int | None) -> Encoder:
    """Loading takes seconds, and each batch of new words asks again."""
    return Encoder(EncoderSpec.from_settings(json.loads(settings)), layer)


def _encoded(model: Model, words: list[str]) -> VectorBatch:
    encoder = encoder_of(model)
    words = list(compress(words, encoder.can_spell(words)))
    if len(words) >= WORDS_WORTH_A_NOTICE:
        log.info(f"Encoding {len(words):,} words with {model.name}.")
    return VectorBatch.of_usable(words, encoder.encode(words))


def _from_subwords(db: Database, model: Model, words: list[str]) -> VectorBatch:
    if model.cut_by == NEEDED:
        # Only their n-grams were kept, and any other word may have had a vector of its own.
        words = sorted(model_contents.sought_words(db, model.model_id).intersection(words))
    owners, buckets = Subwords(**model.settings["subwords"]).of([word.encode() for word in words])
    distinct, rows = np.unique(buckets, return_inverse=True)
    matrix = model_contents.subword_vectors(db, model.model_id, distinct, model.dimensions)
    return VectorBatch.of_usable(words, mean_rows(matrix, owners, rows, len(words)))
