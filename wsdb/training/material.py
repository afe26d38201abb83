"""Fetching what an algorithm learns from, so that the warehouse can be closed while it trains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.progress import log
from wsdb.scoring.by_vectors import VectorScorer
from wsdb.scoring.names import DEFAULT_TAXONOMY
from wsdb.store import corpora, datasets, recipes, taxonomies, whole_models
from wsdb.store.database import Database
from wsdb.store.models import Model
from wsdb.training.constraints import Constraints, as_table
from wsdb.training.declare import Algorithm
from wsdb.training.from_vectors import Constrained, Parts
from wsdb.vectors.units import unit
from wsdb.wording import count_of, in_words


@dataclass(frozen=True)
class Wanted:
    """What the user named. The fields are called as their options are."""

    corpus: str | None = None
    from_models: Sequence[str] = ()
    taxonomy: str | None = None
    synonyms: Sequence[Path] = ()
    antonyms: Sequence[Path] = ()


@dataclass(frozen=True)
class Material:
    # The algorithm's first argument.
    given: Any
    # The hash of each thing that it came from, and those things in words.
    inputs: dict[str, str]
    origin: str
    constraints: pa.Table = field(default_factory=recipes.CONSTRAINTS.empty_table)
    stemmer: str | None = None
    # With a stemmer, the forms that should get their stem's vector, commonest first.
    forms: Sequence[str] = ()


def fetch(db: Database, algorithm: Algorithm, wanted: Wanted) -> Material:
    fetcher, takes = _FETCHERS[algorithm.learns_from]
    for name, value in vars(wanted).items():
        if value and name not in takes:
            option, *own = (f"--{each.removesuffix('_models')}" for each in (name, *takes))
            raise WsdbError(f"{option} does not apply to {algorithm.name}, which learns from {in_words(own)}.")
    return fetcher(db, algorithm, wanted)


def _text(db: Database, algorithm: Algorithm, wanted: Wanted) -> Material:
    known = corpora.stored(db)
    if wanted.corpus is None and len(known) > 1:
        raise WsdbError(f"{algorithm.name} learns from one corpus. Give --corpus with one of: {', '.join(known)}.")
    corpus = corpora.named(db, wanted.corpus or min(known, default=""), "--corpus {}")
    forms = []
    if corpus.stemmer:
        forms = corpora.forms(db, corpus).sort_by([("count", "descending")])["form"].to_pylist() + _dataset_words(db)
    return Material(corpora.load(db, corpus), corpus.as_input, corpus.name, stemmer=corpus.stemmer, forms=forms)


def _lexicon(db: Database, algorithm: Algorithm, wanted: Wanted) -> Material:
    taxonomy = taxonomies.named(db, wanted.taxonomy or DEFAULT_TAXONOMY)
    return Material(taxonomies.load(db, taxonomy), taxonomy.graph_input, taxonomy.name)


def _models(db: Database, algorithm: Algorithm, wanted: Wanted, constraints: Constraints | None = None) -> Material:
    if not (names := list(dict.fromkeys(wanted.from_models))):
        raise WsdbError(f"{algorithm.name} starts from other vectors. Give --from MODEL; see `wsdb list models`.")
    sources = [whole_models.dense(db, name) for name in names]
    if any(model.format == "encoder" for model in sources):
        parts = _shared(db, sources, _words_to_encode(db, constraints))
    elif len(sources) == 1:
        words, vectors = whole_models.unit_vectors(db, sources[0], sources[0].words)
        parts = Parts(words, [vectors])
    else:
        parts = _shared(db, sources, [word for model in sources for word in whole_models.words(db, model)])
    inputs = {model.input_name: model.content_hash for model in sources}
    return Material(parts, inputs, in_words(names), recipes.constraints(db, names))


def _constrained(db: Database, algorithm: Algorithm, wanted: Wanted) -> Material:
    if len(wanted.from_models) > 1:
        raise WsdbError(f"{algorithm.name} adjusts one model. Give --from once, or join the models first with concat.")
    constraints, inputs = Constraints(), dict[str, str]()
    for relation, paths in (("synonym", wanted.synonyms), ("antonym", wanted.antonyms)):
        for path in paths:
            inputs |= constraints.add_file(path, relation)
    if wanted.taxonomy or not inputs:
        lexicon = _lexicon(db, algorithm, wanted)
        constraints.add_lexicon(lexicon.given)
        inputs |= lexicon.inputs
    model = _models(db, algorithm, wanted, constraints)
    words, (vectors,) = model.given.words, model.given.vectors
    synonyms, antonyms = constraints.among(words)
    if algorithm.learns_from == "synonyms":
        antonyms = antonyms[:0]
    if not len(synonyms) + len(antonyms):
        raise WsdbError(
            f"'{model.origin}' has both words of none of the {algorithm.learns_from}. "
            "Give pairs of its words with --synonyms FILE."
        )
    log.info(f"Training on {count_of(len(synonyms), 'synonym pair')} and {count_of(len(antonyms), 'antonym pair')}.")
    used = pa.concat_tables([model.constraints, as_table(words, synonyms, antonyms)])
    return Material(Constrained(words, vectors, synonyms, antonyms), model.inputs | inputs, model.origin, used)


def _shared(db: Database, sources: Sequence[Model], candidates: Sequence[str]) -> Parts:
    """Each model looks the words up as it does when it scores. Encoders go last, when the fewest are left."""
    words, scorers = list(dict.fromkeys(candidates)), {}
    for model in sorted(sources, key=lambda model: model.format == "encoder"):
        scorer = VectorScorer(db, model, words)
        rows = {word: row for row, word in enumerate(scorer.known_words)}
        words, scorers[model.name] = [word for word in words if word in rows], (rows, scorer.vectors)
        if not words:
            names = in_words([f"'{each.name}'" for each in sources])
            raise WsdbError(f"{names} have no word in common. Choose models of one language.")
    found = (scorers[model.name] for model in sources)
    return Parts(words, [unit(vectors[[rows[word] for word in words]]) for rows, vectors in found])


def _words_to_encode(db: Database, constraints: Constraints | None) -> list[str]:
    """An encoder has no vocabulary, so it gets the words that have constraints and those of the datasets."""
    if constraints is None:
        constraints = Constraints()
        if wordnet := taxonomies.stored(db).get(DEFAULT_TAXONOMY):
            constraints.add_lexicon(taxonomies.load(db, wordnet))
    if not (words := constraints.words() + _dataset_words(db)):
        raise WsdbError("An encoder has no words of its own to start from. Load a dataset or WordNet first.")
    return words


def _dataset_words(db: Database) -> list[str]:
    return sorted(datasets.words(db, datasets.stored(db).values()))


# For each kind of material, what fetches it and which fields of `Wanted` that reads.
_FETCHERS: dict[str, tuple[Callable[[Database, Algorithm, Wanted], Material], tuple[str, ...]]] = {
    "corpus": (_text, ("corpus",)),
    "taxonomy": (_lexicon, ("taxonomy",)),
    "models": (_models, ("from_models",)),
    "synonyms": (_constrained, ("from_models", "taxonomy", "synonyms")),
    "synonyms and antonyms": (_constrained, ("from_models", "taxonomy", "synonyms", "antonyms")),
}
