"""The API's commands for corpora and for making vectors."""

from wsdb.warehouse.training import Training


class Corpora(Training):
    pass
