import shutil
from pathlib import Path

import pytest
from tiny import write_wordnet

from wsdb import Warehouse
from wsdb.progress import log
from wsdb.store.opening import writing

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout. Its licences keep it out of the project."""
    if not SHARED.is_dir():
        pytest.skip("the reference data folder ../shared is absent")
    return SHARED


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test finds, or leaves, a warehouse of the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WSDB_DB", "")
    # The command line sends notices to its own handler, where pytest would not see later ones.
    monkeypatch.setattr(log, "handlers", [])
    monkeypatch.setattr(log, "propagate", True)


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "wsdb.duckdb"
    with writing(path):
        return path


@pytest.fixture
def warehouse(empty_file, tmp_path):
    """An empty warehouse, which is also the command line's default one."""
    return Warehouse(shutil.copy(empty_file, tmp_path))


@pytest.fixture(scope="session")
def wordnet_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("wordnet") / "wsdb.duckdb"
    Warehouse(path).ingest_wordnet()
    return path


@pytest.fixture
def with_wordnet(wordnet_file, tmp_path):
    """The same with the built-in WordNet."""
    return Warehouse(shutil.copy(wordnet_file, tmp_path))


@pytest.fixture(scope="session")
def survey(shared, tmp_path_factory):
    """The survey's 32 methods on its 19 datasets, from its authors' per-pair files. Only for reading."""
    warehouse = Warehouse(tmp_path_factory.mktemp("survey") / "wsdb.duckdb")
    for path in sorted((shared / "oracle/published/raw").glob("*.csv")):
        name = path.stem.removeprefix("raw_similarity_values_").removesuffix("_dataset")
        is_similarity = name.startswith(("MC", "RG", "PS", "Agirre", "Sim"))
        if "canonic" not in name:
            warehouse.ingest_scores(path, dataset=name, kind="similarity" if is_similarity else "relatedness")
    return warehouse


@pytest.fixture(scope="session")
def tiny_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    Warehouse(folder / "wsdb.duckdb").ingest_wordnet(write_wordnet(folder / "wordnet"))
    return folder / "wsdb.duckdb"


@pytest.fixture
def tiny(tiny_file, tmp_path):
    """A warehouse with the WordNet of tiny.py."""
    return Warehouse(shutil.copy(tiny_file, tmp_path))


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    Warehouse(folder / "wsdb.duckdb").demo(folder / "report.html")
    return folder / "wsdb.duckdb"


@pytest.fixture(scope="session")
def princeton_file(shared, tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("princeton") / "wsdb.duckdb")
    warehouse.ingest_wordnet(shared / "data/wordnet/wordnet.zip")
    warehouse.ingest_ic(shared / "data/wordnet/wordnet_ic.zip")
    return warehouse.path


@pytest.fixture
def princeton(princeton_file, tmp_path):
    """A warehouse with all of WordNet 3.0, and Pedersen's counts."""
    return Warehouse(shutil.copy(princeton_file, tmp_path))
