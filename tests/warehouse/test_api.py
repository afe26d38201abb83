"""Pairs that are in no dataset, and users' own methods."""

import json
from pathlib import Path

import numpy as np
import polars
import pytest
from support import column, load_scores, refusal, rows, run

import wsdb
from wsdb import Warehouse, WsdbError
from wsdb.tables.formats import notebook_html

PAIRS = [("cat", "dog"), ("cat", "toy"), ("dog", "toy"), ("toy", "Ford"), ("cat", "zzz")]


@pytest.fixture
def rated(tiny):
    Path("d.csv").write_text("".join(f"{a},{b},{row}\n" for row, (a, b) in enumerate(PAIRS)))
    tiny.ingest_dataset("d.csv")
    return tiny


def test_an_explanation(tiny):
    (row,) = json.loads(run("similarity", "cats", "Ford", "--method", "rada", "--format", "json").out)
    assert row == {
        "method": "rada",
        "score": -1,
        "reason": None,
        "matched1": "'cat' (base form)",
        "matched2": "'Ford' (as written)",
        "sense1": "cat.n.01",
        "sense2": "ford.n.01",
        "gloss1": "a kind of animal",
        "gloss2": "a kind of artifact",
        "common_ancestor": "entity.n.01",
        "path": "cat.n.01 ↑ animal.n.01 ↑ entity.n.01 ↓ artifact.n.01 ↓ ford.n.01",
    }
    assert "path: dog.n.01 ↓ robodog.n.01 ↑ toy.n.01" in run("similarity", "dog.n.01", "toy", "-m", "rada").out
    assert "word2 is unknown" in run("similarity", "cat", "<zzz>").out
    assert "&lt;zzz&gt;" in tiny.similarity("cat", "<zzz>")._repr_html_()


def test_similarity_needs_no_warehouse_and_makes_none(tmp_path):
    assert Warehouse().similarity("car.n.01", "bicycle.n.01", ["lin", "hadj_taieb"]).scores == pytest.approx(
        {"lin": 0.692635, "hadj_taieb": 0.557282}, abs=1e-6
    )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("by", ["mean", "zscore", "rank"])
def test_pairs_in_memory_get_the_stored_scores(rated, by):
    rated.register_vectors("v", ["cat", "dog", "toy", "ford"], [[1, 0], [1, 1], [0, 1], [-1, 3]])
    rated.combine(["lin", "v"], name="both", by=by)
    methods = ["lin", "v", "both"]
    query = (
        "select word1, word2, method, score, reason from pair_scores order by list_position($methods, method), pair_no"
    )
    assert rated.score_pairs(PAIRS, methods).to_pylist() == rows(rated, query, methods=methods)
    assert rated.similarity(*PAIRS[1], "both").score == rated.score_pairs(PAIRS, "both")["score"][1].as_py()
    assert len(rated.score_pairs([], methods)) == 0


def test_a_changed_model_is_seen_by_the_next_call(warehouse):
    warehouse.register_vectors("v", ["a", "b"], np.eye(2))
    assert warehouse.similarity("a", "b", "v").score == 0
    Warehouse().register_vectors("v", ["a", "b"], np.ones((2, 2)), replace=True)
    assert warehouse.similarity("a", "b", "v").score == 1


def test_many_calls_on_one_model(warehouse):
    vectors = np.random.default_rng(0).normal(size=(8, 3)).astype(np.float32)
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    warehouse.register_vectors("v", list("abcdefgh"), vectors)
    assert [warehouse.similarity("a", word, "v").score for word in "bcdefGh"] == pytest.approx(
        units[1:] @ units[0], abs=1e-6
    )
    assert warehouse.similarity("a", "z", "v").score is None


def test_a_function_is_a_method_like_any_other(rated):
    def shorter(a, b):
        return None if b == "zzz" else min(len(a), len(b)) + len(b)

    rated.register("mine", shorter)
    rated.score("lin")
    assert column(rated, "select score from pair_scores where method = 'mine' order by pair_no") == [6, 6, 6, 7, None]
    assert rated.compare("mine", "lin").table["n"].to_pylist() == [4]
    assert rated.similarity("a", "bc", "mine").score == 3
    rated.ingest_dataset("WS353Sim")
    assert rated.score("mine")["pairs"].to_pylist() == [208]
    assert "cannot compute it" in refusal("similarity", "a", "b", "-m", "mine")

    rated.register("mine", shorter)
    with pytest.raises(WsdbError, match="replace"):
        rated.register("mine", lambda a, b: 1)
    rated.register("mine", lambda left, right: np.ones(len(left)), batched=True, replace=True)
    assert column(rated, "select distinct score from pair_scores where method = 'mine'") == [1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.register("mine", lambda a, b: "high"), "must give numbers"),
        (lambda w: w.register("mine", lambda a, b: [1], batched=True), "one number for each pair"),
        (lambda w: w.register("lin", lambda a, b: 1), "built-in"),
        (lambda w: w.register_vectors("v", ["a"], np.eye(2)), "a row for each"),
        (lambda w: w.register_vectors("v", ["a"], np.zeros((1, 2))), "all zeros"),
        (lambda w: w.score_pairs(["ab", "cd"]), "list of pairs"),
        (lambda w: w.score_pairs([("a", None)]), "must be strings"),
    ],
)
def test_bad_arguments(rated, call, message):
    with pytest.raises(WsdbError, match=message):
        call(rated)
    assert not rows(rated, "from methods")


def test_results_convert_and_display(warehouse):
    load_scores(warehouse, "d", range(5), {"<b>": [1, 3, 2, 5, 4]})
    ranking = warehouse.rank()
    assert (
        ranking.to_pandas()["mean_spearman"].tolist()
        == polars.from_arrow(ranking)["mean_spearman"].to_list()
        == [pytest.approx(0.8)]
    )
    assert "<td>&lt;b&gt;</td>" in notebook_html(ranking)
    assert "0.800" in wsdb.format_table(ranking, "markdown")
