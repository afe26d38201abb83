import gzip
import random

import numpy as np
import pytest
from models.model_files import fasttext_file, load_pairs, ngram_buckets, scores
from support import column

from wsdb.errors import WsdbError
from wsdb.readers import streams
from wsdb.readers.vectors import read_vectors

WORDS = ["cat", "dog", "café", "日本語", "a", "x😀y", "ice_cream"]
MATRIX = np.random.default_rng(0).normal(size=(len(WORDS) + 50, 3)).astype(np.float32)


def read(path, content):
    path.write_bytes(content)
    batches = list(read_vectors(path))
    return [word for batch in batches for word in batch.words.to_pylist()], np.vstack([b.vectors for b in batches])


@pytest.mark.parametrize("seed", range(25))
def test_round_trip(tmp_path, monkeypatch, seed):
    choose = random.Random(seed)
    monkeypatch.setattr(streams, "BLOCK_BYTES", choose.choice([5, 900, 1 << 20]))
    words, buckets = choose.sample(WORDS, choose.randint(1, len(WORDS))), choose.randint(1, 50)
    lengths, matrix = (choose.randint(0, 4), choose.randint(0, 7)), MATRIX[: len(words) + buckets]
    content = fasttext_file(words, matrix, *lengths, labels=["__label__pet"] * (seed % 2))
    found, vectors = read(tmp_path / "model", gzip.compress(content) if seed % 3 else content)
    assert found == words
    for row, word in enumerate(words):
        own = [row, *(len(words) + bucket for bucket in ngram_buckets(word, *lengths, buckets))]
        assert vectors[row] == pytest.approx(matrix[own].mean(axis=0), abs=1e-6)


def test_rows_without_subwords_are_kept_as_they_are(tmp_path):
    assert (read(tmp_path / "end", fasttext_file(["</s>"], MATRIX))[1] == MATRIX[:1]).all()
    assert (read(tmp_path / "old", fasttext_file(["cat"], MATRIX, version=11, kind=3))[1] == MATRIX[:1]).all()
    assert (read(tmp_path / "none", fasttext_file(["cat"], MATRIX[:1]))[1] == MATRIX[:1]).all()


@pytest.mark.parametrize("needed", [False, True])
def test_scores_equal_gensims(warehouse, tmp_path, needed):
    fasttext = pytest.importorskip("gensim.models.fasttext")
    trained = fasttext.FastText([WORDS] * 20, vector_size=8, min_count=1, bucket=500, min_n=1, max_n=5, workers=1)
    fasttext.save_facebook_model(trained, str(tmp_path / "model.bin"))
    pairs = [("cat", "dog"), ("cats", "cafés"), ("日本", "😀"), ("a", "hot dog"), ("x😀y", "b")]
    load_pairs(warehouse, pairs)
    warehouse.ingest_embeddings(tmp_path / "model.bin", needed=needed)
    expected = fasttext.load_facebook_vectors(str(tmp_path / "model.bin"))
    assert scores(warehouse, "model") == pytest.approx([expected.similarity(*pair) for pair in pairs], abs=1e-6)
    assert column(warehouse, "select rule from word_lookups where word = 'cats'") == ["subwords"]


def test_no_vector_is_made_up(warehouse, tmp_path, caplog):
    (tmp_path / "model.bin").write_bytes(fasttext_file(WORDS, MATRIX, 4, 5))
    load_pairs(warehouse, [("cat", "z"), ("cat", "CAT")])
    warehouse.ingest_embeddings(tmp_path / "model.bin", needed=True)
    assert scores(warehouse, "model") == ["word2 is unknown", 1]
    load_pairs(warehouse, [("cat", "dog")], "new")
    assert scores(warehouse, "model", "new") == ["word2 is unknown"]
    assert "such as 'dog'" in caplog.text

    warehouse.remove("model", "model")
    assert column(warehouse, "select model_id from base_subwords union select model_id from base_sought_words") == []


def test_a_cut_or_a_lost_byte_anywhere_is_refused(tmp_path):
    content = fasttext_file(WORDS[:2], MATRIX[:5])
    matrix_start = content.index(MATRIX[0].tobytes())
    damaged = [content[:size] for size in range(4, len(content))]
    damaged += [content[:place] + content[place + 1 :] for place in range(matrix_start, matrix_start + 60)]
    for each in damaged:
        with pytest.raises(WsdbError, match=r"cut short|damaged"):
            read(tmp_path / "model", each)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"quantised": True}, r"quantised.*\.vec"), ({"version": 13}, "version 13"), ({"longest": 2**30}, "limit of 64")],
)
def test_other_kinds_of_model_are_refused(tmp_path, options, message):
    with pytest.raises(WsdbError, match=message):
        read(tmp_path / "model", fasttext_file(WORDS, MATRIX, **options))
