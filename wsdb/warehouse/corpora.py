"""The API's commands for corpora and for making vectors."""

import os
from collections.abc import Iterable
from dataclasses import replace as with_changes
from pathlib import Path

from wsdb.corpus.words import check_stemmer
from wsdb.errors import WsdbError, check_choice
from wsdb.ingest.corpora import check_corpus_name, save_corpus
from wsdb.ingest.embeddings import store_vectors
from wsdb.ingest.outcome import Ingested, name_for
from wsdb.progress import log, progress_bar
from wsdb.readers.embedding_table import read_embedding_table
from wsdb.readers.hub import PREFIX
from wsdb.readers.texts import LINE_MEANINGS, TextOptions, read_passages
from wsdb.store import corpora
from wsdb.store.opening import writing
from wsdb.training.concept_counts import update_concept_counts
from wsdb.warehouse.base import FilePath, listed
from wsdb.warehouse.probing import Probing
from wsdb.warehouse.training import Training
from wsdb.wording import in_words

DEFAULT_CORPUS = "corpus"


class Corpora(Training, Probing):
    def ingest_corpus(
        self,
        paths: FilePath | Iterable[FilePath],
        *,
        name: str | None = None,
        stem: bool = False,
        language: str | None = None,
        lines: str = "auto",
        field: str = "text",
        replace: bool = False,
    ) -> Ingested:
        """Load text files, folders, archives or JSON Lines as one corpus. With WordNet, it is an IC model too.

        `lines` says whether lines are 'wrapped' prose, 'sentences' or 'documents'. `language` is the stemmer's.
        """
        if not (files := [Path(path) for path in listed(paths)]):
            raise WsdbError("Give the path of a text file or of a folder.")
        if language and not stem:
            raise WsdbError("--language chooses the stemmer. Give --stem as well, or leave it out.")
        if name is None:
            name = name_for(files[0].resolve(), None) if len(files) == 1 else DEFAULT_CORPUS
        name, stemmer = check_corpus_name(name), check_stemmer(language or "english") if stem else None
        options = TextOptions(check_choice("meaning of lines", lines, LINE_MEANINGS), field, self.path)
        source = in_words([file.resolve().name for file in files], most=4)
        with writing(self.path) as db, db.transaction(), progress_bar(f"Reading {name}") as progress:
            passages = read_passages(files, options, log.warning, progress)
            outcome = save_corpus(db, name, source, passages, stemmer, replace)
            usage = update_concept_counts(db, corpora.stored(db)[name], outcome.status != "unchanged")
        return with_changes(outcome, summary=outcome.summary + usage)

    def ingest_translation(self, source: FilePath, *, name: str | None = None, replace: bool = False) -> Ingested:
        """Load the input embeddings of a translation model, from `hf:OWNER/MODEL` or a folder, as word vectors."""
        location = os.fspath(source)
        batch = read_embedding_table(location)
        own_name = Path(location.removeprefix(PREFIX)).resolve().name
        shown = f"the embedding table of {location if location.startswith(PREFIX) else own_name}"
        with writing(self.path) as db:
            return store_vectors(db, own_name if name is None else name, shown, [batch], replace=replace)
