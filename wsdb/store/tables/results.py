"""Methods, their runs and their scores."""

from sqlalchemy import Boolean, Column, DateTime, Double, Integer, Table, Text

from wsdb.store.tables.columns import key, metadata, required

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
Table("base_run_inputs", metadata, required("run_id"), required("input", Text), required("content_hash", Text))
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
