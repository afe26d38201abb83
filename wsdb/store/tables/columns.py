"""What the table definitions are made of."""

from typing import Any

from sqlalchemy import Column, Integer, MetaData

metadata = MetaData()


def key(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False)
