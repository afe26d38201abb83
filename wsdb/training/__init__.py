"""Workflows that make models from a corpus, from WordNet or from other models."""
