"""The published benchmarks, each in the layout that its authors gave it."""

import pyarrow.compute as pc
import pytest

from wsdb.errors import WsdbError
from wsdb.readers.pairs import read_pairs


@pytest.fixture
def original(shared):
    return shared / "data/datasets/original"


def test_original_files_match_their_readme(original):
    table = [line.split(" | ") for line in (original / "README.md").read_text("utf-8").splitlines()]
    described = {row[0].strip("| `"): row for row in table if row[0].startswith("| `")}
    del described["questions-words.txt"], described["en.test.gold.txt"]
    assert len(described) == 20
    for name, (_, _, count, _, mean, *_) in described.items():
        gold = original / "en.test.gold.txt" if name == "en.test.data.txt" else None
        pair_file = read_pairs(original / name, gold=gold)
        assert (len(pair_file.pairs), pair_file.notices) == (int(count), []), name
        assert pc.mean(pair_file.pairs["gold"]).as_py() == pytest.approx(float(mean), abs=5e-5), name


def test_survey_files_load_whole(shared):
    paths = list((shared / "data/datasets/survey").glob("*.csv"))
    assert paths
    for path in paths:
        pairs = read_pairs(path).pairs
        assert len(pairs) == len(path.read_bytes().splitlines()), path.name
        assert pairs["gold"].null_count == 0, path.name


def test_parts_of_speech(original):
    simlex = read_pairs(original / "SimLex-999.txt").pairs["pos1"].to_pylist()
    assert [simlex.count(tag) for tag in "nva"] == [666, 222, 111]
    men = read_pairs(original / "MEN_dataset_lemma_form_full").pairs
    assert pc.sum(pc.not_equal(men["pos1"], men["pos2"])).as_py() == 870


@pytest.mark.parametrize(
    ("name", "most"),
    [("set1.csv", 13), ("rw.txt", 10), ("SimVerb-3500-ratings.txt", 11), ("MSimLex999_German.txt", 13)],
)
def test_raters(original, name, most):
    assert len(read_pairs(original / name).raters[0]) == most


def test_analogies_are_refused(original):
    with pytest.raises(WsdbError, match="analogies"):
        read_pairs(original / "questions-words.txt")
