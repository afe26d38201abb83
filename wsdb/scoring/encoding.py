"""Centred vectors for texts, from the warehouse where it has them and else from the encoder."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow.compute as pc

from wsdb.progress import log, progress_bar
from wsdb.readers.starter import read_builtin_wordnet
from wsdb.scoring.by_vectors import WORDS_WORTH_A_NOTICE, encoder_of
from wsdb.store import encoded_texts
from wsdb.store.database import Database
from wsdb.store.models import Model
from wsdb.vectors.pooling import Vectors
from wsdb.vectors.units import unit

# An encoder's vectors all lean one way. Their mean over this many fixed texts is taken off, so that a pair's score
# does not depend on the pairs that it is scored with.
REFERENCE_TEXTS = 500
CHUNK_TEXTS = 2000
LONGEST_PHRASE = 5


class Encodings:
    """It writes nothing until `save`."""

    def __init__(self, model: Model, layer: int | None = None) -> None:
        self._model, self._layer = model, layer
        self._key = model.content_hash if layer is None else f"{model.content_hash}@{layer}"
        self._unsaved: dict[str, Vectors] = {}

    def centred(self, db: Database, texts: Sequence[str], reference: Sequence[str]) -> Vectors:
        """A row of length 1 for each text; of NaN where the encoder cannot spell it."""
        vectors = unit(self._raw(db, [*reference, *texts]))
        is_known = np.count_nonzero(vectors, axis=1) > 0
        known_reference = vectors[: len(reference)][is_known[: len(reference)]]
        # With too few texts to go by, as in a tiny ontology, centring would set them all against each other.
        centre = known_reference.mean(axis=0) if len(known_reference) >= REFERENCE_TEXTS / 10 else np.float32(0)
        return np.where(is_known[:, None], unit(vectors - centre), np.float32("nan"))[len(reference) :]

    def _raw(self, db: Database, texts: Sequence[str]) -> Vectors:
        """As the encoder gives them; zeros where it cannot spell the text."""
        found = encoded_texts.look_up(db, self._key, texts) | self._unsaved
        if missing := sorted(set(texts) - found.keys(), key=lambda text: (len(text), text)):
            made = dict(zip(missing, self._encode(missing), strict=True))
            found |= made
            self._unsaved |= made
        return np.array([found[text] for text in texts], np.float32)

    def save(self, db: Database) -> None:
        if self._unsaved:
            encoded_texts.add(db, self._key, list(self._unsaved), np.array(list(self._unsaved.values())))
            self._unsaved = {}

    def _encode(self, texts: list[str]) -> Vectors:
        encoder = encoder_of(self._model, self._layer)
        if len(texts) >= WORDS_WORTH_A_NOTICE:
            log.info(f"Encoding {len(texts):,} texts with {self._model.name}.")
        vectors = np.zeros((len(texts), encoder.dimensions), np.float32)
        with progress_bar(f"Encoding with {self._model.name}") as progress:
            for start in range(0, len(texts), CHUNK_TEXTS):
                vectors[start : start + CHUNK_TEXTS] = encoder.encode(texts[start : start + CHUNK_TEXTS])
                progress(start + CHUNK_TEXTS, len(texts))
        # A gloss can spare an unknown token, but a word cannot.
        is_short = np.array([len(text.split()) <= LONGEST_PHRASE for text in texts])
        vectors[(is_short & ~encoder.can_spell(texts)) | ~np.isfinite(vectors).all(axis=1)] = 0
        return vectors


def evenly_spread(count: int) -> list[int]:
    """The places of the reference texts among so many."""
    return list(range(0, count, max(1, count // REFERENCE_TEXTS)))


@cache
def reference_words() -> list[str]:
    """Some of the plain words that were met in WordNet's tagged corpus."""
    lemmas = read_builtin_wordnet().senses.filter(pc.field("tag_count") > 0)["lemma"].to_pylist()
    words = sorted({word for word in lemmas if word.isalpha() and word.islower()})
    return [words[place] for place in evenly_spread(len(words))]
