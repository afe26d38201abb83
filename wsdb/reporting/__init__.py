"""Workflows that turn the views into answers for people: tables, verdicts and pages."""
