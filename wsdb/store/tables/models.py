"""Embedding models."""

from sqlalchemy import Column, LargeBinary, Table, Text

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
    # dense, fasttext, encoder, ppv or nasari.
    required("format", Text),
    # What the format needs to score a new word, as JSON.
    required("settings", Text),
    # The option that left words of the file out, such as '--first 1000'.
    Column("cut_by", Text),
    # An encoder's commit on the hub, and how it makes one vector of its tokens'.
    Column("revision", Text),
    Column("pooling", Text),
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
# fastText's vectors of character n-grams, by the bucket that an n-gram hashes to.
Table("base_subwords", metadata, required("model_id"), required("bucket"), required("vector", LargeBinary))
Table(
    "base_sparse_vectors",
    metadata,
    required("model_id"),
    required("word_no"),
    # In NASARI, a sense.
    required("word", Text),
    # The dimension_weight items as the file has them. Few rows are ever scored, so they are parsed only then.
    required("items", Text),
)
Table(
    "base_model_senses",
    metadata,
    required("model_id"),
    required("word_no"),
    required("word", Text),
    required("sense", Text),
)
# The words that a model loaded with --needed was searched for, found or not.
Table("base_sought_words", metadata, required("model_id"), required("word", Text))
