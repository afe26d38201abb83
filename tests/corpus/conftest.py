import random
import shutil

import numpy as np
import pytest
from support import write_csv

from wsdb import Warehouse
from wsdb.corpus.text import Text

TOPICS = {
    "pets": ["cat", "dog", "mouse", "horse", "barks", "runs", "sleeps", "fur", "tail", "paws"],
    "food": ["bread", "rice", "soup", "cheese", "cooks", "eats", "tastes", "salt", "bowl", "oven"],
    "cars": ["car", "truck", "bus", "van", "drives", "parks", "brakes", "road", "wheel", "fuel"],
}
PAIRS = [("cat", "dog", 9), ("bread", "rice", 8), ("car", "truck", 7), ("cat", "rice", 2), ("dog", "truck", 1)]


@pytest.fixture(scope="session")
def documents():
    """Lists of sentences, which are lists of words. A document keeps to one topic, but for a stray word."""
    draw, everything = random.Random(0), [word for words in TOPICS.values() for word in words]

    def sentence(topic):
        words = [draw.choice(topic if draw.random() < 0.95 else everything) for _ in range(draw.randint(2, 12))]
        return [part for word in words for part in [word, *draw.choices([[], ["and"], ["the"]], [8, 1, 1])[0]]]

    return [[sentence(topic) for _ in range(20)] for topic in TOPICS.values() for _ in range(10)]


@pytest.fixture(scope="session")
def sentences(documents):
    return [sentence for document in documents for sentence in document]


@pytest.fixture(scope="session")
def text_file(documents, empty_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    (folder / "corpus").mkdir()
    for number, document in enumerate(documents):
        (folder / "corpus" / f"{number:02}.txt").write_text("\n".join(map(" ".join, document)))
    warehouse = Warehouse(shutil.copy(empty_file, folder))
    warehouse.ingest_corpus(folder / "corpus")
    warehouse.ingest_dataset(write_csv(folder / "pairs.csv", ["word1", "word2", "gold"], [*PAIRS, ("cat", "owl", 5)]))
    random_numbers = np.random.default_rng(0)
    for name, dimensions in (("first", 12), ("second", 8)):
        words = [word for words in TOPICS.values() for word in words] + [f"{name}{number}" for number in range(1200)]
        warehouse.register_vectors(name, words, random_numbers.normal(size=(len(words), dimensions)))
    return warehouse.path


@pytest.fixture
def with_text(text_file, tmp_path):
    """With those documents as 'corpus', the dataset 'pairs', and random vectors 'first' and 'second'."""
    return Warehouse(shutil.copy(text_file, tmp_path))


@pytest.fixture
def scores():
    """A method's scores of some pairs, as an array with NaN for none."""
    return lambda warehouse, method, pairs: warehouse.score_pairs(pairs, method)["score"].to_numpy()


@pytest.fixture
def as_text():
    def as_text(sentences):
        tokens = [word for sentence in sentences for word in sentence]
        starts = np.cumsum([0, *map(len, sentences)])
        return Text.of(tokens, np.arange(len(tokens), dtype=np.int32), starts, np.zeros(len(sentences), int))

    return as_text
