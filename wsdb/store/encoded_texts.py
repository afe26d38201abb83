"""What encoders made of glosses and prompts, kept so that no text is encoded twice.

An encoder goes by its content hash, with `@` and the layer after it if that is not the last.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wsdb.store.database import Database
from wsdb.vectors.pooling import Vectors


def look_up(db: Database, encoder_hash: str, texts: Sequence[str]) -> dict[str, Vectors]:
    """Those of the texts that it has encoded, and their vectors."""
    rows = db.table(
        "select text, vector from base_encoded_texts where encoder = $encoder and text in (select text from wanted)",
        wanted=pa.table({"text": pa.array(texts, pa.string())}),
        encoder=encoder_hash,
    )
    texts_and_blobs = zip(rows["text"].to_pylist(), rows["vector"].to_pylist(), strict=True)
    return {text: np.frombuffer(blob, "<f4") for text, blob in texts_and_blobs}


def add(db: Database, encoder_hash: str, texts: Sequence[str], vectors: Vectors) -> None:
    _drop_unused(db)
    blobs = pa.array([row.tobytes() for row in vectors.astype("<f4")], pa.large_binary())
    rows = pa.table({"text": pa.array(texts, pa.string()), "vector": blobs})
    db.append("base_encoded_texts", rows, encoder=encoder_hash)


def forget(db: Database, encoder: str) -> None:
    """After an encoder was removed: its texts, and the look-ups of its measures."""
    _drop_unused(db)
    db.execute(
        """delete from base_lookups
        where source = 'prompts:' || $name or starts_with(source, 'senses:' || $name || ' on ')""",
        name=encoder,
    )


def _drop_unused(db: Database) -> None:
    db.execute(
        "delete from base_encoded_texts where split_part(encoder, '@', 1) not in (select content_hash from base_models)"
    )
