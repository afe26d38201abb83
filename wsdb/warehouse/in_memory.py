"""The API's commands for pairs that are in no dataset, and for users' own methods."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.ingest.outcome import Ingested
from wsdb.ingest.registered import save_function_scores, store_array
from wsdb.scoring.batch import Scores, WordPairs
from wsdb.scoring.by_function import FunctionScorer, pair_by_pair
from wsdb.scoring.explaining import Similarity
from wsdb.scoring.live import LiveScorer
from wsdb.store import datasets
from wsdb.store.methods import Method
from wsdb.store.opening import reading, writing
from wsdb.tables import captioned
from wsdb.warehouse.base import Base, Names, listed


class InMemory(Base):
    _live: tuple[object, LiveScorer] | None = None

    def similarity(self, word1: str, word2: str, methods: Names | None = None) -> Similarity:
        """Score and explain one pair; by default with the `survey` group and every model and combination."""
        live, pair = self._live_scorer(methods), WordPairs.of([word1], [word2])
        return Similarity(word1, word2, live.methods, live.score(pair), live.scorers_for(pair.words))

    def score_pairs(self, pairs: Iterable[Sequence[str]], methods: Names | None = None) -> pa.Table:
        """Score a list of word pairs and store nothing. Gives word1, word2, method, score and reason."""
        given = list(pairs)
        if any(isinstance(pair, str) or len(pair) != 2 for pair in given):
            raise WsdbError("Give a list of pairs of words, as in [('cat', 'dog'), ('cup', 'mug')].")
        live, (left, right) = self._live_scorer(methods), ([pair[side] for pair in given] for side in (0, 1))
        nothing = Scores(np.zeros(0), np.zeros(0, dtype=np.int8))
        scores = live.score(WordPairs.of(left, right)) if given else {method.name: nothing for method in live.methods}
        words, tables = {"word1": pa.array(left, pa.string()), "word2": pa.array(right, pa.string())}, []
        for method in live.methods:
            own = scores[method.name].to_table()
            tables.append(
                pa.table(
                    words | {"method": pa.repeat(method.name, len(own)), "score": own["score"], "reason": own["reason"]}
                )
            )
        return captioned(pa.concat_tables(tables))

    def register(
        self, name: str, function: Callable[..., Any], *, batched: bool = False, replace: bool = False
    ) -> None:
        """Make `function(word1, word2)` a method, and store its scores on every dataset. None is no score.

        With `batched` it takes two lists of words. The function itself is known only to this object, whose
        `score` applies it to later datasets. Scores that differ from stored ones need `replace`.
        """
        scoring = function if batched else pair_by_pair(function)
        self._score_function(name, FunctionScorer(scoring), replace)
        self._functions[name], self._live = scoring, None

    def register_vectors(
        self, name: str, words: Sequence[str], vectors: Any, *, method_class: str | None = None, replace: bool = False
    ) -> Ingested:
        """Store an array with a row for each word as a model, like any that was loaded from a file."""
        with writing(self.path) as db:
            return store_array(db, name, words, vectors, method_class, replace)

    def _score_function(self, name: str, scorer: FunctionScorer, replace: bool, only_new: bool = False) -> None:
        with writing(self.path) as db:
            done = db.column("select dataset from runs where method = $name", name=name) if only_new else []
            rows = {each: datasets.rows(db, each) for each in datasets.stored(db).values() if each.name not in done}
        # The file is closed meanwhile: the function may take long, or use the warehouse itself.
        method = Method(name, "imported", "other", "Scores from a Python function.")
        scores = {each: scorer.score(WordPairs.from_table(own), [method])[0].to_table() for each, own in rows.items()}
        with writing(self.path) as db:
            save_function_scores(db, method, scores, replace)

    def _live_scorer(self, methods: Names | None) -> LiveScorer:
        """Kept between calls, for as long as the methods and the file stay the same."""
        names, exists = listed(methods), self.path.exists()
        key = (names, exists and (status := self.path.stat()) and (status.st_mtime_ns, status.st_size, status.st_ino))
        if not self._live or self._live[0] != key:
            self._live = key, LiveScorer(partial(reading, self.path) if exists else None, names, self._functions)
        return self._live[1]
