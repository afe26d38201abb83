"""The record of each embedding model. Its vectors are in `model_contents`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsdb.readers.model_parts import VectorBatch
from wsdb.store import datasets, encoded_texts, methods, model_contents, runs
from wsdb.store.database import Database

# What the survey's tools give a pair that NASARI cannot score.
NASARI_FILL = 0.5
# The `cut_by` of a model that keeps only the words that the datasets of the time needed.
NEEDED = "--needed"

_DESCRIPTIONS = {
    "dense": "The cosine of the words' vectors ({dimensions} dimensions, from {source}).",
    "fasttext": "The cosine of the words' vectors, or of their subwords' ({dimensions} dimensions, from {source}).",
    "encoder": "The cosine of the words' encodings ({dimensions} dimensions, {pooling} pooling, from {source}).",
    "ppv": "The cosine of the words' sparse vectors (from {source}).",
    "nasari": "The largest weighted overlap between the vectors of the words' senses (from {source}).",
}


@dataclass(frozen=True)
class Model:
    model_id: int
    name: str
    source: str
    method_class: str
    words: int
    # Of sparse vectors, the most items that one has.
    dimensions: int
    content_hash: str
    format: str = "dense"
    settings: dict[str, Any] = field(default_factory=dict, hash=False)
    cut_by: str | None = None
    revision: str | None = None
    pooling: str | None = None

    @property
    def input_name(self) -> str:
        return f"model:{self.name}"

    @property
    def is_sparse(self) -> bool:
        return self.format in ("ppv", "nasari")

    @property
    def method(self) -> methods.Method:
        description = _DESCRIPTIONS[self.format].format_map(vars(self))
        fill = NASARI_FILL if self.format == "nasari" else 0.0
        return methods.Method(self.name, "model", self.method_class, description, fill=fill)


def stored(db: Database) -> dict[str, Model]:
    rows = db.rows("select * from base_models order by model_id")
    return {row["name"]: Model(**row | {"settings": json.loads(row["settings"])}) for row in rows}


def save(db: Database, model: Model) -> None:
    """Record a model whose vectors are in place. One of the same name and another number gives way."""
    if (earlier := stored(db).get(model.name)) and earlier.model_id != model.model_id:
        model_contents.delete(db, earlier.model_id)
    db.execute("delete from base_models where name = $name", name=model.name)
    db.insert("base_models", [vars(model) | {"settings": json.dumps(model.settings)}])
    methods.save(db, [model.method])
    runs.retire_outdated(db, {model.input_name: model.content_hash})


def remove(db: Database, model: Model) -> None:
    methods.remove(db, [model.name])
    # Measures draw on an encoder too.
    runs.delete(db, runs.using(db, model.input_name))
    model_contents.delete(db, model.model_id)
    datasets.delete_lookups(db, model.input_name)
    db.execute("delete from base_models where model_id = $id", id=model.model_id)
    encoded_texts.forget(db, model.name)


def add_encoded(db: Database, model: Model, batch: VectorBatch) -> None:
    """Keep the vectors of words that an encoder had not met. They are no new content, so no score goes stale."""
    count = db.value("select words from base_models where model_id = $id", id=model.model_id)
    model_contents.add(db, model.model_id, count, batch)
    update = "update base_models set words = $words where model_id = $id"
    db.execute(update, words=count + len(batch.words), id=model.model_id)


def look_up(db: Database, model: Model, words: Sequence[str]) -> tuple[pa.Table, NDArray[np.float32]]:
    """The words that have a stored dense vector, with what each matched and by which rule, and their vectors."""
    # An encoder has a vector of its own for every spelling, whichever it has met so far.
    found = model_contents.match(db, model.model_id, VectorBatch, words, exactly=model.format == "encoder")
    vectors = model_contents.vectors(db, model.model_id, found["word_no"].to_numpy(), model.dimensions)
    return found.drop_columns("word_no"), vectors
