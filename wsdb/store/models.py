"""Embedding models and their vectors."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsdb.store import datasets, methods, runs
from wsdb.store.database import Database


@dataclass(frozen=True)
class Model:
    model_id: int
    name: str
    source: str
    method_class: str
    words: int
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
    def method(self) -> methods.Method:
        description = f"The cosine of the words' vectors ({self.dimensions} dimensions, from {self.source})."
        return methods.Method(self.name, "model", self.method_class, description)


def stored(db: Database) -> dict[str, Model]:
    rows = db.rows("select * from base_models order by model_id")
    return {row["name"]: Model(**row | {"settings": json.loads(row["settings"])}) for row in rows}


def save(db: Database, model: Model) -> None:
    """Record a model whose vectors are in place. One of the same name and another number gives way."""
    if (earlier := stored(db).get(model.name)) and earlier.model_id != model.model_id:
        delete_vectors(db, earlier.model_id)
    db.execute("delete from base_models where name = $name", name=model.name)
    db.insert("base_models", [vars(model) | {"settings": json.dumps(model.settings)}])
    methods.save(db, [model.method])
    runs.retire_outdated(db, {model.input_name: model.content_hash})


def remove(db: Database, model: Model) -> None:
    methods.remove(db, [model.name])
    delete_vectors(db, model.model_id)
    datasets.delete_lookups(db, model.input_name)
    db.execute("delete from base_models where model_id = $id", id=model.model_id)


def delete_vectors(db: Database, model_id: int) -> None:
    db.execute("delete from base_vectors where model_id = $id", id=model_id)


def add_vectors(db: Database, model_id: int, first_word_no: int, words: pa.Array, vectors: NDArray[np.float32]) -> None:
    offsets = np.arange(len(vectors) + 1) * vectors[0].nbytes
    blobs = pa.Array.from_buffers(pa.large_binary(), len(vectors), [None, pa.py_buffer(offsets), pa.py_buffer(vectors)])
    rows = pa.table({"word_no": first_word_no + np.arange(len(words)), "word": words, "vector": blobs})
    db.append("base_vectors", rows, model_id=model_id)


def drop_repeated_words(db: Database, model_id: int) -> list[str]:
    """Keep the first vector of each word. Gives the word of each row that was dropped."""
    repeats = db.table(
        """select word, word_no from base_vectors
        join (select word, min(word_no) as first_no from base_vectors where model_id = $id
              group by word having count(*) > 1) using (word)
        where model_id = $id and word_no > first_no order by word_no""",
        id=model_id,
    )
    if len(repeats):
        drop = "delete from base_vectors where model_id = $id and word_no in (select word_no from repeats)"
        db.execute(drop, id=model_id, repeats=repeats)
    return repeats["word"].to_pylist()


def look_up(db: Database, model: Model, words: Sequence[str]) -> tuple[pa.Table, NDArray[np.float32]]:
    """The words that the model knows, with what each matched and by which rule, and a vector for each.

    A word matches as written; else with spaces for underscores; else in another case, the file's first.
    """
    found = db.table(
        """with candidates as (
            select wanted.word, vectors.word as matched, word_no, vector,
                case when wanted.word = vectors.word then 1
                     when replace(wanted.word, '_', ' ') = replace(vectors.word, '_', ' ') then 2
                     else 3 end as step
            from base_vectors vectors
            join wanted on lower(replace(vectors.word, '_', ' ')) = lower(replace(wanted.word, '_', ' '))
            where model_id = $id)
        select word, matched, ['as written', 'underscores', 'other case'][step] as rule, vector
        from candidates qualify row_number() over (partition by word order by step, word_no) = 1""",
        wanted=pa.table({"word": pa.array(words, pa.string())}),
        id=model.model_id,
    )
    fixed = found["vector"].cast(pa.binary(4 * model.dimensions)).combine_chunks()
    vectors = np.frombuffer(fixed.buffers()[1] or b"", "<f4", len(found) * model.dimensions)
    return found.drop_columns("vector"), vectors.reshape(-1, model.dimensions)
