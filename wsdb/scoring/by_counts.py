"""Scoring by the measures that count in a corpus."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wsdb.arrays import Ints
from wsdb.corpus.index import CorpusIndex, CountedPairs
from wsdb.corpus.text import Text
from wsdb.corpus.words import counted_as
from wsdb.measures import MEASURES
from wsdb.readers.lexicon_pairs import synonym_pairs
from wsdb.readers.starter import read_builtin_wordnet
from wsdb.scoring.batch import Scores, WordPairs, rounded, unknown_words
from wsdb.store.database import Database
from wsdb.store.methods import Method


class CountScorer:
    """Holds the whole corpus, so it serves any words and outlives the connection."""

    def __init__(self, text: Text, stemmer: str | None) -> None:
        self._stemmer, self._index = stemmer, CorpusIndex(text, self._synonyms)
        self._numbers = {word: number for number, word in enumerate(text.words)}

    def score(self, pairs: WordPairs, methods: Sequence[Method]) -> list[Scores]:
        numbers = self._look_up(pairs.words)
        left, right = numbers[pairs.left], numbers[pairs.right]
        reasons = unknown_words(left >= 0, right >= 0)
        known = reasons == 0
        counted, values = CountedPairs(self._index, left[known], right[known]), {}
        for method in sorted(methods, key=lambda method: method.settings["context"]):
            values[method.name] = np.full(len(pairs), np.nan)
            if known.any():
                values[method.name][known] = MEASURES[method.settings["measure"]](counted, None, method.settings)
        return [Scores(rounded(values[method.name]), reasons) for method in methods]

    def fill(self, method: Method) -> float | None:
        return 0.0

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        """The corpus is stored already."""

    def lookups(self, words: Sequence[str]) -> pa.Table:
        matched = [self._index.text.words[number] if number >= 0 else None for number in self._look_up(words)]
        other = "stem" if self._stemmer else "other case"
        rules = [
            found and ("as written" if found == word else other) for word, found in zip(words, matched, strict=True)
        ]
        columns = {"word": words, "matched": matched, "rule": rules}
        return pa.table({name: pa.array(column, pa.string()) for name, column in columns.items()})

    def _look_up(self, words: Sequence[str]) -> Ints:
        return np.array([self._numbers.get(word, -1) for word in counted_as(words, self._stemmer)], np.int64)

    def _synonyms(self) -> Ints:
        """From the built-in WordNet, so that the scores depend on the corpus alone."""
        wordnet = read_builtin_wordnet()
        lemmas = pa.array([lemma for pair in synonym_pairs(wordnet, wordnet.concept_ranges["n"]) for lemma in pair])
        distinct = lemmas.dictionary_encode()
        pairs = self._look_up(distinct.dictionary.to_pylist())[distinct.indices.to_numpy()].reshape(-1, 2)
        return pairs[(pairs >= 0).all(axis=1)].T
