import gzip
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity
from support import column, rows

from wsdb import WsdbError
from wsdb.readers.constraints import read_constraints
from wsdb.vectors import attract_repel, merging, specialising
from wsdb.vectors.units import unit

PAIRS = list(combinations(["cat", "dog", "rice", "truck"], 2))


@pytest.fixture
def files():
    Path("alike.txt").write_text("cat dog mouse\nrice soup\ncar truck\ncat owl\n")
    Path("opposed.txt").write_text("Truck\tcar\n")
    return {"synonyms": "alike.txt", "antonyms": "opposed.txt"}


def test_retrofitting_by_hand():
    moved = specialising.retrofit(np.eye(4, dtype=np.float32), np.array([[0, 1], [0, 2]]), rounds=1)
    assert moved.tolist() == [[0.5, 0.25, 0.25, 0], [0.5, 0.5, 0, 0], [0.5, 0, 0.5, 0], [0, 0, 0, 1]]


def test_counter_fitting_by_hand():
    """Synonyms at right angles, and antonyms at 60°. The second antonym has a neighbour at 30°, which pulls back."""
    angles = np.radians([180, 270, 0, 60, 90])
    vectors = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    moved = specialising.counter_fit(vectors, np.array([[0, 1]]), np.array([[2, 3]]), 1, lambda done, total: None)
    push, pull = 0.1 * np.sin(np.radians([60, 30]))
    turns = np.arctan([0.1, -0.1, -push, (push + pull) / 2, -pull])
    assert moved == pytest.approx(np.column_stack([np.cos(angles + turns), np.sin(angles + turns)]), abs=1e-6)


@pytest.mark.parametrize(("sign", "margin"), [(1, 0.6), (-1, 0)])
def test_attract_repels_gradient_is_that_of_its_loss(sign, margin):
    class NeverRandom:
        random = staticmethod(np.ones)

    def loss(vectors):
        near = sign * cosine_similarity(vectors)
        rivals = [max(near[x, t] for t in range(6) if t // 2 != x // 2) for x in range(6)]
        return sum(max(0, margin + rivals[x] - near[x, x ^ 1]) for x in range(6))

    vectors = np.random.default_rng(1).normal(size=(6, 4))
    slopes = [(loss(vectors + 1e-6 * step.reshape(6, 4)) - loss(vectors)) / 1e-6 for step in np.eye(24)]
    found = attract_repel._gradient(vectors.astype(np.float32), np.arange(6), sign, margin, NeverRandom)
    assert found.ravel() == pytest.approx(slopes, abs=1e-3) and found.any()


@pytest.mark.parametrize("algorithm", ["retrofit", "paragram", "counter_fit", "attract_repel"])
def test_synonyms_come_closer_and_the_overlap_is_counted(with_text, scores, files, algorithm):
    has_antonyms = algorithm in ("counter_fit", "attract_repel")
    with_text.train(
        algorithm, name="model", from_models="first", **files if has_antonyms else {"synonyms": "alike.txt"}
    )
    pairs = [("cat", "dog"), ("rice", "soup"), ("car", "truck"), ("first1", "first2")]
    change = scores(with_text, "model", pairs) - scores(with_text, "first", pairs)
    assert change[:2].min() > 0.1 and change[3] == pytest.approx(0, abs=1e-6)
    assert change[2] <= 1e-6 if has_antonyms else change[2] > 0.1
    with_text.train("concat", name="heir", from_models=["model", "second"])
    assert rows(with_text, "from constraint_overlaps order by model") == [
        {"model": model, "dataset": "pairs", "pairs": 6, "among_constraints": 2} for model in ("heir", "model")
    ]
    with_text.remove("model", ["model", "heir"])
    assert column(with_text, "select count(*) from base_constraints") == [0]


def test_wordnets_pairs(with_wordnet):
    words = ["car", "automobile", "cable_car", "hot", "cold", "owl"]
    with_wordnet.register_vectors("start", words, np.eye(6))
    with_wordnet.train("counter_fit", name="model", from_models="start")
    found = column(with_wordnet, "select concat_ws(' ', relation, word1, word2) from model_constraints order by all")
    assert found == ["antonym hot cold", "synonym car automobile", "synonym car cable_car"]
    assert column(with_wordnet, "select inputs from trained_models") == ["model:start, taxonomy:wordnet"]


def test_ppdb_and_other_pair_files():
    labelled = [("big", "large", "Equivalence"), ("big", "small", "Exclusion"), ("dog", "animal", "ForwardEntailment")]
    lines = [f"[JJ] ||| {a} ||| {b} ||| p=1 ||| 0-0 ||| {label}" for a, b, label in labelled]
    Path("ppdb").write_bytes(gzip.compress("\n".join(lines).encode()))
    assert read_constraints(Path("ppdb"), "synonym") == [("big", "large")]
    assert read_constraints(Path("ppdb"), "antonym") == [("big", "small")]
    Path("pairs").write_text("# comment\nice cream,gelato,0.9\n[X] ||| cup ||| mug ||| p=1 ||| 0-0\n")
    assert read_constraints(Path("pairs"), "synonym") == [("ice cream", "gelato"), ("cup", "mug")]
    Path("pairs").write_text("cup mug\nowl\n")
    with pytest.raises(WsdbError, match="line 2 has one word"):
        read_constraints(Path("pairs"), "synonym")


def test_a_concatenations_cosine_is_the_mean_of_its_parts(with_text, scores):
    assert "30 words, 20 dimensions" in with_text.train("concat", name="both", from_models=["first", "second"]).summary
    mean = (scores(with_text, "first", PAIRS) + scores(with_text, "second", PAIRS)) / 2
    assert scores(with_text, "both", PAIRS) == pytest.approx(mean, abs=1e-6)


def test_a_centroid_weighs_its_parts_alike(warehouse, scores):
    warehouse.register_vectors("long", ["a", "b"], [[9, 0], [9, 0]])
    warehouse.register_vectors("short", ["b", "a"], [[1, 0], [0, 1]])
    warehouse.train("centroid", name="both", from_models=["long", "short"])
    assert scores(warehouse, "both", [("a", "b")]) == pytest.approx([0.5**0.5])


def test_pca_agrees_with_scikit_learn():
    vectors = unit(np.random.default_rng(0).normal(1, size=(50, 9)).astype(np.float32))
    expected = PCA(4).fit_transform(vectors)
    assert np.abs(merging.principal_components(vectors, 4)) == pytest.approx(np.abs(expected), abs=1e-4)


def test_cca_finds_what_two_spaces_share():
    random = np.random.default_rng(0)
    shared = random.normal(size=(2000, 1))
    spaces = [np.hstack([shared, random.normal(size=(2000, n))]) @ random.normal(size=(n + 1, n + 1)) for n in (3, 5)]
    found = merging.canonical_mean(*(space.astype(np.float32) for space in spaces), 1)
    assert abs(np.corrcoef(found[:, 0], shared[:, 0])[0, 1]) > 0.999


@pytest.mark.parametrize(
    ("algorithm", "given", "message"),
    [
        ("concat", {"from_models": ["first", "foreign"]}, "no word in common"),
        ("concat", {"from_models": "first"}, "two or more"),
        ("pca", {}, "Give --from"),
        ("pca", {"from_models": ["first", "second"], "dimensions": 21}, "--dimensions 20 or fewer"),
        ("cca", {"from_models": ["first", "second"], "dimensions": 9}, "--dimensions 8 or fewer"),
        ("centroid", {"from_models": ["first", "second"]}, "8 and 12 dimensions"),
        ("retrofit", {"from_models": "first"}, "wsdb ingest wordnet"),
        ("retrofit", {"from_models": "foreign", "synonyms": "alike.txt"}, "none of the synonyms"),
        ("retrofit", {"from_models": "first", "antonyms": "opposed.txt"}, "--antonyms does not apply"),
    ],
)
def test_refusals(with_text, files, algorithm, given, message):
    with_text.register_vectors("foreign", ["chat", "chien"], np.eye(2))
    with pytest.raises(WsdbError, match=message):
        with_text.train(algorithm, name="model", **given)
    assert len(with_text.list("models")) == 3
