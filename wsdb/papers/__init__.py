"""Rebuilding the tables of published papers, in a warehouse of their own."""
