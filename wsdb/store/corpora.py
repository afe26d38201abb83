"""Corpora: each sentence as the numbers of its forms, and the word that each form counts as."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.corpus.text import Text
from wsdb.errors import WsdbError, unknown
from wsdb.store import counts, datasets, runs
from wsdb.store.database import Database

BATCH_SENTENCES = 250_000


@dataclass(frozen=True)
class Corpus:
    corpus_id: int
    name: str
    source: str
    documents: int
    sentences: int
    tokens: int
    words: int
    stemmer: str | None
    content_hash: str

    @property
    def input_name(self) -> str:
        return f"corpus:{self.name}"

    @property
    def as_input(self) -> dict[str, str]:
        return {self.input_name: self.content_hash}


def stored(db: Database) -> dict[str, Corpus]:
    return {row["name"]: Corpus(**row) for row in db.rows("select * from base_corpora order by name")}


def named(db: Database, name: str, usage: str) -> Corpus:
    """`usage` shows how the caller's user names a corpus, with {} for the name."""
    if not (known := stored(db)):
        raise WsdbError("No corpus is loaded. Load one with `wsdb ingest corpus PATH --name NAME`.")
    if name not in known:
        raise unknown("corpus", name, known, f"Name one that is loaded, as in {usage.format(min(known))}.")
    return known[name]


def add_sentences(db: Database, corpus_id: int, sentences: pa.RecordBatch) -> None:
    # Until its transaction ends DuckDB holds on to all that was registered, so it gets a reader that lets go.
    waiting = [sentences]
    db.connection.register("batch", pa.RecordBatchReader.from_batches(sentences.schema, (waiting.pop() for _ in [0])))
    db.execute("insert into base_sentences by name select *, $id as corpus_id from batch", id=corpus_id)
    db.connection.unregister("batch")


def save(db: Database, corpus: Corpus, forms: pa.Table) -> None:
    """Record a corpus whose sentences are in place. One of the same name gives way."""
    if earlier := stored(db).get(corpus.name):
        _delete(db, earlier)
    db.insert("base_corpora", [vars(corpus)])
    db.append("base_corpus_forms", forms, corpus_id=corpus.corpus_id)
    runs.retire_outdated(db, corpus.as_input)


def remove(db: Database, corpus: Corpus) -> None:
    """Models that were trained on it stay."""
    runs.delete(db, runs.using(db, corpus.input_name))
    datasets.delete_lookups(db, corpus.input_name)
    remove_concept_counts(db, corpus)
    _delete(db, corpus)


def remove_concept_counts(db: Database, corpus: Corpus) -> None:
    for counted in counts.stored(db).values():
        if counted.source == corpus.input_name:
            counts.remove(db, counted)


def delete_sentences(db: Database, corpus_id: int) -> None:
    db.execute("delete from base_sentences where corpus_id = $id", id=corpus_id)


def forms(db: Database, corpus: Corpus) -> pa.Table:
    query = "select form, word, count from base_corpus_forms where corpus_id = $id order by form_no"
    return db.table(query, id=corpus.corpus_id)


def load(db: Database, corpus: Corpus) -> Text:
    tokens, starts = np.empty(corpus.tokens, np.int32), np.zeros(corpus.sentences + 1, np.int64)
    documents = np.empty(corpus.sentences, np.int32)
    for first in range(0, corpus.sentences, BATCH_SENTENCES):
        rows = db.table(
            """select sentence_no, document_no, form_nos from base_sentences
            where corpus_id = $id and sentence_no > $first and sentence_no <= $first + $size""",
            id=corpus.corpus_id,
            first=first,
            size=BATCH_SENTENCES,
        ).sort_by("sentence_no")
        sentences, stop = rows["form_nos"].combine_chunks(), first + len(rows)
        starts[first + 1 : stop + 1] = starts[first] + np.cumsum(sentences.value_lengths().to_numpy())
        tokens[starts[first] : starts[stop]] = sentences.flatten().to_numpy()
        documents[first:stop] = rows["document_no"].to_numpy()
    return Text.of(forms(db, corpus)["word"].to_pylist(), tokens, starts, documents)


def _delete(db: Database, corpus: Corpus) -> None:
    for table in ("base_corpora", "base_corpus_forms", "base_sentences"):
        db.execute(f"delete from {table} where corpus_id = $id", id=corpus.corpus_id)
