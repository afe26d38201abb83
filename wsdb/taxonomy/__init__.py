"""Taxonomies and the primitives of concept pairs. Arrays in, arrays out."""
