"""Alembic's entry point. wsdb.store.upgrade hands in a connection, inside its own transaction."""

from alembic import context

context.configure(version_table_pk=False, connection=context.config.attributes["connection"])
context.run_migrations()
