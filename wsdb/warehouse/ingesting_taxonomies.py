"""The API's `ingest` commands for taxonomies and their corpus counts."""

import zipfile
from pathlib import Path

from wsdb.ingest.counts import ingest_counts
from wsdb.ingest.outcome import Ingested, name_for
from wsdb.progress import log
from wsdb.readers.counts import read_count_files
from wsdb.readers.lexicon import Lexicon
from wsdb.store.opening import updating, writing
from wsdb.warehouse.base import Base, FilePath, Names, column_list


class IngestingTaxonomies(Base):
    def ingest_wordnet(self, path: FilePath | None = None, *, name: str = "wordnet", replace: bool = False) -> Ingested:
        """Load WordNet from a database folder or zip, a WN-LMF file, `nltk:NAME`, or else the built-in 3.0."""
        from wsdb.readers.starter import read_builtin_wordnet
        from wsdb.readers.wordnet import read_wordnet

        if path is not None and {".xml", ".lmf"} & set(Path(path).suffixes) and not zipfile.is_zipfile(path):
            return self.ingest_ontology(path, name=name, replace=replace)
        lexicon = read_builtin_wordnet() if path is None else read_wordnet(str(path), log.warning)
        return self._ingest_lexicon(lexicon, name, replace)

    def ingest_ontology(
        self,
        path: FilePath,
        *,
        name: str | None = None,
        annotations: FilePath | None = None,
        columns: Names | None = None,
        replace: bool = False,
    ) -> Ingested:
        """Load an OBO ontology, a wordnet in WN-LMF, or a child-parent list, for use as in `lin:taxonomy=NAME`.

        `annotations` is a table of things and their concepts, in `columns`; each thing then stands for that set.
        """
        from wsdb.readers.ontology import read_ontology, with_annotations

        lexicon = read_ontology(Path(path), log.warning)
        if annotations:
            lexicon = with_annotations(lexicon, Path(annotations), column_list(columns), log.warning)
        return self._ingest_lexicon(lexicon, name_for(Path(path), name), replace)

    def ingest_ic(
        self, path: FilePath, *, name: str | None = None, taxonomy: str = "wordnet", replace: bool = False
    ) -> list[Ingested]:
        """Load Pedersen's count files: one, a folder or zip of them, or `nltk:NAME`. Use them as `resnik:ic=NAME`."""
        files = read_count_files(str(path))
        with updating(self.path) as db:
            return ingest_counts(db, files, name, taxonomy, replace)

    def _ingest_lexicon(self, lexicon: Lexicon, name: str, replace: bool) -> Ingested:
        from wsdb.ingest.taxonomies import ingest_lexicon

        with writing(self.path) as db:
            return ingest_lexicon(db, lexicon, name, replace)
