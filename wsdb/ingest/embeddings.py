"""Loading word vectors, as a stream: one thread reads and hashes the next batch while DuckDB writes this one."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace as with_changes
from pathlib import Path

from wsdb.errors import check_choice
from wsdb.hashing import TextHash, hash_values
from wsdb.ingest.outcome import Ingested, name_for, status_of
from wsdb.progress import log, progress_bar
from wsdb.readers.vectors import VectorBatch, VectorOptions, read_vectors
from wsdb.store import methods, models
from wsdb.store.database import Database
from wsdb.store.models import Model


def ingest_embeddings(
    db: Database,
    path: Path,
    name: str | None,
    options: VectorOptions,
    method_class: str | None,
    replace: bool,
) -> Ingested:
    name = name_for(path, name)
    method_class = method_class and check_choice("class", method_class, methods.CLASSES)
    methods.check_names_are_free(db, [name], "model")
    earlier = models.stored(db).get(name)
    with progress_bar(f"Reading {path.name}") as progress, db.transaction():
        stream = HashedStream(read_vectors(path, options, log.warning, progress))
        model_id = db.next_id("base_models", "model_id")
        # Without --replace a used name can only be confirmed or refused, and for that the hash is enough.
        is_written = replace or not earlier
        words = dimensions = 0
        for batch in stream:
            if is_written:
                models.add_vectors(db, model_id, words, batch.words, batch.vectors)
            words, dimensions = words + len(batch.words), batch.vectors.shape[1]

        status = status_of("model", name, earlier.content_hash if earlier else None, stream.hexdigest(), replace)
        if earlier and status == "unchanged":
            models.delete_vectors(db, model_id)
            model = earlier
        else:
            if repeats := models.drop_repeated_words(db, model_id):
                log.warning(
                    f"{path}: {len(repeats):,} duplicate word(s), such as {repeats[0]!r}; the first vector counts."
                )
            own_class = earlier.method_class if earlier else "text-based"
            model = Model(model_id, name, path.name, own_class, words - len(repeats), dimensions, stream.hexdigest())
        model = with_changes(model, method_class=method_class or model.method_class)
        if model != earlier:
            models.save(db, model)
    return Ingested(name, status, f"{model.words:,} words, {model.dimensions} dimensions")


class HashedStream:
    """Batches read one ahead in another thread, and the hash of all that has been read."""

    def __init__(self, batches: Iterator[VectorBatch]) -> None:
        self._batches = batches
        self._words, self._vectors = TextHash(), hashlib.sha256()

    def __iter__(self) -> Iterator[VectorBatch]:
        with ThreadPoolExecutor(1) as reader:
            coming = reader.submit(self._read)
            while batch := coming.result():
                coming = reader.submit(self._read)
                yield batch

    def _read(self) -> VectorBatch | None:
        if batch := next(self._batches, None):
            self._words.update(batch.words)
            self._vectors.update(batch.vectors.data)
        return batch

    def hexdigest(self) -> str:
        return hash_values(self._words.hexdigest(), self._vectors.hexdigest())
