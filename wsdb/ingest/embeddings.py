"""Loading a model, as a stream: one thread reads and hashes the next batch while DuckDB writes this one."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace as with_changes
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.hashing import TextHash, hash_values
from wsdb.ingest.models import check_model_name, record_model
from wsdb.ingest.needed_words import needed_parts
from wsdb.ingest.outcome import Ingested, name_for
from wsdb.progress import log, progress_bar
from wsdb.readers.model_parts import ModelContent, Part, SenseBatch, SparseBatch, VectorBatch
from wsdb.readers.vectors import VectorOptions, open_model
from wsdb.store import datasets, model_contents, models
from wsdb.store.database import Database
from wsdb.store.models import NEEDED, Model


def ingest_embeddings(
    db: Database,
    path: Path,
    name: str | None,
    options: VectorOptions,
    method_class: str | None,
    replace: bool,
    needed: bool = False,
) -> Ingested:
    name = name_for(path, name)
    method_class = check_model_name(db, name, method_class)
    if needed and options.first is not None:
        raise WsdbError("--first and --needed each choose the words to keep. Give only one of them.")
    sought = sorted(datasets.words(db, datasets.stored(db).values())) if needed else []
    if needed and not sought:
        raise WsdbError("--needed keeps the words of the loaded datasets, and there are none. Load them first.")
    with progress_bar(f"Reading {path.name}") as progress, open_model(path, options, log.warning, progress) as content:
        if needed:
            content = with_changes(content, parts=needed_parts(content, sought, str(path)))
        return _store(db, name, path.name, content, method_class, replace, options.first, sought)


def store_vectors(
    db: Database,
    name: str,
    source: str,
    batches: Iterable[VectorBatch],
    method_class: str | None = None,
    replace: bool = False,
) -> Ingested:
    """Store any dense vectors as a model, in one transaction. `VectorBatch.of_usable` makes a batch of a matrix."""
    method_class = check_model_name(db, name, method_class)
    return _store(db, name, source, ModelContent("dense", iter(batches)), method_class, replace)


def _store(
    db: Database,
    name: str,
    source: str,
    content: ModelContent,
    method_class: str | None,
    replace: bool,
    first: int | None = None,
    sought: Sequence[str] = (),
) -> Ingested:
    with model_contents.bulk_transaction(db):
        model_id = db.next_id("base_models", "model_id")
        # Without --replace a used name can only be confirmed or refused, and for that the hash is enough.
        is_written = replace or name not in models.stored(db)
        rows = Counter[type]()
        # Closing waits for the reading thread, which must end before its file does.
        with closing(stream := HashedStream(content.parts)):
            for part in stream:
                if is_written:
                    model_contents.add(db, model_id, rows[type(part)], part)
                rows[type(part)] += len(part)
        if not rows.total():
            raise WsdbError(f"{source} has no usable vector. Give at least one that is finite and not all zeros.")

        kind = SparseBatch if content.format in ("ppv", "nasari") else VectorBatch
        if repeats := model_contents.drop_repeated_words(db, model_id, kind):
            log.warning(
                f"{source}: {len(repeats):,} duplicate word(s), such as {repeats[0]!r}; the first vector counts."
            )
        if sought:
            model_contents.save_sought_words(db, model_id, sought)
        settings = {"subwords": vars(content.subwords)} if content.subwords else {}
        model = Model(
            model_id=model_id,
            name=name,
            source=source,
            method_class="graph or gloss" if kind is SparseBatch else "text-based",
            words=model_contents.count_words_with_senses(db, model_id)
            if rows[SenseBatch]
            else rows[kind] - len(repeats),
            dimensions=stream.dimensions,
            content_hash=hash_values(stream.hexdigest(), settings, sought),
            format=content.format,
            settings=settings,
            cut_by=NEEDED if sought else f"--first {first}" if rows[kind] == first else None,
        )
        return record_model(db, model, method_class, replace)


class HashedStream:
    """Batches read one ahead in another thread, with the hash and the dimensions of all that has been read."""

    def __init__(self, parts: Iterator[Part]) -> None:
        self.dimensions = 0
        self._parts = parts
        self._reader = ThreadPoolExecutor(1)
        self._texts: dict[str, TextHash] = defaultdict(TextHash)
        self._numbers: dict[str, Any] = defaultdict(hashlib.sha256)

    def __iter__(self) -> Iterator[Part]:
        coming = self._reader.submit(self._read)
        while (part := coming.result()) is not None:
            coming = self._reader.submit(self._read)
            if len(part):
                yield part

    def close(self) -> None:
        self._reader.shutdown()

    def hexdigest(self) -> str:
        return hash_values({name: each.hexdigest() for name, each in (self._texts | self._numbers).items()})

    def _read(self) -> Part | None:
        if not (part := next(self._parts, None)):
            return part
        for field, column in vars(part).items():
            name = f"{type(part).__name__}.{field}"
            if isinstance(column, np.ndarray):
                self._numbers[name].update(column.data)
            else:
                self._texts[name].update(column)
        if isinstance(part, SparseBatch):
            self.dimensions = max(self.dimensions, pc.max(pc.count_substring(part.items, "_")).as_py())
        elif not isinstance(part, SenseBatch):
            if self.dimensions not in (0, width := part.vectors.shape[1]):
                raise WsdbError(f"The vectors have both {self.dimensions} and {width} dimensions. Give one length.")
            self.dimensions = width
        return part
