"""Reading all of a model, in the order of its file."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError, unknown
from wsdb.readers.model_parts import VectorBatch
from wsdb.store import models
from wsdb.store.database import Database
from wsdb.store.models import Model
from wsdb.vectors.pooling import Vectors
from wsdb.vectors.units import unit

BATCH_NUMBERS = 15_000_000
_WORD_TABLES = {"ppv": "base_sparse_vectors", "nasari": "base_model_senses"}


def named(db: Database, name: str) -> Model:
    if name not in (known := models.stored(db)):
        raise unknown("model", name, known, "`wsdb list models` shows what is loaded.")
    return known[name]


def dense(db: Database, name: str) -> Model:
    if (model := named(db, name)).is_sparse:
        raise WsdbError(
            f"'{name}' has sparse vectors, and this needs dense ones. Choose another model; "
            "if wsdb trained this one, training it with --dimensions 500 makes it dense."
        )
    return model


def words(db: Database, model: Model) -> list[str]:
    table = _WORD_TABLES.get(model.format, "base_vectors")
    query = f"select word from {table} where model_id = $id group by word order by min(word_no)"
    return db.table(query, id=model.model_id)["word"].to_pylist()


def unit_vectors(db: Database, model: Model, first: int) -> tuple[list[str], Vectors]:
    """So many of a dense model's words, and their vectors at length 1."""
    found, vectors = list[str](), np.empty((first, model.dimensions), np.float32)
    for batch in batches(db, model):
        room = first - len(found)
        vectors[len(found) : len(found) + len(batch)] = unit(batch.vectors[:room])
        found += batch.words[:room].to_pylist()
        if len(found) == first:
            break
    return found, vectors


def batches(db: Database, model: Model) -> Iterator[VectorBatch]:
    last = db.value("select coalesce(max(word_no), -1) from base_vectors where model_id = $id", id=model.model_id)
    size = max(1, BATCH_NUMBERS // model.dimensions)
    for start in range(0, last + 1, size):
        # Sorting in DuckDB would copy the vectors twice more.
        rows = db.table(
            """select word_no, word, vector from base_vectors
            where model_id = $id and word_no >= $start and word_no < $start + $size""",
            id=model.model_id,
            start=start,
            size=size,
        ).sort_by("word_no")
        if len(rows):
            numbers = rows["vector"].cast(pa.binary(4 * model.dimensions)).combine_chunks().buffers()[1]
            vectors = np.frombuffer(numbers, "<f4", len(rows) * model.dimensions).reshape(len(rows), -1)
            yield VectorBatch(rows["word"].combine_chunks(), vectors)
