"""Corpora, trained models' recipes, and analogies."""
