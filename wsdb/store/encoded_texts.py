"""What encoders made of glosses and prompts, kept so that no text is encoded twice."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wsdb.store.database import Database
from wsdb.store.models import Model
from wsdb.vectors.pooling import Vectors


def look_up(db: Database, encoder: Model, texts: Sequence[str]) -> tuple[list[str], Vectors]:
    """Those of the texts that it has encoded, and their vectors."""
    rows = db.table(
        "select text, vector from base_encoded_texts where encoder = $encoder and text in (select text from wanted)",
        wanted=pa.table({"text": pa.array(texts, pa.string())}),
        encoder=encoder.content_hash,
    )
    numbers = rows["vector"].cast(pa.binary(4 * encoder.dimensions)).combine_chunks().buffers()[1]
    vectors = np.frombuffer(numbers or b"", "<f4", len(rows) * encoder.dimensions)
    return rows["text"].to_pylist(), vectors.reshape(-1, encoder.dimensions)


def add(db: Database, encoder: Model, texts: Sequence[str], vectors: Vectors) -> None:
    """The texts of encoders that have been replaced or removed go now."""
    db.execute("delete from base_encoded_texts where encoder not in (select content_hash from base_models)")
    blobs = pa.array([row.tobytes() for row in vectors.astype("<f4")], pa.large_binary())
    rows = pa.table({"text": pa.array(texts, pa.string()), "vector": blobs})
    db.append("base_encoded_texts", rows, encoder=encoder.content_hash)
