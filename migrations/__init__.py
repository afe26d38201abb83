"""Alembic revisions of the tables. Views and macros are not migrated: every upgrade recreates them."""
