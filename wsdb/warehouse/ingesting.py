"""The API's `ingest` commands. A file is read before the warehouse is opened, wherever it fits in memory."""

import os
from collections.abc import Iterable
from pathlib import Path

from wsdb.errors import WsdbError
from wsdb.ingest.datasets import DatasetOptions, ingest_datasets, read_dataset
from wsdb.ingest.embeddings import ingest_embeddings
from wsdb.ingest.models import ingest_encoder
from wsdb.ingest.outcome import Ingested
from wsdb.ingest.scores import ingest_scores
from wsdb.readers.encoder_files import find_encoder, is_encoder
from wsdb.readers.encoders import Encoder
from wsdb.readers.scores import read_scores
from wsdb.readers.vectors import VectorOptions
from wsdb.store.opening import writing
from wsdb.warehouse.base import Base, FilePath, Names, column_list, listed


class Ingesting(Base):
    def ingest_dataset(
        self,
        sources: FilePath | Iterable[FilePath],
        *,
        name: str | None = None,
        pos: str | None = None,
        kind: str | None = None,
        family: str | None = None,
        columns: Names | None = None,
        gold: FilePath | None = None,
        replace: bool = False,
    ) -> list[Ingested]:
        """Load word pairs from files, or benchmarks by name: all of them, or none if one is refused."""
        files = listed(sources)
        if len(files) > 1 and (name or gold):
            raise WsdbError("--name and --gold apply to one file. Load the files one at a time.")
        options, ratings = DatasetOptions(name, pos, kind, family), Path(gold) if gold else None
        incoming = [read_dataset(str(source), options, column_list(columns), ratings) for source in files]
        with writing(self.path) as db:
            return ingest_datasets(db, incoming, replace)

    def ingest_embeddings(
        self,
        path: FilePath,
        *,
        name: str | None = None,
        first: int | None = None,
        language: str | None = None,
        member: str | None = None,
        words: FilePath | None = None,
        senses: FilePath | None = None,
        needed: bool = False,
        engine: str | None = None,
        pooling: str | None = None,
        method_class: str | None = None,
        replace: bool = False,
    ) -> Ingested:
        """Load a model as a method: a file of word vectors, or an encoder from `hf:OWNER/MODEL` or a folder."""
        options = VectorOptions(
            first, language, member, Path(words) if words else None, Path(senses) if senses else None
        )
        if not is_encoder(os.fspath(path)):
            if engine or pooling:
                raise WsdbError("--engine and --pooling apply only to an encoder: hf:OWNER/MODEL or a model's folder.")
            with writing(self.path) as db:
                return ingest_embeddings(db, Path(path), name, options, method_class, replace, needed)
        if given := [
            option for option, value in (vars(options) | {"needed": needed or None}).items() if value is not None
        ]:
            raise WsdbError(f"--{given[0]} applies only to a file of vectors, and {path} is not a file. Leave it out.")
        spec = find_encoder(os.fspath(path), engine, pooling)
        # Running it once shows now, and not when scoring, whether it can be run.
        dimensions = Encoder(spec).dimensions
        with writing(self.path) as db:
            return ingest_encoder(db, spec, dimensions, name, method_class, replace)

    def ingest_scores(
        self,
        path: FilePath,
        *,
        dataset: str | None = None,
        missing: str | float | None = None,
        kind: str | None = None,
        family: str | None = None,
        pos: str | None = None,
        columns: Names | None = None,
        method_class: str | None = None,
        replace: bool = False,
    ) -> Ingested:
        """Load per-pair scores that another tool made, a method for each column."""
        file = read_scores(Path(path), None if missing is None else str(missing), column_list(columns))
        incoming = DatasetOptions(dataset, pos, kind, family).applied_to(file.pair_file, Path(path))
        with writing(self.path) as db:
            return ingest_scores(db, incoming, file.columns, method_class, replace)
