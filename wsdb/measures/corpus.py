"""Measures that count in a corpus."""
