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
from wsdb.vectors.pooling import Vectors


def word_vectors(db: Database, encodings: Encodings, words: Sequence[str], prompt: str = "none") -> Vectors:
    texts, reference = (
        [PROMPTS[prompt].format(word.replace("_", " ")) for word in each] for each in (words, reference_words())
    )
    return encodings.centred(db, texts, reference)


class PromptScorer:
    def __init__(self, db: Database, encoder: Model, methods: Sequence[Method], words: Sequence[str]) -> None:
        self._encodings, self._rows = Encodings(encoder), {word: row for row, word in enumerate(words)}
        prompts = sorted({method.settings["prompt"] for method in methods})
        self._vectors = {prompt: word_vectors(db, self._encodings, words, prompt) for prompt in prompts}
        self._is_known = np.all([~np.isnan(vectors[:, 0]) for vectors in self._vectors.values()], axis=0)

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        rows = np.array([self._rows[word] for word in pairs.words])
        left, right, scores = rows[pairs.left], rows[pairs.right], []
        for method in methods:
            vectors = self._vectors[method.settings["prompt"]]
            given, is_known = EncodedPairs(CosineSpace(vectors), left, right), ~np.isnan(vectors[:, 0])
            values = MEASURES[method.settings["measure"]](given, None, method.settings)
            scores.append(Scores(rounded(values), unknown_words(is_known[left], is_known[right])))
        return scores

    def fill(self, method: Method) -> float | None:
        return 0.0

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        self._encodings.save(db)

    def lookups(self, words: Sequence[str]) -> pa.Table:
        matched = [word if self._is_known[self._rows[word]] else None for word in words]
        rules = [None if word is None else "as written" for word in matched]
        columns = {"word": words, "matched": matched, "rule": rules}
        return pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()})
