"""The API's commands for corpora and for making vectors."""

from wsdb.warehouse.base import Base


class Corpora(Base):
    pass
