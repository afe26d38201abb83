"""Fitting and applying learned combinations. Arrays in, arrays out."""
