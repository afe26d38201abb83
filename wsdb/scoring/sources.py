"""What methods draw on: models, taxonomies and corpora."""

from collections.abc import Callable, Sequence
from typing import Protocol

from wsdb.measures import MEASURES
from wsdb.scoring.batch import Scorer
from wsdb.scoring.by_vectors import model_scorer
from wsdb.scoring.corpus_source import CorpusSource
from wsdb.scoring.sense_source import SenseSource
from wsdb.scoring.taxonomy_source import TaxonomySource
from wsdb.store import counts, models, taxonomies
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset
from wsdb.store.fingerprint import versions
from wsdb.store.methods import Method


class Source(Protocol):
    def name(self, method: Method) -> str:
        """Such as `taxonomy:wordnet`, which is also one of the inputs. Methods that share it are scored together."""
        ...

    def inputs(self, method: Method) -> dict[str, str]:
        """The hash of each thing in the warehouse that the scores depend on. Refuses if one is not there."""
        ...

    def scorer(self, methods: Sequence[Method], words: Sequence[str]) -> Scorer:
        """A scorer for methods that share a name, ready for these words."""
        ...


class ModelSource:
    def __init__(self, db: Database) -> None:
        self._db, self._models = db, models.stored(db)

    def name(self, method: Method) -> str:
        return self._models[method.name].input_name

    def inputs(self, method: Method) -> dict[str, str]:
        return {self.name(method): self._models[method.name].content_hash}

    def scorer(self, methods: Sequence[Method], words: Sequence[str]) -> Scorer:
        return model_scorer(self._db, self._models[methods[0].name], words)


# The source of each space that a measure can declare.
SOURCES: dict[str, Callable[[Database], Source]] = {
    "model": ModelSource,
    "hierarchy": TaxonomySource,
    "network": TaxonomySource,
    "nltk": TaxonomySource,
    "corpus": CorpusSource,
    "senses": SenseSource,
}


def needs_words(method: Method) -> bool:
    """Whether its scorer serves only the words that it was made for."""
    return SOURCES[_space(method)] is not TaxonomySource


class Sources:
    """Passes each question on to the method's source."""

    def __init__(self, db: Database) -> None:
        self._db, self._sources, self._versions = db, dict[str, Source](), versions()
        self.taxonomies, self.counts = taxonomies.stored(db), counts.stored(db)

    def name(self, method: Method) -> str:
        return self._of(method).name(method)

    def own_inputs(self, method: Method) -> dict[str, str]:
        formulas = (f"measure:{method.settings.get(setting)}" for setting in ("measure", "of"))
        own = {name: self._versions[name] for name in formulas if name in self._versions}
        return method.definition | own | self._of(method).inputs(method)

    def inputs(self, method: Method, dataset: Dataset) -> dict[str, str]:
        """All that the method's scores on the dataset depend on, with the hash of each."""
        tags = dataset.tags_input if method.settings.get("pos") == "tagged" else {}
        return self.own_inputs(method) | dataset.words_input | tags

    def scorer(self, methods: Sequence[Method], words: Sequence[str]) -> Scorer:
        return self._of(methods[0]).scorer(methods, words)

    def _of(self, method: Method) -> Source:
        if (space := _space(method)) not in self._sources:
            self._sources[space] = SOURCES[space](self._db)
        return self._sources[space]


def _space(method: Method) -> str:
    return "model" if method.kind == "model" else MEASURES[method.settings["measure"]].space
