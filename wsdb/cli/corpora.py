"""Commands for corpora and for making vectors."""

from wsdb.cli import train  # noqa: F401
