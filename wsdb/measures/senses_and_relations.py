"""Measures from encoded glosses, and from single lexical relations."""
