"""Learned combinations and encoded senses."""

from sqlalchemy import Column, Double, LargeBinary, Table, Text

from wsdb.store.tables.columns import metadata, required

# The models fitted on everything. They count only while a complete run has `lessons_hash` among its inputs.
Table(
    "base_learned_models",
    metadata,
    required("combination", Text),
    required("lessons_hash", Text),
    required("kind", Text),
    # Its numbers, as JSON.
    required("model", Text),
)
Table(
    "base_learned_shares",
    metadata,
    required("combination", Text),
    required("lessons_hash", Text),
    required("kind", Text),
    required("member", Text),
    required("share", Double),
    Column("tuned_on", Text),
)
# How one run's scores were held out.
Table(
    "base_learned_folds",
    metadata,
    required("combination", Text),
    required("dataset_id"),
    required("result_key", Text),
    required("kind", Text),
    required("scheme", Text),
    required("held_out", Text),
    required("training_pairs"),
    Column("best_member", Text),
)
# What encoders made of glosses and prompts.
Table(
    "base_encoded_texts",
    metadata,
    # The content hash of the encoder.
    required("encoder", Text),
    required("text", Text),
    required("vector", LargeBinary),
)
