"""The API's `ingest` commands. A file is read before the warehouse is opened, wherever it fits in memory."""

from collections.abc import Iterable
from pathlib import Path

from wsdb.errors import WsdbError, check_name
from wsdb.ingest.datasets import DatasetOptions, ingest_datasets, read_dataset
from wsdb.ingest.embeddings import ingest_embeddings
from wsdb.ingest.outcome import Ingested
from wsdb.ingest.scores import ingest_scores
from wsdb.progress import log
from wsdb.readers.scores import read_scores
from wsdb.readers.vectors import VectorOptions
from wsdb.store.opening import writing
from wsdb.warehouse.base import Base, FilePath, Names, column_list, listed


class Ingesting(Base):
    def ingest_wordnet(self, path: FilePath | None = None, *, name: str = "wordnet", replace: bool = False) -> Ingested:
        """Load WordNet from a database folder or zip, from `nltk:NAME`, or else the built-in 3.0."""
        from wsdb.ingest.taxonomies import ingest_lexicon
        from wsdb.readers.starter import read_builtin_wordnet
        from wsdb.readers.wordnet import read_wordnet

        lexicon = read_builtin_wordnet() if path is None else read_wordnet(str(path), log.warning)
        with writing(self.path) as db:
            return ingest_lexicon(db, lexicon, check_name(name), replace)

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
        method_class: str | None = None,
        replace: bool = False,
    ) -> Ingested:
        """Load word vectors as a method whose score is their cosine."""
        options = VectorOptions(first, language, member, Path(words) if words else None)
        with writing(self.path) as db:
            return ingest_embeddings(db, Path(path), name, options, method_class, replace)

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
