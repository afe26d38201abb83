"""Scoring a learned combination: each dataset by a model that did not see it, and new pairs by one that saw all."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from wsdb.arrays import Floats
from wsdb.errors import WsdbError
from wsdb.learning.folds import FOLDS, Fold, Scheme, everything, hold_out
from wsdb.learning.lessons import Lessons
from wsdb.learning.model import Model
from wsdb.progress import log, progress_bar
from wsdb.readers.tuning import tuned_on
from wsdb.scoring.batch import Reason, Scores, rounded
from wsdb.scoring.syllabus import Syllabus
from wsdb.store import learned, runs
from wsdb.store.database import Database, Row
from wsdb.store.datasets import Dataset
from wsdb.store.methods import Method
from wsdb.store.runs import Run
from wsdb.wording import count_of, in_words

KINDS = ("similarity", "relatedness")
IN_WORDS = {
    Scheme.FAMILY: "Learned from {learned}, without the family {family} and without any of its pairs.",
    Scheme.OTHER_KIND: "Learned from {learned}, without the family {family} and without any of its pairs. "
    "There are too few other {kind} ratings, so those of the other kind were used too.",
    Scheme.CROSS_VALIDATION: f"{FOLDS}-fold cross-validation within the family {{family}}, as there are too few "
    "ratings outside it. A pair's model saw the ratings of the family's other pairs.",
    Scheme.UNRATED: "It has no ratings, so its model was fitted on everything: {learned}.",
}


def combiner_for_new_pairs(db: Database, method: Method) -> Callable[[Floats], Scores]:
    syllabus, kind = Syllabus(db, method), method.settings["kind"]
    if stored := learned.models(db, method.name, syllabus.content_hash):
        model = Model.from_json(stored[kind])
    else:
        try:
            syllabus.check_scores()
        except WsdbError as error:
            raise WsdbError(f"'{method.name}' has no current model. Run `wsdb score`. {error}") from error
        model = _fit(everything(syllabus.lessons, kind))
        log.warning(f"'{method.name}' is out of date, so it was fitted on the stored scores. `wsdb score` renews it.")
    return lambda members: _as_scores(model.predict(np.where(np.isfinite(members), members, np.nan).T))


def learn_runs(db: Database, method: Method, chosen: Sequence[Dataset]) -> list[Run]:
    """Compute and store its scores on those of these datasets that lack current ones."""
    syllabus, known = Syllabus(db, method), runs.all_runs(db)
    common = syllabus.inputs | {f"lessons:{method.name}": syllabus.content_hash}
    due = {}
    for dataset in filter(syllabus.runs_on, chosen):
        inputs = common | syllabus.inputs_on(dataset) | dataset.kind_input
        run = known.get((method.name, dataset.dataset_id))
        if not run or run.is_due or run.result_key != runs.result_key(inputs):
            due[dataset] = inputs
    if not due or not _can_learn(syllabus):
        return []

    learner, finished, folds = Learner(db, syllabus), {}, []
    with progress_bar(f"Learning {method.name}") as progress:
        for done, (dataset, inputs) in enumerate(due.items(), 1):
            values, fold = learner.score(dataset)
            finished[method.name, dataset.dataset_id] = inputs, _as_scores(values).to_table()
            folds.append(fold | {"dataset_id": dataset.dataset_id, "result_key": runs.result_key(inputs)})
            progress(done, len(due))
    for scheme in (Scheme.CROSS_VALIDATION, Scheme.OTHER_KIND):
        if names := [dataset.name for dataset, fold in zip(due, folds, strict=True) if fold["scheme"] == scheme]:
            log.info(f"{method.name} on {in_words(names)}: {scheme}. The view learned_folds says why.")
    models = [{"kind": kind, "model": model.to_json()} for kind, model in learner.full_models.items()]
    shares = learner.shares()
    with db.transaction():
        learned.save_models(db, method.name, syllabus.content_hash, models, shares)
        learned.save_folds(db, method.name, folds)
        return runs.save_whole(db, finished)


class Learner:
    """Fits each model once: the datasets of one family and kind share theirs."""

    def __init__(self, db: Database, syllabus: Syllabus) -> None:
        self._db, self._syllabus = db, syllabus
        self._members = list(syllabus.method.members)
        self._held_out: dict[tuple[str, str], tuple[Scheme, list[tuple[Fold, Model]]]] = {}

    @cached_property
    def full_models(self) -> dict[str, Model]:
        if stored := learned.models(self._db, self._syllabus.method.name, self._syllabus.content_hash):
            return {kind: Model.from_json(stored[kind]) for kind in KINDS}
        if len(set(self._syllabus.lessons.kind)) == 1:
            return dict.fromkeys(KINDS, _fit(self._everything(KINDS[0])))
        return {kind: _fit(self._everything(kind)) for kind in KINDS}

    def score(self, dataset: Dataset) -> tuple[Floats, Row]:
        """Its scores, and how they were held out."""
        kind, scores = self._syllabus.kind_of(dataset), self._syllabus.scores_on(dataset)
        if not dataset.rated:
            return self.full_models[kind].predict(scores), self._described(dataset, Scheme.UNRATED, [])
        pairs, gold = self._syllabus.pairs_and_ratings(dataset)
        scheme, folds = self._folds(dataset.family, kind)
        values, is_unrated = np.full(dataset.pairs, np.nan), np.isnan(gold)
        values[is_unrated] = self.full_models[kind].predict(scores[is_unrated])
        for fold, model in folds:
            rows = np.isin(pairs, fold.pairs) & ~is_unrated
            values[rows] = model.predict(scores[rows])
        return values, self._described(dataset, scheme, [fold.lessons for fold, _ in folds])

    def shares(self) -> list[Row]:
        """For the kinds that have ratings of their own, and the one that scores new pairs."""
        from wsdb.learning.fitting import shares

        used = {self._syllabus.method.settings["kind"], *map(self._syllabus.kind_of, self._syllabus.rated)}
        return [
            {"kind": kind, "member": member, "share": float(share), "tuned_on": self._tuned_on(member)}
            for kind in sorted(used)
            for member, share in zip(self._members, shares(self.full_models[kind], self._everything(kind)), strict=True)
        ]

    def _everything(self, kind: str) -> Lessons:
        return everything(self._syllabus.lessons, kind)

    def _folds(self, family: str, kind: str) -> tuple[Scheme, list[tuple[Fold, Model]]]:
        if (family, kind) not in self._held_out:
            own = [self._syllabus.pairs_and_ratings(each)[0] for each in self._syllabus.rated if each.family == family]
            scheme, folds = hold_out(self._syllabus.lessons, family, np.concatenate(own), kind)
            # Where the only ratings that differ are in one fold, it has nothing to learn from and stays unscored.
            self._held_out[family, kind] = scheme, [(fold, _fit(fold.lessons)) for fold in folds if len(fold.lessons)]
        return self._held_out[family, kind]

    def _described(self, dataset: Dataset, scheme: Scheme, seen: list[Lessons]) -> Row:
        from wsdb.learning.fitting import best_member

        kind = self._syllabus.kind_of(dataset)
        lessons = min(seen, key=len) if seen else self._everything(kind)
        source = f"{count_of(lessons.pairs, 'pair')} of {in_words(np.unique(lessons.family).tolist())}"
        rest = " Its unrated rows have the model that was fitted on everything." * (0 < dataset.rated < dataset.pairs)
        return {
            "kind": kind,
            "scheme": str(scheme),
            "held_out": IN_WORDS[scheme].format(learned=source, family=dataset.family, kind=kind) + rest,
            "training_pairs": lessons.pairs,
            "best_member": self._members[best_member(lessons)] if len(seen) == 1 else None,
        }

    def _tuned_on(self, member: str) -> str | None:
        parts = (part.name for part in self._syllabus.parts[member] if part.kind != "measure")
        return ", ".join(sorted(set(filter(None, map(tuned_on, parts))))) or None


def _can_learn(syllabus: Syllabus) -> bool:
    """If not, it says why. That must not keep other methods from being scored."""
    name = syllabus.method.name
    if missing := syllabus.unscored():
        member, dataset = missing[0]
        log.warning(
            f"'{name}' is left unscored: it learns from every rated dataset, and '{member}' is not scored on "
            f"{dataset.name}. Run `wsdb score {name}` without --dataset."
        )
        return False
    try:
        syllabus.check_scores()
    except WsdbError as error:
        log.warning(f"'{name}' is left unscored. {error}")
        return False
    return True


def _fit(lessons: Lessons) -> Model:
    # Scoring with a stored model should not wait for scikit-learn.
    from wsdb.learning.fitting import fit

    return fit(lessons)


def _as_scores(values: Floats) -> Scores:
    return Scores(rounded(values), np.full(len(values), Reason.MEMBER_UNSCORED, dtype=np.int8))
