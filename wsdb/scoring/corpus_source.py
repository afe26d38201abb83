"""A stored corpus as the source of methods."""

from collections.abc import Sequence

from wsdb.scoring.batch import Scorer
from wsdb.store import corpora
from wsdb.store.corpora import Corpus
from wsdb.store.database import Database
from wsdb.store.methods import Method


class CorpusSource:
    def __init__(self, db: Database) -> None:
        self._db, self._corpora = db, corpora.stored(db)

    def name(self, method: Method) -> str:
        return self._corpus(method).input_name

    def inputs(self, method: Method) -> dict[str, str]:
        return self._corpus(method).as_input

    def scorer(self, methods: Sequence[Method], words: Sequence[str]) -> Scorer:
        # Other methods should not wait for numba and SciPy.
        from wsdb.scoring.by_counts import CountScorer

        corpus = self._corpus(methods[0])
        return CountScorer(corpora.load(self._db, corpus), corpus.stemmer)

    def _corpus(self, method: Method) -> Corpus:
        name = method.settings["corpus"]
        return self._corpora.get(name) or corpora.named(self._db, name, method.settings["measure"] + ":corpus={}")
