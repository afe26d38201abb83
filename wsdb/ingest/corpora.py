"""Loading a corpus, as a stream."""

import hashlib
import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from wsdb.corpus.text import count_numbers
from wsdb.corpus.tokeniser import Passage, Tokeniser
from wsdb.corpus.words import counted_as
from wsdb.errors import WsdbError
from wsdb.hashing import hash_columns, hash_values
from wsdb.ingest.outcome import Ingested, status_of
from wsdb.store import corpora
from wsdb.store.corpora import Corpus
from wsdb.store.database import Database
from wsdb.wording import count_of


def check_corpus_name(name: str) -> str:
    """It must be able to stand in a setting, as in pmi:corpus=news."""
    if not re.fullmatch(r"[\w.+-]{1,200}", name):
        raise WsdbError(f"{name[:40]!r} cannot name a corpus. Give --name with letters, digits, . - or _.")
    return name


def save_corpus(
    db: Database, name: str, source: str, passages: Iterable[Passage], stemmer: str | None, replace: bool
) -> Ingested:
    """Within the caller's transaction."""
    corpus_id, earlier = db.next_id("base_corpora", "corpus_id"), corpora.stored(db).get(name)
    tokeniser, counts = Tokeniser(), np.zeros(0, np.int64)
    hashes = [hashlib.sha256() for _ in range(3)]
    for batch in tokeniser.sentences_of(passages):
        tokens = batch["form_nos"].flatten().to_numpy()
        counts = np.pad(counts, (0, len(tokeniser.forms) - len(counts))) + count_numbers(tokens, len(tokeniser.forms))
        columns = (tokens, batch["form_nos"].value_lengths().to_numpy(), batch["document_no"].to_numpy())
        for running, column in zip(hashes, columns, strict=True):
            running.update(column.data)
        # Without --replace a used name can only be confirmed or refused, and for that the hash is enough.
        if replace or not earlier:
            corpora.add_sentences(db, corpus_id, batch)
    if not len(tokeniser.forms):
        raise WsdbError(f"There are no words in {source}. Give plain text or JSON Lines, or a folder that has some.")

    forms = tokeniser.forms
    words = pa.array(counted_as(forms.to_pylist(), stemmer), pa.string()) if stemmer else forms
    table = pa.table({"form_no": np.arange(len(forms)), "form": forms, "word": words, "count": counts})
    content_hash = hash_values([each.hexdigest() for each in hashes], hash_columns(table["form"], words), stemmer)
    sizes = (tokeniser.documents, tokeniser.sentences, int(counts.sum()), len(words.unique()))
    status = status_of("corpus", name, earlier.content_hash if earlier else None, content_hash, replace)
    if status == "unchanged":
        corpora.delete_sentences(db, corpus_id)
    else:
        corpora.save(db, Corpus(corpus_id, name, source, *sizes, stemmer, content_hash), table)
    units = ("document", "sentence", "token", "distinct stem" if stemmer else "distinct word")
    return Ingested(name, status, ", ".join(map(count_of, sizes, units)))
