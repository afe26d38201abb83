"""Rated scores as arrays, for the statistics that SQL cannot express."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats
from wsdb.store.database import Database


@dataclass(frozen=True)
class RatedScores:
    """One dataset's rated rows."""

    gold: Floats
    # Each row's words, without order or case.
    pairs: list[str]
    # By method; NaN where a pair has no score.
    scores: dict[str, Floats]


def by_dataset(db: Database, policy: str = "scored", methods: list[str] | None = None) -> dict[str, RatedScores]:
    """The datasets that have scores, in the order in which they were loaded."""
    runs = db.table(
        """select dataset, method, list(score order by pair_no) as scores
        from scores_under($policy, methods := $methods) group by dataset, method order by method""",
        policy=policy,
        methods=methods,
    )
    scores: dict[str, dict[str, Floats]] = {}
    for dataset, method, values in zip(*runs.columns, strict=True):
        scores.setdefault(dataset.as_py(), {})[method.as_py()] = values.values.to_numpy(zero_copy_only=False)
    rows = db.rows(
        """select dataset, list(gold order by pair_no) as gold, list(pair_key(word1, word2) order by pair_no) as pairs
        from dataset_pairs join datasets using (dataset) where gold is not null
        group by dataset, dataset_id order by dataset_id"""
    )
    return {
        row["dataset"]: RatedScores(np.array(row["gold"]), row["pairs"], scores[row["dataset"]])
        for row in rows
        if row["dataset"] in scores
    }


@contextmanager
def standing_in(db: Database, datasets: dict[str, RatedScores]) -> Iterator[None]:
    """Have the views work on these scores, which are stored nowhere, in place of the warehouse's."""
    runs = [(number, name, method) for number, (name, rated) in enumerate(datasets.items()) for method in rated.scores]
    given = [
        {"dataset_id": number, "dataset": name, "run_id": run_id, "method": method}
        | {"gold": datasets[name].gold, "scores": datasets[name].scores[method]}
        for run_id, (number, name, method) in enumerate(runs)
    ]
    db.execute(
        """create temp table rated_scores as
        select * replace (nullif(score, 'nan'::double) as score) from (
            select dataset_id, dataset, run_id, method, generate_subscripts(gold, 1) as pair_no, unnest(gold) as gold,
                unnest(scores) as score, null::double as filled, '' as word1, '' as word2
            from given)""",
        given=pa.Table.from_pylist(given),
    )
    yield
    db.execute("drop table temp.rated_scores")


def holm(db: Database, p_values: list[float | None]) -> list[float | None]:
    return db.column("select p_holm from adjust_p_values($p_values::double[])", p_values=p_values)
