"""Scoring pairs that are in no dataset. Nothing is stored, and the warehouse is open only to fetch what is lacking."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager

import numpy as np

from wsdb.errors import WsdbError
from wsdb.measures import MEASURES, split_ic
from wsdb.scoring.batch import Scorer, Scores, WordPairs
from wsdb.scoring.by_function import FunctionScorer, ScoringFunction
from wsdb.scoring.combinations import Combiner, combiner_for_new_pairs
from wsdb.scoring.names import DEFAULT_TAXONOMY, resolve, with_members
from wsdb.scoring.sources import Sources, needs_words
from wsdb.store import methods as stored_methods
from wsdb.store import models
from wsdb.store.database import Database
from wsdb.store.methods import Method

Opener = Callable[[], AbstractContextManager[Database]]
# A program that keeps asking for new words gets the whole model in memory, if that takes under 600 MB.
FETCHES_BEFORE_HOLDING_ALL, MAX_HELD_NUMBERS = 3, 150_000_000
# Each scorer with its methods.
Scorers = list[tuple[Scorer, list[Method]]]


class WordScorers:
    """Scorers of one source, each of which serves only the words that it was made for."""

    def __init__(self, opener: Opener, methods: list[Method]) -> None:
        self._opener, self.methods, self._fetches = opener, methods, 0
        self._held: dict[str, tuple[set[str], Scorer]] = {}

    def scorer_for(self, words: Sequence[str]) -> Scorer:
        for served, scorer in self._held.values():
            if served.issuperset(words):
                return scorer
        self._fetches += 1
        with self._opener() as db:
            sources, model = Sources(db), models.stored(db).get(self.methods[0].name)
            self._held["latest"] = set(words), sources.scorer(self.methods, words)
            is_small = model and model.format == "dense" and model.words * model.dimensions <= MAX_HELD_NUMBERS
            if model and is_small and self._fetches == FETCHES_BEFORE_HOLDING_ALL:
                every = db.column("select word from embedding_words where model = $name", name=model.name)
                self._held["whole model"] = set(every), sources.scorer(self.methods, every)
        return self._held["latest"][1]


class LiveScorer:
    """Good for as long as the warehouse does not change. With no `opener` there is only the built-in WordNet."""

    def __init__(self, opener: Opener | None, names: Sequence[str], functions: Mapping[str, ScoringFunction]) -> None:
        self._scorers: Scorers = []
        self.combiners: dict[str, Combiner] = {}
        self._by_words: list[WordScorers] = []
        if opener is None:
            self.methods = resolve(names or ["survey"], {})
            # The methods and all that they are made from, members first.
            self.parts = {method.name: method for method in self.methods}
            self._scorers.append((_on_builtin_wordnet(self.methods), self.methods))
            return
        with opener() as db:
            stored, sources = stored_methods.stored(db), Sources(db)
            self.methods = resolve(names or _default_names(stored, functions), stored, sources.counts)
            self.parts = {method.name: method for method in with_members(self.methods, stored)}
            self._prepare(opener, db, sources, functions)

    def score(self, pairs: WordPairs) -> dict[str, Scores]:
        """The scores of the methods that were asked for, and of their members."""
        scores: dict[str, Scores] = {}
        for scorer, own in self.scorers_for(pairs.words):
            scores |= dict(zip((method.name for method in own), scorer.score(pairs, own), strict=True))
        for method in (method for method in self.parts.values() if method.members):
            scores[method.name] = self.combiners[method.name](
                np.stack([scores[each].values for each in method.members])
            )
        return scores

    def scorers_for(self, words: Sequence[str]) -> Scorers:
        return self._scorers + [(source.scorer_for(words), source.methods) for source in self._by_words]

    def _prepare(
        self, opener: Opener, db: Database, sources: Sources, functions: Mapping[str, ScoringFunction]
    ) -> None:
        by_source: dict[str, list[Method]] = {}
        for method in self.parts.values():
            if method.kind == "imported":
                if method.name not in functions:
                    raise WsdbError(f"'{method.name}' was imported, so wsdb cannot compute it for a new pair.")
                self._scorers.append((FunctionScorer(functions[method.name]), [method]))
            elif method.members:
                self.combiners[method.name] = combiner_for_new_pairs(db, method)
            elif _is_on_wordnet(method) and DEFAULT_TAXONOMY not in sources.taxonomies:
                by_source.setdefault("", []).append(method)
            else:
                sources.own_inputs(method)
                by_source.setdefault(sources.name(method), []).append(method)
        for source, own in by_source.items():
            if needs_words(own[0]):
                self._by_words.append(WordScorers(opener, own))
            else:
                self._scorers.append((sources.scorer(own, []) if source else _on_builtin_wordnet(own), own))


def _default_names(stored: Mapping[str, Method], functions: Mapping[str, ScoringFunction]) -> list[str]:
    def can_score(method: Method) -> bool:
        return all(part.kind != "imported" or part.name in functions for part in with_members([method], stored))

    return ["survey", *(name for name, method in stored.items() if method.kind != "measure" and can_score(method))]


def _is_on_wordnet(method: Method) -> bool:
    return not needs_words(method) and method.settings["taxonomy"] == DEFAULT_TAXONOMY


def _on_builtin_wordnet(methods: Sequence[Method]) -> Scorer:
    from wsdb.readers.starter import read_builtin_wordnet
    from wsdb.scoring.by_taxonomy import TaxonomyScorer

    for method in methods:
        _, counts = split_ic(method.settings.get("ic", "seco"))
        if counts or MEASURES[method.settings["measure"]].needs_glosses or not _is_on_wordnet(method):
            raise WsdbError(
                f"'{method.name}' needs more than the built-in WordNet, which has no glosses and no corpus counts. "
                "Load what it needs with `wsdb ingest`."
            )
    return TaxonomyScorer(read_builtin_wordnet(), {})
