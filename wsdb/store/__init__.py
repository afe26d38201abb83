"""The only code that touches DuckDB, SQLAlchemy or Alembic."""
