"""Loading analogy questions."""

import pyarrow as pa

from wsdb.hashing import hash_columns
from wsdb.ingest.outcome import Ingested, status_of
from wsdb.store import analogies
from wsdb.store.database import Database
from wsdb.wording import count_of


def ingest_analogies(db: Database, name: str, source: str, questions: pa.Table, replace: bool) -> Ingested:
    content_hash = hash_columns(*questions.columns)
    status = status_of("question set", name, analogies.stored(db).get(name), content_hash, replace)
    if status != "unchanged":
        with db.transaction():
            analogies.save(db, name, source, content_hash, questions)
    sections = count_of(len(questions["section"].unique()), "section")
    return Ingested(
        name, status, f"{count_of(len(questions), 'question')} in {sections}; `wsdb analogies` answers them"
    )
