"""Files of dense vectors, from the command line to stored scores."""

import csv
import re
import weakref

import numpy as np
import pyarrow as pa
import pytest
from models.model_files import load_pairs, scores
from support import column, rows, run

from wsdb.errors import WsdbError
from wsdb.ingest.embeddings import store_vectors
from wsdb.readers.vectors import VectorBatch
from wsdb.store.opening import writing

ANIMALS = "cat 1 0\nDog 3 4\nice_cream 0 1\nowl 4 3\ndog 0 2\n"
# Rows that can give no cosine are left out, which the reference allows.
LEFT_OUT = {"blank-token.txt": 1, "truncated-utf8.bin": 1, "zero-vector.txt": 2, "non-finite.txt": 2}


@pytest.fixture
def animals(tmp_path):
    (path := tmp_path / "animals.txt").write_text(ANIMALS)
    return path


@pytest.fixture
def quirks(shared):
    """The reference files that should load, and those that should not, each with its row of the README."""
    folder = shared / "data/quirks"
    lines = [line.split(" | ") for line in (folder / "README.md").read_text("utf-8").splitlines()]
    described = {folder / line[0].strip("| `"): line for line in lines if line[0].startswith("| `")}
    assert set(described) == set(folder.iterdir()) - {folder / "README.md"}
    return [{path: line for path, line in described.items() if (len(line) > 4) == loads} for loads in (True, False)]


def test_quirks_give_their_documented_cosines(quirks, warehouse):
    pairs = {path.name: tuple(re.findall("`(.*?)`", line[4])) for path, line in quirks[0].items()}
    load_pairs(warehouse, [*pairs.values(), ("cats", "dog"), ("cat", "ghost"), ("paris", "pear")])
    for path in quirks[0]:
        language = ["--language", "en"] * ("numberbatch" in path.name)
        assert run("ingest", "embeddings", path, "--name", path.name, *language).status == 0, path.name
    assert run("score").status == 0

    def score(name, word1, word2):
        query = "select score from pair_scores where method = $name and word1 = $word1 and word2 = $word2"
        return column(warehouse, query, name=name, word1=word1, word2=word2)[0]

    shapes = {row["name"]: (row["words"], row["dimensions"]) for row in rows(warehouse, "from embedding_models")}
    for path, (_, _, words, dimensions, _, cosine, *_) in quirks[0].items():
        assert shapes[path.name] == (int(words) - LEFT_OUT.get(path.name, 0), int(dimensions)), path.name
        assert score(path.name, *pairs[path.name]) == pytest.approx(float(cosine), abs=1e-5), path.name
    assert score("fasttext-model.bin", "cats", "dog") == pytest.approx(0.178802, abs=1e-5)
    assert score("fasttext-model.vec", "cats", "dog") is None
    assert score("zero-vector.txt", "cat", "ghost") is None
    query = "select rule from word_lookups where source = 'model:case-variants.txt' and word = 'paris'"
    assert column(warehouse, query) == ["other case"]


def test_broken_quirks_are_refused_and_leave_nothing(quirks, warehouse):
    for path in quirks[1]:
        outcome = run("ingest", "embeddings", path)
        assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1), path.name
        assert path.name in outcome.err
    assert column(warehouse, "select name from base_models union all select word from base_vectors") == []


def test_google_news_gives_the_surveys_scores(shared, warehouse):
    published = shared / "oracle/published/raw/raw_similarity_values_SimLex999_dataset.csv"
    with published.open() as file:
        header, *lines = csv.reader(file, delimiter=";")
    pairs = [line[0].split(",") for line in lines]
    load_pairs(warehouse, pairs)
    warehouse.ingest_embeddings(shared / "data/vectors/googlenews-slice.bin.gz", name="cbow")
    known = set(column(warehouse, "select word from embedding_words"))
    chosen = [known.issuperset(pair) for pair in pairs]
    ours = np.array(scores(warehouse, "cbow"), object)[chosen].astype(float)
    assert len(ours) > 950
    assert ours == pytest.approx(np.array([float(line[header.index("cbow.emb")]) for line in lines])[chosen], abs=1e-5)


def test_same_content_changes_nothing(warehouse, animals, tmp_path):
    load_pairs(warehouse, [("cat", "owl")])
    warehouse.ingest_embeddings(animals)
    warehouse.score("animals")
    (tmp_path / "animals.vec").write_text("5 2\n" + ANIMALS)
    for replace in (False, True):
        assert warehouse.ingest_embeddings(tmp_path / "animals.vec", replace=replace).status == "unchanged"
    assert column(warehouse, "select count(*) from base_vectors") == [5]
    assert warehouse.score("animals")["computed"].to_pylist() == [0]


def test_other_content_needs_replace_and_makes_scores_stale(warehouse, animals):
    load_pairs(warehouse, [("cat", "owl")])
    warehouse.ingest_embeddings(animals, method_class="other")
    assert scores(warehouse, "animals") == [0.8]
    animals.write_text("cat 1 0\nowl 3 4\n")
    with pytest.raises(WsdbError, match="--replace"):
        warehouse.ingest_embeddings(animals)
    assert column(warehouse, "select score from pair_scores") == [0.8]

    assert warehouse.ingest_embeddings(animals, replace=True).status == "replaced"
    assert column(warehouse, "select score from pair_scores") == []
    assert column(warehouse, "select count(*) from base_vectors") == [2]
    assert column(warehouse, "select method_class from embedding_models") == ["other"]
    assert scores(warehouse, "animals") == [0.6]


def test_failed_replacement_keeps_the_model(warehouse, animals):
    load_pairs(warehouse, [("cat", "owl")])
    warehouse.ingest_embeddings(animals)
    animals.write_text("9 2\n" + ANIMALS)
    with pytest.raises(WsdbError, match="cut short"):
        warehouse.ingest_embeddings(animals, replace=True)
    assert column(warehouse, "select count(*) from base_vectors") == [5]
    assert scores(warehouse, "animals") == [0.8]


def test_needed_words_score_as_in_the_whole_model(warehouse, animals, caplog):
    load_pairs(warehouse, [("cat", "dog"), ("cat", "DOG"), ("Ice cream", "dog"), ("cat", "yeti")])
    caplog.clear()
    warehouse.ingest_embeddings(animals, needed=True)
    assert column(warehouse, "select word from embedding_words order by word_no") == ["cat", "Dog", "ice_cream", "dog"]
    assert scores(warehouse, "animals") == [0, 0.6, 1, "word2 is unknown"]
    assert not caplog.messages


def test_cut_models_say_when_a_dataset_needs_more(warehouse, animals, caplog):
    load_pairs(warehouse, [("cat", "Dog")])
    warehouse.ingest_embeddings(animals, name="needed", needed=True)
    warehouse.ingest_embeddings(animals, name="first", first=2)
    warehouse.ingest_embeddings(animals, name="whole", first=100)
    load_pairs(warehouse, [("cat", "owl"), ("cat", "yeti")], "new")
    warehouse.score(["needed", "first", "whole"])
    assert [re.findall(r"'(\w+)' was loaded with (.*) and lacks 2 words", text) for text in caplog.messages] == [
        [("needed", "--needed")],
        [("first", "--first 2")],
    ]
    caplog.clear()
    assert run("ingest", "embeddings", animals, "--name", "needed", "--needed", "--replace").status == 0
    assert scores(warehouse, "needed", "new") == [0.8, "word2 is unknown"]


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (None, {"needed": True}, "there are none"),
        (("yeti", "troll"), {"needed": True}, "none of the words"),
        (("cat", "dog"), {"needed": True, "first": 2}, "only one of them"),
        (None, {"pooling": "cls"}, "only to an encoder"),
        (None, {"senses": "senses.txt"}, "Leave out --senses"),
        (None, {"name": "lin"}, "built-in measure"),
    ],
)
def test_options_that_cannot_apply_are_refused(warehouse, animals, words, options, message):
    if words:
        load_pairs(warehouse, [words])
    with pytest.raises(WsdbError, match=message):
        warehouse.ingest_embeddings(animals, **options)


def test_any_batches_can_be_stored(warehouse):
    batch = VectorBatch.of_usable(["cat", "ghost", "owl"], np.array([[1, 0], [0, 0], [4, 3.0]]))
    with writing(warehouse.path) as db:
        threads = db.value("select current_setting('threads')")
        assert store_vectors(db, "made", "an array", [batch]).summary == "2 words, 2 dimensions"
        with pytest.raises(WsdbError, match="no usable vector"):
            store_vectors(db, "empty", "an array", [VectorBatch.of_usable(["ghost"], np.zeros((1, 2)))])
        with pytest.raises(WsdbError, match="both 2 and 3 dimensions"):
            store_vectors(db, "mixed", "an array", [batch, VectorBatch.of_usable(["ant"], np.ones((1, 3)))])
        assert db.value("select current_setting('threads')") == threads
    load_pairs(warehouse, [("cat", "owl"), ("ghost", "owl")])
    assert scores(warehouse, "made") == [0.8, "word1 is unknown"]


def test_batches_are_let_go_as_they_are_stored(warehouse):
    """DuckDB keeps what was registered until the commit, which once held a whole model in memory."""
    made, most_alive = [], []

    def batches():
        for number in range(20):
            vectors = np.ones((1, 2), np.float32)
            made.append(weakref.ref(vectors))
            most_alive.append(sum(each() is not None for each in made))
            yield VectorBatch(pa.array([f"word{number}"]), vectors)

    with writing(warehouse.path) as db:
        store_vectors(db, "made", "an array", batches())
    assert max(most_alive) < 5
