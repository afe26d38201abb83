"""Commands for corpora and for making vectors."""
