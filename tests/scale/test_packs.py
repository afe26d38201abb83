"""Exporting and importing."""

import json
from pathlib import Path

import duckdb
import pytest
from support import column, load_scores, refusal, rows, run

from wsdb import Warehouse

PAIRS = "word1,word2,gold,note\ncat,dog,3,a\ncat,toy,1,b\ndog,toy,2,a\ntoy,Ford,2.5,b\ncat,zzz,0,a\n"


@pytest.fixture
def source(tiny):
    Path("a.csv").write_text(PAIRS)
    Path("text.txt").write_text("The cat saw a dog. A dog has a toy.\n")
    tiny.ingest_dataset("a.csv", kind="similarity")
    tiny.ingest_corpus("text.txt", name="news")
    load_scores(tiny, "b", range(5), {"theirs": [1, 3, 2, None, 4]})
    tiny.register_vectors("v", ["cat", "dog", "toy", "ford"], [[1, 0], [1, 1], [0, 1], [-1, 2]])
    tiny.combine(["lin:ic=zhou", "v"], name="both")
    tiny.score("dice:corpus=news")
    tiny.suite("mine", "a")
    return tiny


def all_views(warehouse):
    with warehouse._reading() as db:
        views = db.column("select view_name from duckdb_views() where not internal")
        return {view: sorted(map(repr, db.rows(f"from {view}"))) for view in views}


def test_a_round_trip_gives_the_same_views(source):
    source.export("pack")
    copy, views = Warehouse("copy.duckdb"), all_views(source)
    assert copy.import_("pack").status == "added"
    assert all_views(copy) == views
    assert copy.import_("pack").status == source.import_("pack").status == "unchanged"
    assert all_views(source) == views
    assert set(copy.score(["both", "dice:corpus=news"])["computed"].to_pylist()) == {0}
    assert duckdb.sql("select count(*) from 'pack/pair_scores.parquet'").fetchone() == (len(views["pair_scores"]),)


def test_merging_with_other_data_keeps_each_runs_inputs(source):
    source.export("pack")
    other = Warehouse("other.duckdb")
    load_scores(other, "c", range(4), {"own": range(4)})
    other.register_vectors("w", ["cat", "dog"], [[1, 0], [0, 1]])
    other.ingest_dataset("a.csv")
    other.score("w")
    before = rows(other, "from pair_scores order by all")
    other.import_("pack")
    assert sorted(map(repr, rows(other, "from pair_scores"))) == sorted(
        map(repr, before + rows(source, "from pair_scores"))
    )
    assert run("check", "--db", other.path).status == 0

    other.register_vectors("v", ["cat", "dog"], [[1, 0], [0, 1]], replace=True)
    assert column(other, "select distinct method from runs where status = 'stale' order by all") == ["both", "v"]
    Path("a.csv").write_text(PAIRS + "dog,dog,4,a\n")
    other.ingest_dataset("a.csv", replace=True)
    assert column(other, "select distinct dataset from pair_scores order by all") == ["b", "c"]
    assert not rows(other, "from pair_scores where dataset = 'a'")


def test_scores_only(source):
    assert run("export", "pack", "--scores-only").status == 0
    files = json.loads(Path("pack/manifest.json").read_text())["files"]
    assert [files[f"tables/base_{name}.parquet"]["rows"] for name in ("vectors", "synsets", "sentences")] == [0, 0, 0]
    copy = Warehouse("copy.duckdb")
    copy.import_("pack")
    assert rows(copy, "from rankings") == rows(source, "from rankings")
    assert copy.import_("pack").status == source.import_("pack").status == "unchanged"
    assert column(copy, "select kind from methods where method = 'v'") == ["imported"]


@pytest.mark.parametrize("options", [[], ["--scores-only"]])
@pytest.mark.parametrize(
    ("prepare", "name"),
    [
        (lambda other: load_scores(other, "a", range(4), {"own": range(4)}), "dataset 'a'"),
        (lambda other: load_scores(other, "b", range(5), {"theirs": range(5)}), "'theirs'"),
        (lambda other: other.register_vectors("v", ["cat"], [[1, 2]]), "'v'"),
    ],
)
def test_a_clash_is_refused(source, options, prepare, name):
    run("export", "pack", *options)
    prepare(other := Warehouse("other.duckdb"))
    before = [rows(other, f"from {view} order by all") for view in ("datasets", "methods", "pair_scores")]
    message = refusal("import", "pack", "--db", other.path)
    assert name in message and "--db" in message
    assert [rows(other, f"from {view} order by all") for view in ("datasets", "methods", "pair_scores")] == before


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("manifest.json", b"[", "no readable manifest"),
        ("manifest.json", b'{"files": {}, "format": "9999", "wsdb": "9"}', "format of wsdb 9"),
        ("tables/base_results.parquet", b"PAR1", "base_results.parquet is missing, or is not"),
    ],
)
def test_a_damaged_pack_is_refused(warehouse, file, content, message):
    warehouse.export("pack")
    assert "not an empty folder" in refusal("export", "pack")
    Path("pack", file).write_bytes(content)
    assert message in refusal("import", "pack", "--db", "new.duckdb")
    assert not Path("new.duckdb").exists()
