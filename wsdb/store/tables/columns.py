"""What the table definitions are made of."""

from typing import Any

from sqlalchemy import Column, Integer, MetaData

metadata = MetaData()


def key(name: str, kind: Any = Integer) -> Column[Any]:
    """A column that identifies its row. It is no primary key, because DuckDB 1.0 cannot open a file with an index."""
    return Column(name, kind, nullable=False)


def required(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False)
