"""Storing what a Python program brings: an array of vectors, or a function's scores."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError, check_name
from wsdb.hashing import hash_columns
from wsdb.ingest.embeddings import store_vectors
from wsdb.ingest.outcome import Ingested, status_of
from wsdb.progress import log
from wsdb.readers.model_parts import VectorBatch
from wsdb.store import methods, runs
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset
from wsdb.store.methods import Method
from wsdb.wording import count_of

BATCH_ROWS = 10_000


def store_array(
    db: Database, name: str, words: Sequence[str], vectors: Any, method_class: str | None, replace: bool
) -> Ingested:
    words, matrix = list(words), np.asarray(vectors)
    if matrix.ndim != 2 or len(matrix) != len(words) or matrix.dtype.kind not in "fiu" or not matrix.size:
        raise WsdbError(
            f"Give a matrix of numbers with a row for each of the {len(words):,} words, not {matrix.shape}."
        )
    if not all(isinstance(word, str) for word in words):
        raise WsdbError("The words must be strings.")
    batches = [
        VectorBatch.of_usable(
            words[start : start + BATCH_ROWS], np.ascontiguousarray(matrix[start : start + BATCH_ROWS], np.float32)
        )
        for start in range(0, len(words), BATCH_ROWS)
    ]
    if (left_out := len(words) - sum(len(batch.words) for batch in batches)) == len(words):
        raise WsdbError("Every vector is all zeros, or holds NaN or infinity.")
    if left_out:
        log.warning(f"{name}: left out {count_of(left_out, 'vector')} of all zeros, or with NaN or infinity.")
    return store_vectors(db, name, "an array", (batch for batch in batches if len(batch.words)), method_class, replace)


def save_function_scores(db: Database, method: Method, scores: Mapping[Dataset, pa.Table], replace: bool) -> None:
    """They are kept as imported scores, since nothing in the warehouse could compute them again."""
    methods.check_names_are_free(db, [check_name(method.name)], "imported")
    known, finished = runs.all_runs(db), {}
    for dataset, results in scores.items():
        inputs, earlier = (
            dataset.words_input | {"function": hash_columns(results["score"])},
            known.get((method.name, dataset.dataset_id)),
        )
        status = status_of(
            "method", method.name, earlier.result_key if earlier else None, runs.result_key(inputs), replace
        )
        if status != "unchanged":
            finished[method.name, dataset.dataset_id] = inputs, results
    with db.transaction():
        methods.save(db, [method])
        runs.save_whole(db, finished)
