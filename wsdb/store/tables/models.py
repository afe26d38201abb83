"""Embedding models."""

from sqlalchemy import LargeBinary, Table, Text

from wsdb.store.tables.columns import key, metadata, required

Table(
    "base_models",
    metadata,
    key("model_id"),
    required("name", Text),
    required("source", Text),
    required("method_class", Text),
    required("words"),
    required("dimensions"),
    required("content_hash", Text),
)
Table(
    "base_vectors",
    metadata,
    required("model_id"),
    required("word_no"),
    required("word", Text),
    # Little-endian float32. DuckDB writes a blob three to eight times faster than a list of floats.
    required("vector", LargeBinary),
)
