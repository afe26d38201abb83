"""Write the Alembic revision that takes the existing revisions' tables to those of wsdb/store/tables.

python scripts/write_revision.py 0002 "Add the corpus tables"
"""

import subprocess
import sys
from pathlib import Path

from alembic import command
from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from wsdb.store.tables import metadata
from wsdb.store.upgrade import alembic_config

REVISION = '''"""{title}."""

import sqlalchemy as sa
from alembic import op

revision = {revision!r}
down_revision = {parent!r}


def upgrade() -> None:
{body}
'''

if __name__ == "__main__":
    revision, title = sys.argv[1:]
    with create_engine("duckdb:///:memory:").begin() as connection:
        command.upgrade(alembic_config(connection), "head")
        context = MigrationContext.configure(connection)
        parent, changes = context.get_current_revision(), produce_migrations(context, metadata).upgrade_ops
    body = "\n".join(line for line in render_python_code(changes).splitlines() if "###" not in line)
    file = Path(__file__).parents[1] / "migrations/versions" / f"r{revision}_{title.lower().replace(' ', '_')}.py"
    file.write_text(REVISION.format(title=title, revision=revision, parent=parent, body=body))
    subprocess.run([sys.executable, "-m", "ruff", "format", file], check=True)
