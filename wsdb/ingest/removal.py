"""Taking things out of the warehouse, with the scores that were made from them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from wsdb.errors import WsdbError, check_choice, unknown
from wsdb.store import analogies, corpora, counts, datasets, families, methods, models, recipes, runs, taxonomies
from wsdb.store.database import Database

Record = TypeVar("Record")
KINDS = ("dataset", "model", "method", "taxonomy", "ic", "suite", "corpus", "analogies")
OTHER_NAMES = {
    "embedding": "model",
    "wordnet": "taxonomy",
    "ontology": "taxonomy",
    "taxonomie": "taxonomy",
    "score": "method",
    "corpu": "corpus",
    "corpora": "corpus",
    "analogy": "analogies",
    "analogie": "analogies",
}


def kind_named(what: str) -> str:
    singular = what.lower().removesuffix("s")
    return check_choice("kind of thing", OTHER_NAMES.get(singular, singular), KINDS)


def remove(db: Database, kind: str, names: Sequence[str], dataset_names: Sequence[str]) -> None:
    if dataset_names and kind != "method":
        raise WsdbError("--dataset applies only to `wsdb remove method`.")
    with db.transaction():
        if kind == "dataset":
            for dataset in datasets.named(db, names):
                datasets.remove(db, dataset)
            families.assign(db)
        elif kind == "model":
            for model in _named(kind, names, models.stored(db)):
                models.remove(db, model)
        elif kind == "taxonomy":
            for taxonomy in _named(kind, names, taxonomies.stored(db)):
                taxonomies.remove(db, taxonomy)
        elif kind == "ic":
            for counted in _named("set of counts", names, counts.stored(db)):
                counts.remove(db, counted)
        elif kind == "corpus":
            for corpus in _named(kind, names, corpora.stored(db)):
                corpora.remove(db, corpus)
        elif kind == "analogies":
            for question_set in _named("question set", names, {name: name for name in analogies.stored(db)}):
                analogies.remove(db, question_set)
        elif kind == "suite":
            for suite in _named("suite of your own", names, {name: name for name in datasets.own_suites(db)}):
                datasets.save_suite(db, suite, [])
        else:
            _remove_methods(db, names, [dataset.dataset_id for dataset in datasets.named(db, dataset_names)])
        methods.forget_unused(db)
        recipes.forget_outdated(db)


def _remove_methods(db: Database, names: Sequence[str], dataset_ids: list[int]) -> None:
    """A model's vectors stay, and so it stays a method with no scores."""
    chosen = _named("method", names, methods.stored(db))
    own = [run for run in runs.all_runs(db).values() if run.method in names]
    runs.delete(db, [run.run_id for run in own if not dataset_ids or run.dataset_id in dataset_ids])
    if not dataset_ids:
        methods.remove(db, [method.name for method in chosen if method.kind != "model"])


def _named(what: str, names: Sequence[str], known: Mapping[str, Record]) -> list[Record]:
    for name in names:
        if name not in known:
            raise unknown(what, name, known, "`wsdb list` shows what is there.")
    return [known[name] for name in dict.fromkeys(names)]
