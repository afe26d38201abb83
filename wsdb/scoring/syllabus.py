"""What the warehouse holds for a learned combination to learn from."""

from functools import cached_property

import numpy as np

from wsdb.arrays import Floats, Ints
from wsdb.errors import WsdbError
from wsdb.hashing import hash_values
from wsdb.learning.folds import NO_PAIRS
from wsdb.learning.lessons import FEWEST_ROWS, Lessons
from wsdb.scoring.names import resolve, with_members
from wsdb.store import datasets, methods, runs
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset
from wsdb.store.methods import Method
from wsdb.store.runs import Run

# Raise this when the learner changes, so that `wsdb score` fits again.
LEARNER_VERSION = "1"
# Enough that a model can still be fitted when a fold is left out.
FEWEST_RATED_PAIRS = 25
# More rows of one dataset would cost memory and teach little.
MOST_ROWS = 10_000


class Syllabus:
    """Good for as long as the members' runs and the datasets stay as they are."""

    def __init__(self, db: Database, method: Method) -> None:
        self._db, self.method = db, method
        self.rated = [dataset for dataset in datasets.stored(db).values() if dataset.rated]
        self._runs = {key: run for key, run in runs.all_runs(db).items() if not run.is_due}
        stored = methods.stored(db)
        self.parts = {member.name: with_members([member], stored) for member in resolve(method.members, stored)}

    def kind_of(self, dataset: Dataset) -> str:
        return dataset.kind or self.method.settings["kind"]

    def runs_on(self, dataset: Dataset) -> dict[str, Run]:
        keys = ((member, dataset.dataset_id) for member in self.method.members)
        return {key[0]: self._runs[key] for key in keys if key in self._runs}

    def is_imported(self, member: str) -> bool:
        return any(part.kind == "imported" for part in self.parts[member])

    def unscored(self) -> list[tuple[str, Dataset]]:
        """The members that wsdb could score on a rated dataset, and has not."""
        computed = [member for member in self.method.members if not self.is_imported(member)]
        return [(name, each) for each in self.rated for name in computed if (name, each.dataset_id) not in self._runs]

    def inputs_on(self, dataset: Dataset) -> dict[str, str]:
        """The members' runs there, and the lack of the others."""
        present = self.runs_on(dataset)
        absent = {runs.lack_of(name, dataset.name): "" for name in self.method.members if name not in present}
        return absent | {name: key for run in present.values() for name, key in run.as_input.items()}

    @cached_property
    def inputs(self) -> dict[str, str]:
        """All that any of its models depends on."""
        of_members = {name: key for dataset in self.rated for name, key in self.inputs_on(dataset).items()}
        return self.method.definition | {"learner": LEARNER_VERSION} | datasets.ratings_input(self._db) | of_members

    @cached_property
    def content_hash(self) -> str:
        """Unlike a run's key, it tells which member gave which scores."""
        keys = [{member: run.result_key for member, run in self.runs_on(each).items()} for each in self.rated]
        return hash_values(runs.result_key(self.inputs), keys)

    def scores_on(self, dataset: Dataset) -> Floats:
        """A row for each row of the dataset, and a column for each member."""
        return self._rated_scores[dataset] if dataset.rated else self._fetch_scores(dataset)

    @cached_property
    def _rated_scores(self) -> dict[Dataset, Floats]:
        return {dataset: self._fetch_scores(dataset) for dataset in self.rated}

    def _fetch_scores(self, dataset: Dataset) -> Floats:
        present = self.runs_on(dataset)
        results = runs.results(self._db, [run.run_id for run in present.values()]) if present else {}
        scores = np.full((dataset.pairs, len(self.method.members)), np.nan)
        for column, member in enumerate(self.method.members):
            if member in present:
                scores[:, column] = results[present[member].run_id]["score"].to_numpy()
        return scores

    def pairs_and_ratings(self, dataset: Dataset) -> tuple[Ints, Floats]:
        """Of each row of a rated dataset; NaN where it has no rating."""
        ids, pairs, gold = self._rated_rows
        return pairs[ids == dataset.dataset_id], gold[ids == dataset.dataset_id]

    def check_ratings(self) -> None:
        """Refuse what no scoring of the members could mend."""
        if not self.rated:
            raise WsdbError(
                "A learned combination needs rated pairs, and no dataset here has ratings. Load some, as in "
                "`wsdb ingest dataset MEN WS353Sim`, or combine with --by zscore, which needs none."
            )
        _check_enough(self._lessons([np.zeros((each.pairs, 1)) for each in self.rated]), "the datasets here have")
        for member in filter(self.is_imported, self.method.members):
            imported = [part.name for part in self.parts[member] if part.kind == "imported"]
            if not any(all((name, each.dataset_id) in self._runs for name in imported) for each in self.rated):
                raise WsdbError(
                    f"'{member}' is not scored on any rated dataset, so nothing can be learned about it. "
                    "Load its scores with `wsdb ingest scores`, or leave it out."
                )

    def check_scores(self) -> None:
        if not self.rated:
            self.check_ratings()
        _check_enough(self.lessons, "its members have scored")

    @cached_property
    def lessons(self) -> Lessons:
        return self._lessons(list(map(self.scores_on, self.rated)))

    @cached_property
    def _rated_rows(self) -> tuple[Ints, Ints, Floats]:
        rows = datasets.pair_numbers(self._db)
        return rows["dataset_id"].to_numpy(), rows["pair"].to_numpy(), rows["gold"].to_numpy()

    def _lessons(self, scores: list[Floats]) -> Lessons:
        parts = []
        for dataset, own_scores in zip(self.rated, scores, strict=True):
            pairs, gold = self.pairs_and_ratings(dataset)
            rows = np.flatnonzero(~np.isnan(gold))[:: -(-dataset.rated // MOST_ROWS)]
            labels = (np.full(len(rows), each) for each in (dataset.dataset_id, dataset.family, self.kind_of(dataset)))
            parts.append((own_scores[rows], gold[rows], pairs[rows], *labels))
        return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def _check_enough(lessons: Lessons, counted: str) -> None:
    if (found := lessons.without(NO_PAIRS).pairs) < FEWEST_RATED_PAIRS:
        raise WsdbError(
            f"Too few pairs to learn from: a learned combination needs {FEWEST_RATED_PAIRS} different rated pairs, in "
            f"datasets of {FEWEST_ROWS} or more whose ratings vary, and {counted} {found}. Load more with "
            "`wsdb ingest dataset`, or combine with --by zscore, which needs no ratings."
        )
