"""Methods made from other methods."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import isfinite

import numpy as np

from wsdb.arrays import Floats
from wsdb.errors import WsdbError, check_choice, check_name
from wsdb.scoring import learned
from wsdb.scoring.batch import Reason, Scores, rounded
from wsdb.scoring.names import resolve, with_members
from wsdb.scoring.syllabus import Syllabus
from wsdb.stats.combining import SCALES, combine
from wsdb.store import counts, methods, runs
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset
from wsdb.store.methods import Method
from wsdb.store.runs import Run

# From a row of scores for each member to the combination's.
Combiner = Callable[[Floats], Scores]
SCALE_WORDS = {"mean": "raw scores", "zscore": "z-scores", "rank": "ranks"}
LEARNED = "learned"


def define(
    db: Database,
    names: Sequence[str],
    name: str,
    by: str,
    weights: Sequence[float] | None,
    replace: bool,
    kind: str | None = None,
) -> Method:
    """The combination, checked but not stored. A group's weight is shared equally among its members."""
    by, stored = check_choice("way to combine", by, [*SCALES, LEARNED]), methods.stored(db)
    if by == LEARNED and weights is not None:
        raise WsdbError("--by learned finds the weights itself. Leave out --weights.")
    if by != LEARNED and kind is not None:
        raise WsdbError("--kind applies only to --by learned. Leave it out.")
    methods.check_names_are_free(db, [check_name(name)], "combination")
    if weights is not None and (len(weights) != len(names) or not all(isfinite(w) and w > 0 for w in weights)):
        raise WsdbError(f"Give one weight above 0 for each of the {len(names)} members, in their order.")
    shares: dict[str, float] = {}
    for place, each in enumerate(names):
        group = resolve([each], stored, counts.stored(db))
        for member in group:
            shares[member.name] = shares.get(member.name, 0) + (weights[place] / len(group) if weights else 1.0)
    if len(shares) < 2:
        raise WsdbError("A combination needs at least two different members.")
    parts = with_members(resolve(shares, stored), stored)
    if name in (part.name for part in parts):
        raise WsdbError(f"'{name}' cannot be made from itself. Choose another --name.")

    if by == LEARNED:
        kind = check_choice("kind", kind or learned.KINDS[0], learned.KINDS)
        settings: dict[str, object] = {"members": dict.fromkeys(sorted(shares), 1.0), "kind": kind}
        description = f"Learned from {', '.join(shares)}, with each dataset's ratings held out."
    else:
        # Imported scores are ranked exactly as they came, and so are their means.
        settings = {"members": shares, "rounded": all(part.kind != "imported" for part in parts)}
        is_even = len(set(shares.values())) == 1
        listed = (member if is_even else f"{member} (weight {share:g})" for member, share in shares.items())
        description = f"The mean of the {SCALE_WORDS[by]} of {', '.join(listed)}."
    method = Method(
        name=name,
        kind="combination",
        method_class="combination",
        description=description,
        settings={"by": by} | settings,
        is_symmetric=all(part.is_symmetric for part in parts),
        fill=None,
    )
    if name in stored and stored[name].settings != method.settings and not replace:
        raise WsdbError(f"The combination '{name}' exists, with other members or settings. Give --replace.")
    _refuse_learning_from_learned(stored | {name: method})
    if is_learned(method):
        Syllabus(db, method).check_ratings()
    return method


def is_learned(method: Method) -> bool:
    return method.settings.get("by") == LEARNED


def _refuse_learning_from_learned(defined: Mapping[str, Method]) -> None:
    """A learned member's scores on the training data come from models that saw the ratings being held out."""
    for outer in filter(is_learned, defined.values()):
        for inner in filter(is_learned, with_members([outer], defined)[:-1]):
            raise WsdbError(
                f"'{outer.name}' would learn from '{inner.name}', which has seen ratings and would pass them on. "
                f"Make '{outer.name}' from the members of '{inner.name}' instead."
            )


def combined_scores(
    method: Method, members: Floats, filled: Floats | None = None, reference: Floats | None = None
) -> Scores:
    """`members` has a row of scores for each member; `filled` has the same under the survey's rule."""

    def mean(rows: Floats) -> Floats:
        values = combine(rows, np.array(list(method.members.values())), method.settings["by"], reference)
        return rounded(values) if method.settings["rounded"] else values

    reasons = np.full(members.shape[1], Reason.MEMBER_UNSCORED, dtype=np.int8)
    return Scores(mean(members), reasons, fills=None if filled is None else mean(filled))


def combiner_for_new_pairs(db: Database, method: Method) -> Combiner:
    if is_learned(method):
        return learned.combiner_for_new_pairs(db, method)
    reference = None if method.settings["by"] == "mean" else _stored_member_scores(db, method)
    return partial(combined_scores, method, reference=reference)


def _stored_member_scores(db: Database, method: Method) -> Floats:
    """The members' scores on all stored pairs that they all scored: the scale for a pair that is in no dataset."""
    rows = db.table(
        """select list(score order by list_position($members, method)) as scores from stored_scores
        where list_contains($members, method) and score is not null
        group by dataset_id, pair_no having count(*) = len($members) order by dataset_id, pair_no""",
        members=list(method.members),
    )
    if not len(rows):
        raise WsdbError(
            f"'{method.name}' takes its scale from its members' stored scores, and there are none. Run `wsdb score`."
        )
    return rows["scores"].combine_chunks().flatten().to_numpy().reshape(len(rows), -1).T


def combine_runs(db: Database, plan: Mapping[Dataset, Sequence[Method]]) -> list[Run]:
    """Compute the planned combinations wherever all their members have scores, and they have none."""
    computed = _average_runs(db, plan)
    learners = {method.name: method for planned in plan.values() for method in filter(is_learned, planned)}
    for method in learners.values():
        computed += learned.learn_runs(db, method, [dataset for dataset, planned in plan.items() if method in planned])
    # A learned combination can be a member of an average in its turn.
    return computed + (_average_runs(db, plan) if learners else [])


def _average_runs(db: Database, plan: Mapping[Dataset, Sequence[Method]]) -> list[Run]:
    computed: list[Run] = []
    for dataset, planned in plan.items():
        waiting = [method for method in planned if method.members and not is_learned(method)]
        # A combination of combinations becomes ready in a later round.
        while waiting and (ready := _ready(db, dataset, waiting)):
            results = runs.results(db, [run.run_id for members in ready.values() for run in members])
            finished = {}
            for method in (method for method in waiting if method.name in ready):
                members = ready[method.name]
                scores, filled = (
                    np.stack([results[run.run_id][column].to_numpy() for run in members])
                    for column in ("score", "filled")
                )
                inputs = method.definition | {name: key for run in members for name, key in run.as_input.items()}
                finished[method.name, dataset.dataset_id] = (
                    inputs,
                    combined_scores(method, scores, filled).to_table(),
                )
            with db.transaction():
                computed += runs.save_whole(db, finished)
    return computed


def _ready(db: Database, dataset: Dataset, combinations: Sequence[Method]) -> dict[str, list[Run]]:
    """The members' runs of each combination that can be computed now."""
    complete = {
        run.method: run for run in runs.all_runs(db).values() if run.dataset_id == dataset.dataset_id and not run.is_due
    }
    return {
        method.name: [complete[member] for member in method.members]
        for method in combinations
        if method.name not in complete and method.members.keys() <= complete.keys()
    }
