"""The tables. They are private: users read the views in sql/. A change here needs a revision in migrations/.

There are no constraints between tables: in DuckDB they slow a bulk load up to thirtyfold, and a parent cannot be
deleted in the transaction that deletes its children. `wsdb check` verifies them instead.
"""

from sqlalchemy import Table, Text

from wsdb.store.tables import corpora, datasets, learned, models, results, taxonomies
from wsdb.store.tables.columns import key, metadata, required

__all__ = ["corpora", "datasets", "learned", "metadata", "models", "results", "taxonomies"]

Table("base_meta", metadata, key("name", Text), required("value", Text))
