"""The warehouse as a file: foreign files, locks, other clients, upgrades, and what SQL may do to it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine
from support import column, refusal, rows, run

from wsdb import Warehouse
from wsdb.store import opening, upgrade  # noqa: F401
from wsdb.store.tables import metadata

CLIENTS = sorted(Path(sys.prefix, "clients").glob("*"))
READ_ALL_VIEWS = """
import duckdb, json, sys
db = duckdb.connect(sys.argv[1], read_only=True)
db.execute("set enable_progress_bar = false")
views = db.execute("select view_name from duckdb_views() where not internal order by all").fetchall()
found = {view: len(db.execute(f"select * from {view} limit 500").fetchall()) for view, in views}
for query in sys.argv[2:]:
    found[query] = db.execute(query).fetchone()[0]
print(json.dumps(found))
"""


def change(path, sql):
    with duckdb.connect(path) as db:
        db.execute(sql)


@pytest.mark.parametrize("client", CLIENTS or [None], ids=lambda path: path and path.name)
def test_every_view_works_in_a_plain_client(demo_file, client):
    if not client:
        pytest.skip("no other DuckDB is installed; `make test` installs two")
    warehouse = Warehouse(shutil.copy(demo_file, "wsdb.duckdb"))
    warehouse.remove("dataset", ["MEN", "WS353"])
    warehouse.combine(["lin", "rada"], name="both")
    queries = [
        "select sum(p_holm) from rankings",
        "select sum(p_spearman_bh + p_pearson) from comparisons",
        "select sum(spearman) from correlations_under('common')",
        "select sum(p_greater * t) from tests_across_datasets('fill')",
    ]
    command = [sys.executable, "-c", READ_ALL_VIEWS, warehouse.path, *queries]
    theirs, ours = (
        json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))
        for path in (str(client), "")
    )
    assert theirs == pytest.approx(ours)


def test_the_migration_makes_the_declared_tables_and_each_view_has_a_comment(warehouse):
    with create_engine(f"duckdb:///{warehouse.path}", poolclass=NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts={"compare_type": False}), metadata) == []
    comments = column(warehouse, "select comment from duckdb_views() where not internal")
    assert all(comment.startswith("One row for") for comment in comments)


def test_no_view_has_a_filtered_count_in_a_window(warehouse):
    # DuckDB counts each row's frame anew for these, which takes hours on a million pairs.
    definitions = """select sql from duckdb_views() where not internal
        union all select macro_definition from duckdb_functions() where not internal"""
    pattern = re.compile(r"count(_star)?\(\) FILTER \(WHERE [^,]*?\) OVER")
    assert [text for text in column(warehouse, definitions) if pattern.search(text)] == []


def test_an_upgrade_restores_our_views_and_keeps_the_users(warehouse):
    warehouse.ingest_dataset("WS353Sim")
    change(warehouse.path, "drop view correlations; create view mine as from datasets")
    change(warehouse.path, "update base_meta set value = 'old' where name = 'fingerprint'")
    assert not rows(warehouse, "from correlations")
    assert column(warehouse, "select pairs from mine") == [203]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_text("cat,dog,1\n"), "not a wsdb warehouse"),
        (lambda path: path.write_text(""), "not a wsdb warehouse"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged or cut short"),
        (lambda path: path.unlink() or change(path, "create table mine as select 1"), "not a wsdb warehouse"),
        (lambda path: change(path, "update alembic_version set version_num = '9999'"), "newer release"),
        (lambda path: change(path, "update base_meta set value = '99.0' where name = 'release'"), "newer release"),
    ],
)
def test_other_files_are_refused_untouched(warehouse, make, message):
    make(warehouse.path)
    path = warehouse.path.rename("data.csv")
    before = path.read_bytes()
    for command in (["ingest", "dataset", "WS353Sim"], ["rank"], ["compact"]):
        assert message in refusal(*command, "--db", path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "command", ["rank", "score", "report", "check", "compact", "list datasets", "remove dataset x"]
)
def test_a_refused_command_creates_no_file(command, tmp_path):
    assert refusal(*command.split())
    assert not list(tmp_path.iterdir())


def test_a_locked_file_names_its_holder(warehouse, monkeypatch):
    monkeypatch.setattr(opening, "LOCK_PATIENCE_SECONDS", 0.3)
    hold = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, warehouse.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        assert f"PID {holder.pid}" in refusal("ingest", "dataset", "WS353Sim")
        holder.communicate(b"\n")
    assert run("ingest", "dataset", "WS353Sim").status == 0


@pytest.mark.parametrize(
    "query",
    [
        "delete from base_meta",
        "select 1; drop view correlations",
        "copy (select 1) to 'out.csv'",
        "copy (select 1) to 'wsdb.duckdb'",
        "copy (select 1) to 'wsdb.duckdb.wal' (use_tmp_file false)",
        "copy (select 1) to 'wsdb.duckdb' (format csv, use_tmp_file false)",
        "explain analyze copy (select 1) to 'wsdb.duckdb' (format csv, use_tmp_file false)",
        "set disabled_filesystems = ''; copy (select 1) to 'wsdb.duckdb' (format csv, use_tmp_file false)",
        "set enable_profiling = 'json'; set profiling_output = 'wsdb.duckdb'; select 1",
        "set log_query_path = 'wsdb.duckdb'; select 1",
        "attach 'other.duckdb'",
        "set enable_external_access = true; export database 'out'",
        "attach ':memory:' as m; use m; detach wsdb; "
        "attach 'wsdb.duckdb' as w (read_only false); delete from w.base_meta",
    ],
)
def test_sql_changes_nothing(warehouse, query, tmp_path):
    before = warehouse.path.read_bytes()
    assert refusal("sql", query)
    assert warehouse.path.read_bytes() == before
    assert [path.name for path in tmp_path.iterdir()] == ["wsdb.duckdb"]


def test_the_path_comes_from_the_option_then_the_variable(monkeypatch):
    monkeypatch.setenv("WSDB_DB", "from variable.duckdb")
    run("ingest", "dataset", "WS353Sim")
    run("ingest", "dataset", "WS353Rel", "--db", "it's main.duckdb")
    run("--db", "it's main.duckdb", "ingest", "dataset", "WS353")
    assert run("compact").status == 0
    assert column(Warehouse("from variable.duckdb"), "select dataset from datasets") == ["WS353Sim"]
    assert column(Warehouse("it's main.duckdb"), "select dataset from datasets order by all") == ["WS353", "WS353Rel"]


def test_compact_gives_space_back_and_keeps_the_rest(demo_file):
    warehouse = Warehouse(shutil.copy(demo_file, "wsdb.duckdb"))
    warehouse.remove("dataset", "MEN")
    warehouse.ingest_wordnet(name="second")
    warehouse.remove("taxonomy", "second")
    before = [rows(warehouse, "from rankings"), warehouse.list("views").to_pylist()]
    assert warehouse.compact() > 1_000_000
    assert [rows(warehouse, "from rankings"), warehouse.list("views").to_pylist()] == before


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("delete from base_results where pair_no = 7", "one result for each row"),
        ("update base_results set score = 'nan' where pair_no = 7", "finite score"),
        ("delete from base_pairs where pair_no = 7", "all its rows"),
        ("insert into base_methods from base_methods limit 1", "used once"),
    ],
)
def test_check_finds_damage(demo_file, damage, fault):
    warehouse = Warehouse(shutil.copy(demo_file, "wsdb.duckdb"))
    assert run("check").status == 0
    change(warehouse.path, damage)
    assert any(fault in row["check"] for row in warehouse.check().to_pylist() if row["fault"])
    assert run("check").status == 1
