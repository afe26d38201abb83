"""Benchmarks by name, from a local server, and by content."""

import hashlib
import random
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import column, rows, run, write_csv

from wsdb.errors import WsdbError
from wsdb.readers import catalogue
from wsdb.readers.downloads import Download, download
from wsdb.readers.pairs import read_pairs
from wsdb.readers.scores import read_scores

PAIRS = b"owl\thawk\t3\ncup\tmug\t4\n"
CHECKSUM = hashlib.sha256(PAIRS).hexdigest()
DESCRIBED = "select name, kind, family, citation, scale_high from base_datasets order by dataset_id"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves its `folder` at its `address`."""
    monkeypatch.setenv("WSDB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(SimpleHTTPRequestHandler, "log_message", lambda *arguments: None)
    (folder := tmp_path / "served").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as running:
        running.folder, running.address = folder, f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.shutdown()


def built_in_rows(name):
    pairs = read_pairs(catalogue.fetch(catalogue.find(name))).pairs
    return [(row["word1"], row["word2"], row["gold"]) for row in pairs.to_pylist()]


def test_a_download_is_cached_and_a_damaged_copy_fetched_again(server):
    with zipfile.ZipFile(server.folder / "all.zip", "w") as archive:
        archive.writestr("data/pairs.txt", PAIRS)
        archive.writestr("data/other.txt", "other")
    wanted = Download(f"{server.address}/all.zip", CHECKSUM, "pairs.txt")
    download(wanted).write_text("damaged")
    assert download(wanted).read_bytes() == PAIRS
    (server.folder / "all.zip").unlink()
    assert download(wanted).read_bytes() == PAIRS


@pytest.mark.parametrize(
    ("file", "member", "message"),
    [("gone.txt", None, "HTTP 404"), ("page.html", None, "checksum"), ("page.html", "pairs.txt", "checksum")],
)
def test_a_failed_download_leaves_no_file(server, tmp_path, file, member, message):
    (server.folder / "page.html").write_text("<html>Moved</html>")
    with pytest.raises(WsdbError, match=f"{file}.*{message}.*give its path"):
        download(Download(f"{server.address}/{file}", CHECKSUM, member))
    assert not [path for path in tmp_path.glob("cache/**/*") if path.is_file()]


def test_a_server_that_is_down_and_a_cache_that_is_no_folder(server, tmp_path, monkeypatch):
    server.shutdown()
    server.server_close()
    with pytest.raises(WsdbError, match=r"Cannot download.*ConnectionError"):
        download(Download(f"{server.address}/pairs.txt", CHECKSUM))
    (tmp_path / "file").touch()
    monkeypatch.setenv("WSDB_CACHE", str(tmp_path / "file"))
    with pytest.raises(WsdbError, match="Set WSDB_CACHE"):
        download(Download(f"{server.address}/pairs.txt", CHECKSUM))


def test_every_benchmark_loads_by_name(shared, server, warehouse, monkeypatch):
    """The server holds the reference copies, packed as the catalogue expects them."""
    originals = shared / "data/datasets/original"

    def served(wanted):
        name = wanted.url.rpartition("/")[2]
        if wanted.member:
            with zipfile.ZipFile(server.folder / name, "a") as archive:
                archive.write(originals / wanted.member.rpartition("/")[2], f"top/{wanted.member}")
        else:
            (server.folder / name).write_bytes((originals / name).read_bytes())
        return replace(wanted, url=f"{server.address}/{name}")

    monkeypatch.setattr(catalogue, "download", lambda wanted: download(served(wanted)))
    assert run("ingest", "dataset", *(each.name for each in catalogue.BENCHMARKS)).status == 0
    expected = [(each.name, each.kind, each.family, each.cite, each.scale[1]) for each in catalogue.BENCHMARKS]
    assert [tuple(row.values()) for row in rows(warehouse, DESCRIBED)] == expected
    assert column(warehouse, "select distinct pos1 from dataset_pairs where dataset = 'YP130'") == ["v"]
    assert column(warehouse, "select dataset from dataset_audit where finding = 'off the scale'") == []

    warehouse.ingest_dataset(originals / "EN-YP-130.txt")
    assert column(warehouse, "select distinct pos1 from dataset_pairs where dataset = 'EN-YP-130'") == [None]


def test_every_entry_has_a_reference_file(shared):
    files = [path for path in (shared / "data/datasets").glob("*/*") if not path.match("README.md")]
    gold = shared / "data/datasets/original/en.test.gold.txt"
    recognised = {
        path.name: catalogue.recognise(read_pairs(path, gold=gold if "test.data" in path.name else None).pairs)
        for path in files
        if path != gold and path.name != "questions-words.txt"
    }
    assert [name for name, benchmark in recognised.items() if not benchmark] == ["Ziegler25_dataset.csv"]
    assert set(recognised.values()) - {None} == set(catalogue.RECOGNISED)


def test_the_surveys_scores_get_its_families(shared, survey):
    families = rows(survey, "select family, list(name order by name) as names from base_datasets group by family")
    assert {row["family"]: row["names"] for row in families if len(row["names"]) > 1} == {
        "RG65": ["MC28", "PSfull", "RG65"],
        "WS353": ["Agirre201_lowercase", "WS353Full", "WS353Rel"],
        "SimLex999": ["SimLex111", "SimLex222", "SimLex665", "SimLex999"],
        "RW2034": ["RareWords1401", "RareWords2034"],
    }
    assert column(survey, "select name from base_datasets where citation is null") == []
    scores = read_scores(shared / "oracle/published/raw/raw_similarity_values_YP130_dataset.csv")
    listed = {model["column"]: model["method_class"] for model in catalogue.SURVEY_MODELS}
    assert listed == {each.name: each.method_class for each in scores.columns}


def test_a_copy_in_another_layout_is_recognised_and_its_subset_joins_it(warehouse, tmp_path):
    lines = [(right.upper(), left, gold) for left, right, gold in built_in_rows("WS353Sim")]
    random.Random(0).shuffle(lines)
    files = [
        write_csv(tmp_path / f"{name}.csv", ["a", "b", "mean"], lines[:end])
        for name, end in (("part", 50), ("mine", 203))
    ]
    assert "mine.csv: recognised as WS353Sim" in run("ingest", "dataset", *files).err
    assert [tuple(row.values()) for row in rows(warehouse, DESCRIBED)] == [
        ("part", None, "WS353", None, None),
        ("mine", "similarity", "WS353", "Agirre et al. 2009", 10),
    ]


def test_a_known_name_with_other_content_gets_a_notice_and_no_description(warehouse, tmp_path):
    lines = [*built_in_rows("WS353")[1:], ("love", "sex", 1)]
    outcome = run("ingest", "dataset", write_csv(tmp_path / "WordSim-353.csv", ["word1", "word2", "gold"], lines))
    assert "'WordSim-353' is the name of a benchmark of 353 pairs" in outcome.err
    assert tuple(rows(warehouse, DESCRIBED)[0].values()) == ("WordSim-353", None, "WordSim-353", None, None)


def test_the_users_word_comes_first_and_only_it_outlives_other_pairs(warehouse, tmp_path):
    warehouse.ingest_dataset("ws353", kind="similarity")
    assert tuple(rows(warehouse, DESCRIBED)[0].values())[:3] == ("WS353", "similarity", "WS353")
    warehouse.ingest_dataset("WS353Rel", name="mine")
    (tmp_path / "other.txt").write_bytes(PAIRS)
    for name in ("WS353", "mine"):
        warehouse.ingest_dataset(tmp_path / "other.txt", name=name, replace=True)
    assert column(warehouse, "select kind from base_datasets order by dataset_id") == ["similarity", None]
    assert column(warehouse, "select distinct declared_family from base_datasets") == [None]


@pytest.mark.parametrize(("name", "message"), [("SimLex99", "Did you mean 'SimLex999'"), ("Rel122", "no address")])
def test_a_name_that_cannot_be_fetched(name, message):
    assert message in run("ingest", "dataset", name).err
