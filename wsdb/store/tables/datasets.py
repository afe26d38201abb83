"""Word pairs and suites."""

from sqlalchemy import Column, Double, Table, Text

from wsdb.store.tables.columns import key, metadata, required

Table(
    "base_datasets",
    metadata,
    key("dataset_id"),
    required("name", Text),
    required("source", Text),
    Column("kind", Text),
    Column("declared_family", Text),
    required("family", Text),
    Column("citation", Text),
    Column("scale_low", Double),
    Column("scale_high", Double),
    required("pairs"),
    required("rated"),
    # Scores depend on the words and their tags alone, so they outlive a corrected rating.
    required("words_hash", Text),
    required("tags_hash", Text),
    required("content_hash", Text),
)
Table(
    "base_pairs",
    metadata,
    required("dataset_id"),
    required("pair_no"),
    required("word1", Text),
    required("word2", Text),
    Column("pos1", Text),
    Column("pos2", Text),
    Column("gold", Double),
    # A list of numbers, as text: DuckDB 1.0 cannot read a column of lists that are all NULL.
    Column("ratings", Text),
)
Table(
    "base_attributes",
    metadata,
    required("dataset_id"),
    required("pair_no"),
    required("attribute", Text),
    Column("value", Text),
)
Table("base_suites", metadata, required("suite", Text), required("dataset_id"))
