"""A matrix holds what `score` gives the same pairs."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pyarrow.csv
import pyarrow.parquet
import pytest
from support import column, refusal, run, scores_of

from wsdb import Warehouse
from wsdb.measures import GROUPS
from wsdb.scoring import matrix

WORDS = ["cat", "dog", "toy", "zzz", "run", "sprint", "cats", "robodog.n.01", "cat"]


def by_pairs(warehouse, rows, columns, methods):
    scores = scores_of(warehouse, [(a, b) for a in rows for b in columns], methods)
    return {method: values.reshape(len(rows), -1) for method, values in scores.items()}


def test_every_taxonomy_measure_on_wordnet(wordnet_file, monkeypatch):
    monkeypatch.setattr(matrix, "PIECE_CELLS", 1000)
    warehouse, random = Warehouse(wordnet_file), np.random.default_rng(0)
    lemmas = column(warehouse, "select distinct lemma from senses where tag_count > 1 order by all")
    cats = column(warehouse, "select synset from ancestors where ancestor = 'feline.n.01' order by all limit 12")
    rows, columns = ([*random.choice(lemmas, size).tolist(), *cats, "evening", "evens", "entity"] for size in (25, 40))
    methods = [*GROUPS["taxonomy"], "lin:ic=meng", "lin:senses=first", "rada:pos=v", "lin:senses=mean", "nltk_wup"]
    expected = by_pairs(warehouse, rows, columns, methods)
    live = warehouse._live_scorer(methods)
    for method in live.methods:
        # One scorer for all, as loading WordNet for each would take a minute.
        monkeypatch.setattr(live, "methods", [method])
        monkeypatch.setattr(warehouse, "_live_scorer", lambda name: live)
        found = warehouse.matrix(rows, columns, method=method.name)
        np.testing.assert_allclose(found, expected[method.name], rtol=1e-6, atol=1e-7, err_msg=method.name)


@pytest.mark.parametrize("method", ["v", "both", "ppr", "mine"])
def test_other_kinds_of_method(tiny, method):
    tiny.register_vectors("v", ["cat", "dog", "toy", "run"], np.random.default_rng(0).normal(size=(4, 5)))
    tiny.combine(["v", "lin"], name="both")
    tiny.register("mine", lambda a, b: len(a) - len(b))
    found = tiny.matrix(WORDS, WORDS[:5], method=method)
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, by_pairs(tiny, WORDS, WORDS[:5], method)[method], atol=1e-6)


def test_files(tiny):
    Path("words.txt").write_text("\r\n".join([*WORDS, " ", ""]), encoding="utf-8-sig", newline="")
    full = tiny.matrix(WORDS, method="rada")
    for name in ("m.npy", "m.parquet", "m.csv"):
        assert run("matrix", "words.txt", "--method", "rada", "--out", name).status == 0
    np.testing.assert_array_equal(np.load("m.npy"), full)
    for table in (pyarrow.parquet.read_table("m.parquet"), pyarrow.csv.read_csv("m.csv")):
        assert table["word2"].to_pylist() == WORDS * len(WORDS)
        assert table["score"].null_count == np.isnan(full).sum()
        np.testing.assert_array_equal(table["score"].to_numpy().reshape(full.shape), full)


@pytest.mark.parametrize(("top", "floor"), [(3, None), (None, 0.5), (2, 0.9), (5000, None)])
def test_keeping_the_best(warehouse, top, floor):
    random = np.random.default_rng(0)
    words = [f"w{number}" for number in range(1200)]
    warehouse.register_vectors("v", words[:1100], random.integers(1, 4, (1100, 3)) * random.choice([-1, 1], (1100, 3)))
    rows = words[1090:1110]
    full = warehouse.matrix(rows, words, method="v")
    expected = [
        (rows[row], words[place])
        for row, scores in enumerate(full)
        for place in (np.argsort(-scores, kind="stable")[:top] if top else range(len(words)))
        if scores[place] >= np.float32(floor or -2)
    ]
    table = pyarrow.parquet.read_table(
        warehouse.matrix(rows, words, method="v", out="m.parquet", top=top, min_score=floor)
    )
    assert list(zip(table["word1"].to_pylist(), table["word2"].to_pylist(), strict=True)) == expected
    assert np.isfinite(warehouse.matrix(rows, words, method="v", top=top, min_score=floor)).sum() == len(expected)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n \n", [], "at least one word"),
        ("cat\n", ["--out", "m.xlsx"], ".npy, .parquet or .csv"),
        ("cat\n", ["--out", "wsdb.duckdb"], "the warehouse itself"),
        ("cat\n", ["--method", "survey"], "A matrix takes one"),
        ("cat\n", ["--top", "0"], "--top must be"),
        ("cat\n" * 40_000, ["--out", "m.csv"], "past the limit"),
        ("cat\n" * 40_000, [], "would take 6.4 GB"),
    ],
    ids=range(7),
)
def test_refusals_leave_no_file(tiny, text, options, message, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    Path("words.txt").write_text(text)
    assert message in refusal("matrix", "words.txt", "--method", "lin", "--out", "m.npy", *options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["words.txt", "wsdb.duckdb"]
