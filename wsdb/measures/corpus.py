"""Measures that count in a corpus."""

CONTEXTS = ("sentence", "document", "span")
