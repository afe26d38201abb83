"""The tables. They are private: users read the views in sql/. A change here needs a revision in migrations/.

There are no foreign keys, and keys only on small tables: in DuckDB they slow a bulk load up to thirtyfold,
and a parent cannot be deleted in the transaction that deletes its children.
"""

from typing import Any

from sqlalchemy import ARRAY, Boolean, Column, DateTime, Double, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()


def key(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False)


Table("base_meta", metadata, key("name", Text), required("value", Text))

Table(
    "base_taxonomies",
    metadata,
    key("taxonomy_id"),
    required("name", Text),
    required("title", Text),
    # Two hashes, so that adding glosses leaves the scores that need none as they are.
    required("graph_hash", Text),
    Column("gloss_hash", Text),
)
Table(
    "base_synsets",
    metadata,
    required("taxonomy_id"),
    required("concept_no"),
    required("id", Text),
    required("name", Text),
    required("pos", Text),
    Column("lexicographer_file", Integer),
    Column("gloss", Text),
    Column("min_depth", Integer),
    Column("max_depth", Integer),
)
Table(
    "base_senses",
    metadata,
    required("taxonomy_id"),
    required("concept_no"),
    required("word_no"),
    required("lemma", Text),
    required("sense_no"),
    required("tag_count"),
)
Table(
    "base_pointers",
    metadata,
    required("taxonomy_id"),
    required("source_no"),
    required("relation", Text),
    required("target_no"),
    required("source_word_no"),
    required("target_word_no"),
)
Table(
    "base_exceptions",
    metadata,
    required("taxonomy_id"),
    required("pos", Text),
    required("form", Text),
    required("base", Text),
)
Table(
    "base_ancestors",
    metadata,
    required("taxonomy_id"),
    required("concept_no"),
    required("ancestor_no"),
    required("distance"),
)
Table(
    "base_ic",
    metadata,
    required("taxonomy_id"),
    required("ic_model", Text),
    required("concept_no"),
    Column("ic", Double),
)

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
    Column("ratings", ARRAY(Double)),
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

Table(
    "base_methods",
    metadata,
    key("name", Text),
    required("kind", Text),
    required("method_class", Text),
    required("is_symmetric", Boolean),
    Column("fill", Double),
    required("settings", Text),
    required("description", Text),
    Column("citation", Text),
)
Table(
    "base_members",
    metadata,
    required("combination", Text),
    required("member", Text),
    required("weight", Double),
)
Table(
    "base_runs",
    metadata,
    key("run_id"),
    required("method", Text),
    required("dataset_id"),
    # running, complete or stale. A stale run has no results; it records what to compute again.
    required("status", Text),
    required("result_key", Text),
    required("rows_done"),
    required("rows_scored"),
    required("wsdb_version", Text),
    required("started_at", DateTime),
)
Table(
    "base_run_inputs", metadata, required("run_id"), required("input", Text), required("content_hash", Text)
)
Table(
    "base_results",
    metadata,
    required("run_id"),
    required("pair_no"),
    Column("score", Double),
    Column("reason", Text),
    # A combination's value when its members are filled first, where that is not the score.
    Column("fill", Double),
    Column("concept1_no", Integer),
    Column("concept2_no", Integer),
)
Table(
    "base_lookups",
    metadata,
    required("dataset_id"),
    required("source", Text),
    required("word", Text),
    Column("pos", Text),
    Column("matched", Text),
    Column("rule", Text),
)
