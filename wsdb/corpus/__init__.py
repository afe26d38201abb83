"""Counting in text. Arrays in, arrays out."""
