"""Loading per-pair scores that another tool made."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError, check_choice, check_name
from wsdb.hashing import hash_columns, hash_values
from wsdb.ingest.datasets import Incoming, describe_dataset, report_audit, save_dataset
from wsdb.ingest.outcome import Ingested, status_of
from wsdb.readers.scores import ScoreColumn
from wsdb.store import datasets, families, methods, runs
from wsdb.store.database import Database
from wsdb.store.methods import Method

NO_SCORE = "the imported file has no score"
# Ratings that were written with fewer decimals are still the same ratings.
RATING_TOLERANCE = 0.005 + 1e-9


def ingest_scores(
    db: Database, incoming: Incoming, columns: list[ScoreColumn], method_class: str | None, replace: bool
) -> Ingested:
    method_class = method_class and check_choice("class", method_class, methods.CLASSES)
    stored, known = methods.stored(db), runs.all_runs(db)
    methods.check_names_are_free(db, [check_name(column.name) for column in columns], "imported")
    with db.transaction():
        dataset = datasets.stored(db).get(incoming.name)
        is_new = dataset is None
        if dataset:
            _check_rows_match(datasets.rows(db, dataset), incoming)
            dataset = describe_dataset(db, dataset, incoming)
        else:
            dataset, _ = save_dataset(db, incoming, replace=False)
        families.assign(db)

        imported, finished, statuses = [], {}, set()
        for column in columns:
            method = _method(column, stored.get(column.name), method_class)
            inputs = dataset.words_input | {"file": hash_values(hash_columns(column.scores), column.fill)}
            earlier = known.get((column.name, dataset.dataset_id))
            earlier_key = earlier.result_key if earlier else None
            status = status_of("method", column.name, earlier_key, runs.result_key(inputs), replace)
            if status != "unchanged":
                finished[column.name, dataset.dataset_id] = inputs, _results(column, method)
            imported.append(method)
            statuses.add(status)
        methods.save(db, imported)
        runs.save_whole(db, finished)
    report_audit(db, [dataset.name] * is_new)
    status = next(status for status in ("replaced", "added", "unchanged") if status in statuses)
    return Ingested(dataset.name, status, f"scores for {dataset.pairs:,} pairs ({incoming.file.layout})")


def _method(column: ScoreColumn, earlier: Method | None, method_class: str | None) -> Method:
    return Method(
        name=column.name,
        kind="imported",
        method_class=method_class or (earlier.method_class if earlier else column.method_class or "other"),
        description="Scores imported from a file.",
        fill=earlier.fill if earlier else column.fill or 0.0,
    )


def _results(column: ScoreColumn, method: Method) -> pa.Table:
    is_unscored = column.scores.is_null()
    # A file may mark unknown pairs in another way than the method's first file did.
    own_fill = None if column.fill in (None, method.fill) else column.fill
    return pa.table(
        {
            "pair_no": np.arange(1, len(column.scores) + 1, dtype=np.int32),
            "score": column.scores,
            "reason": pc.if_else(is_unscored, NO_SCORE, None),
            "fill": pc.if_else(is_unscored, pa.scalar(own_fill, pa.float64()), None),
        }
    )


def _check_rows_match(rows: pa.Table, incoming: Incoming) -> None:
    """Tools often lower the case, or join phrases with underscores; that leaves the pair the same."""
    given = incoming.file.pairs
    shared = min(len(rows), len(given))
    differs = np.zeros(shared, dtype=bool)
    for column in ("word1", "word2"):
        ours, theirs = (
            pc.replace_substring(pc.utf8_lower(table[column][:shared]), "_", " ") for table in (rows, given)
        )
        differs |= pc.not_equal(ours, theirs).to_numpy()
    differs |= np.abs(rows["gold"][:shared].to_numpy() - given["gold"][:shared].to_numpy()) > RATING_TOLERANCE
    if differs.any() or len(rows) != len(given):
        first = int(differs.argmax()) if differs.any() else shared
        raise WsdbError(
            f"{incoming.source} does not match the dataset '{incoming.name}': row {first + 1} is "
            f"{_row_text(given, first)} in the file and {_row_text(rows, first)} in the dataset. "
            "Give the same rows in the same order, or name a new dataset with --dataset."
        )


def _row_text(table: pa.Table, place: int) -> str:
    if place >= len(table):
        return "missing"
    row = table.slice(place, 1).to_pylist()[0]
    return f"'{row['word1']}, {row['word2']}'" + ("" if row["gold"] is None else f" (rated {row['gold']:g})")
