"""Taxonomies, with what is derived from them."""

from sqlalchemy import Column, Double, Integer, Table, Text

from wsdb.store.tables.columns import key, metadata, required

Table(
    "base_taxonomies",
    metadata,
    key("taxonomy_id"),
    required("name", Text),
    required("title", Text),
    required("language", Text),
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
    required("line_no"),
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
    Column("count_set", Text),
)
Table(
    "base_count_sets",
    metadata,
    key("name", Text),
    required("source", Text),
    required("graph_hash", Text),
    required("content_hash", Text),
    required("totals", Text),
)
Table("base_counts", metadata, required("count_set", Text), required("concept_no"), required("count", Double))
