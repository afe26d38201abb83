"""Workflows that load files into the warehouse, each in one transaction."""
