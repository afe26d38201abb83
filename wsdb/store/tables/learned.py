"""Learned combinations and encoded senses."""
