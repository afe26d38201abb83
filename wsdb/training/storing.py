"""From a trained matrix to the batches that any model is stored in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as with_changes
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wsdb.corpus.text import blocks
from wsdb.corpus.words import counted_as
from wsdb.ingest.embeddings import _store, store_vectors
from wsdb.ingest.outcome import Ingested
from wsdb.readers.model_parts import ModelContent, SparseBatch, SubwordBatch, VectorBatch
from wsdb.store.database import Database
from wsdb.training.declare import Trained

BATCH_ROWS = 10_000
BATCH_ITEMS = 2_000_000


def store_trained(db: Database, name: str, source: str, trained: Trained, method_class: str, replace: bool) -> Ingested:
    words, vectors = trained.words, trained.vectors
    if isinstance(vectors, csr_array):
        return _store(db, name, source, ModelContent("ppv", _sparse_batches(words, vectors)), method_class, replace)
    batches = (
        VectorBatch.of_usable(words[rows], np.ascontiguousarray(vectors[rows]))
        for rows in blocks(len(words), BATCH_ROWS)
    )
    if not trained.subwords:
        return store_vectors(db, name, source, batches, method_class, replace)
    subwords, matrix = trained.subwords
    buckets = (SubwordBatch(np.arange(rows.start, rows.stop), matrix[rows]) for rows in blocks(len(matrix), BATCH_ROWS))
    return _store(db, name, source, ModelContent("fasttext", chain(batches, buckets), subwords), method_class, replace)


def under_forms(trained: Trained, forms: Sequence[str], stemmer: str) -> Trained:
    """Give each form its stem's vector, so that whatever reads the model finds 'dogs' with no stemmer of its own."""
    rows = {stem: row for row, stem in enumerate(trained.words)}
    known = {form: rows[stem] for form, stem in zip(forms, counted_as(forms, stemmer), strict=True) if stem in rows}
    known |= {stem: row for stem, row in rows.items() if stem not in known}
    words = sorted(known, key=known.__getitem__)
    return with_changes(trained, words=words, vectors=trained.vectors[[known[word] for word in words]])


def _sparse_batches(words: list[str], matrix: csr_array) -> Iterator[SparseBatch]:
    filled = np.flatnonzero(np.diff(matrix.indptr))
    for rows in np.split(filled, np.flatnonzero(np.diff(matrix.indptr[filled] // BATCH_ITEMS)) + 1):
        part = matrix[rows]
        halves = (pa.array(half).cast(pa.string()) for half in (part.indices, part.data.astype(np.float32)))
        items = pa.ListArray.from_arrays(part.indptr.astype(np.int32), pc.binary_join_element_wise(*halves, "_"))
        yield SparseBatch(pa.array([words[row] for row in rows], pa.string()), pc.binary_join(items, " "))
