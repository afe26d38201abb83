"""The vectors, subwords and senses of models: adding them in batches, and finding those of some words."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wsdb.arrays import Ints
from wsdb.readers.model_parts import Part, SenseBatch, SparseBatch, SubwordBatch, VectorBatch
from wsdb.store.database import Database

TABLES = {
    VectorBatch: "base_vectors",
    SubwordBatch: "base_subwords",
    SparseBatch: "base_sparse_vectors",
    SenseBatch: "base_model_senses",
}
# With one thread DuckDB appends a batch in place, at a third of the cost. Trying to compress floats as strings
# takes longer than writing them and saves nothing. Each row group that waits to be written is 150 MB.
_BULK_SETTINGS = {"threads": 1, "force_compression": "uncompressed", "write_buffer_row_group_count": 1}


@contextmanager
def bulk_transaction(db: Database) -> Iterator[None]:
    """A transaction that can add gigabytes quickly and in bounded memory."""
    usual = {name: db.value("select current_setting($name)", name=name) for name in _BULK_SETTINGS}
    _configure(db, _BULK_SETTINGS)
    try:
        with db.transaction():
            yield
    finally:
        # After a fatal error, such as a full disk, DuckDB refuses this too, which must not hide the cause.
        with suppress(duckdb.Error):
            _configure(db, usual)


def _configure(db: Database, settings: Mapping[str, object]) -> None:
    for name, value in settings.items():
        db.execute(f"set {name} = $value", value=value)


def add(db: Database, model_id: int, first_word_no: int, part: Part) -> None:
    match part:
        case VectorBatch(words, vectors):
            columns = {"word": words, "vector": _as_blobs(vectors)}
        case SubwordBatch(buckets, vectors):
            columns = {"bucket": buckets, "vector": _as_blobs(vectors)}
        case SparseBatch(words, items):
            columns = {"word": words, "items": items}
        case SenseBatch(words, senses):
            columns = {"word": words, "sense": senses}
    if "word" in columns:
        columns["word_no"] = first_word_no + np.arange(len(columns["word"]))
    # Until its transaction ends DuckDB holds on to all that was registered, so it gets a reader that lets go.
    waiting = [pa.record_batch(columns)]
    reader = pa.RecordBatchReader.from_batches(waiting[0].schema, (waiting.pop() for _ in range(1)))
    db.connection.register("part", reader)
    db.execute(f"insert into {TABLES[type(part)]} by name select *, $id as model_id from part", id=model_id)
    db.connection.unregister("part")


def delete(db: Database, model_id: int) -> None:
    for table in (*TABLES.values(), "base_sought_words"):
        db.execute(f"delete from {table} where model_id = $id", id=model_id)


def drop_repeated_words(db: Database, model_id: int, kind: type[VectorBatch | SparseBatch]) -> list[str]:
    """Keep the first vector of each word. Gives the word of each row that was dropped."""
    table = TABLES[kind]
    repeats = db.table(
        f"""select word, word_no from {table}
        join (select word, min(word_no) as first_no from {table} where model_id = $id
              group by word having count(*) > 1) using (word)
        where model_id = $id and word_no > first_no order by word_no""",
        id=model_id,
    )
    if len(repeats):
        drop = f"delete from {table} where model_id = $id and word_no in (select word_no from repeats)"
        db.execute(drop, id=model_id, repeats=repeats)
    return repeats["word"].to_pylist()


def count_words_with_senses(db: Database, model_id: int) -> int:
    return db.value("select count(distinct word) from base_model_senses where model_id = $id", id=model_id)


def save_sought_words(db: Database, model_id: int, words: Sequence[str]) -> None:
    db.append("base_sought_words", _word_table(words), model_id=model_id)


def sought_words(db: Database, model_id: int) -> set[str]:
    return set(db.column("select word from base_sought_words where model_id = $id", id=model_id))


def folded(words: pa.Array) -> pa.Array:
    """The form in which words are equal if `match` can match them."""
    return pc.utf8_lower(pc.replace_substring(words, "_", " "))


def match(db: Database, model_id: int, kind: type[Part], words: Sequence[str], exactly: bool = False) -> pa.Table:
    """The words that the model knows: word, what it matched, by which rule, and the number of that row.

    A word matches as written; else with spaces for underscores; else in another case, the file's first.
    """
    key = "{}" if exactly else "lower(replace({}, '_', ' '))"
    return db.table(
        f"""with candidates as (
            select wanted.word, known.word as matched, word_no,
                case when wanted.word = known.word then 1
                     when replace(wanted.word, '_', ' ') = replace(known.word, '_', ' ') then 2
                     else 3 end as step
            from {TABLES[kind]} known join wanted on {key.format("known.word")} = {key.format("wanted.word")}
            where model_id = $id)
        select word, matched, ['as written', 'underscores', 'other case'][step] as rule, word_no
        from candidates qualify row_number() over (partition by word order by step, word_no) = 1""",
        wanted=_word_table(words),
        id=model_id,
    )


def vectors(db: Database, model_id: int, word_nos: Ints, dimensions: int) -> NDArray[np.float32]:
    return _as_matrix(_fetch(db, model_id, "base_vectors", "word_no", word_nos, "vector"), dimensions)


def subword_vectors(db: Database, model_id: int, buckets: Ints, dimensions: int) -> NDArray[np.float32]:
    return _as_matrix(_fetch(db, model_id, "base_subwords", "bucket", buckets, "vector"), dimensions)


def sparse_items(db: Database, model_id: int, word_nos: Ints) -> pa.Array:
    return _fetch(db, model_id, "base_sparse_vectors", "word_no", word_nos, "items")


def senses(db: Database, model_id: int, words: Sequence[str]) -> pa.Table:
    """The distinct senses of words as the model writes them: the word's place in the list, and the sense."""
    return db.table(
        """select distinct place, sense from base_model_senses join wanted using (word)
        where model_id = $id order by place""",
        wanted=_word_table(words).append_column("place", pa.array(np.arange(len(words)))),
        id=model_id,
    )


def _fetch(db: Database, model_id: int, table: str, key: str, numbers: Ints, column: str) -> pa.Array:
    """A column's values in the order of `numbers`. Sorting them in DuckDB would copy them all once more."""
    rows = db.table(
        f"select {key}, {column} from {table} where model_id = $id and {key} in (select number from wanted)",
        wanted=pa.table({"number": pa.array(numbers, pa.int32())}),
        id=model_id,
    )
    large = pa.large_string() if column == "items" else pa.large_binary()
    places = pc.index_in(pa.array(numbers, pa.int32()), rows[key])
    return rows[column].cast(large).combine_chunks().take(places)


def _word_table(words: Sequence[str]) -> pa.Table:
    return pa.table({"word": pa.array(words, pa.string())})


def _as_blobs(matrix: NDArray[np.float32]) -> pa.Array:
    offsets = np.arange(len(matrix) + 1) * 4 * matrix.shape[1]
    return pa.Array.from_buffers(pa.large_binary(), len(matrix), [None, pa.py_buffer(offsets), pa.py_buffer(matrix)])


def _as_matrix(blobs: pa.Array, dimensions: int) -> NDArray[np.float32]:
    return np.frombuffer(blobs.buffers()[2] or b"", "<f4", len(blobs) * dimensions).reshape(-1, dimensions)
