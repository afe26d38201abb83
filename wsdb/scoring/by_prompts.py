"""Scoring by an encoder's centred vectors for the words themselves, alone or in a prompt."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wsdb.measures import MEASURES
from wsdb.measures.senses_and_relations import PROMPTS
from wsdb.network.encoded_senses import EncodedPairs
from wsdb.scoring.batch import Scores, WordPairs, rounded, unknown_words
from wsdb.scoring.encoding import Encodings, reference_words
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.models import Model
from wsdb.vectors.cosine import CosineSpace


class PromptScorer:
    def __init__(self, db: Database, encoder: Model, methods: Sequence[Method], words: Sequence[str]) -> None:
        layers = {method.settings["layer"] for method in methods}
        self._encodings = {layer: Encodings(encoder, None if layer == "last" else int(layer)) for layer in layers}
        self._rows, self._vectors = {word: row for row, word in enumerate(words)}, {}
        for method in methods:
            prompt = PROMPTS[method.settings["prompt"]]
            texts, fixed = ([prompt.format(w.replace("_", " ")) for w in each] for each in (words, reference_words()))
            self._vectors[method.name] = self._encodings[method.settings["layer"]].centred(db, texts, fixed)
        self._is_known = np.all([~np.isnan(vectors[:, 0]) for vectors in self._vectors.values()], axis=0)

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        rows = np.array([self._rows[word] for word in pairs.words])
        left, right, scores = rows[pairs.left], rows[pairs.right], []
        for method in methods:
            vectors = self._vectors[method.name]
            given, is_known = EncodedPairs(CosineSpace(vectors), left, right), ~np.isnan(vectors[:, 0])
            values = MEASURES[method.settings["measure"]](given, None, method.settings)
            scores.append(Scores(rounded(values), unknown_words(is_known[left], is_known[right])))
        return scores

    def fill(self, method: Method) -> float | None:
        return 0.0

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        for encodings in self._encodings.values():
            encodings.save(db)

    def lookups(self, words: Sequence[str]) -> pa.Table:
        matched = [word if self._is_known[self._rows[word]] else None for word in words]
        rules = [None if word is None else "as written" for word in matched]
        columns = {"word": words, "matched": matched, "rule": rules}
        return pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()})
