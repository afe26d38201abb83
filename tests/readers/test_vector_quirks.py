"""The reference files, each of which shows one trap that real vector files have."""

import numpy as np
import pytest

from wsdb.errors import WsdbError
from wsdb.readers.vectors import VectorOptions, read_vectors


def load(path, **options):
    """Each word's first vector, and the notices."""
    model, notices = {}, []
    for batch in read_vectors(path, VectorOptions(**options), notices.append):
        for word, vector in zip(batch.words.to_pylist(), batch.vectors, strict=True):
            model.setdefault(word, vector.astype(float))
    return model, " ".join(notices)


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.mark.parametrize(
    ("name", "words", "word1", "word2", "expected", "notice"),
    [
        ("plain.txt", 5, "cat", "dog", 0.640315, ""),
        ("plain.txt.gz", 5, "cat", "dog", 0.640315, ""),
        ("glove-no-header.txt", 6, "the", "cat", 0.098751, ""),
        ("glove-spaces-in-tokens.txt", 6, "ice cream", "route 66", 0.215585, "'route 66' on line 5"),
        ("fasttext-trailing-space.vec", 6, "cat", "dog", 0.259951, ""),
        ("nbsp-in-tokens.vec", 7, "cat", "dog", -0.656471, ""),
        ("unicode-line-breaks.txt", 4, "cat", "dog", 0.239172, ""),
        ("blank-token.txt", 3, "cat", "dog", -0.061203, "1 row whose word is blank"),
        ("csv-trap-tokens.txt", 10, "null", "nan", 0.583039, ""),
        ("crlf.txt", 5, "cat", "tree", -0.262986, ""),
        ("binary-with-newlines.bin", 4, "cat", "out", 0.494792, ""),
        ("binary-no-newlines.bin", 4, "cat", "out", 0.289400, ""),
        ("truncated-utf8.bin", 3, "caf", "café", 0.391011, "1 row whose word is not valid UTF-8"),
        ("duplicate-words.vec", 3, "cat", "dog", -0.475366, ""),
        ("header-count-too-low.vec", 5, "cat", "tree", -0.226284, "says 3 vectors, but the file has 5"),
        ("numberbatch-uris.txt", 6, "/c/en/gift", "/c/en/ice_cream", 0.463569, "--language"),
        ("case-variants.txt", 5, "apple", "pear", 0.242064, ""),
        ("zero-vector.txt", 2, "cat", "dog", 0.383062, "2 rows whose vector is all zeros (first: '<pad>')"),
        ("non-finite.txt", 2, "cat", "dog", 0.350481, "2 rows whose vector holds NaN or infinity"),
        ("fasttext-model.bin", 6, "cat", "dog", -0.694999, ""),
        ("fasttext-model.vec", 6, "cat", "dog", -0.694999, ""),
    ],
)
def test_loads(shared, name, words, word1, word2, expected, notice):
    model, notices = load(shared / "data/quirks" / name)
    assert len(model) == words
    assert cosine(model[word1], model[word2]) == pytest.approx(expected, abs=1e-5)
    assert notice in notices
    assert bool(notice) == bool(notices)


def test_numberbatch_in_one_language(shared):
    model, notices = load(shared / "data/quirks/numberbatch-uris.txt", language="en")
    assert (len(model), notices) == (3, "")
    assert cosine(model["gift"], model["ice_cream"]) == pytest.approx(0.463569, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("header-count-too-high.vec", "cut short: expected 8 vectors, found 5"),
        ("header-wrong-dim.vec", "header says 3 dimensions.* have 4 values"),
        ("cut-short.bin", r"record 5 of 5 \('tree'\)"),
        ("short-row.txt", r"line 4 \('car'\) has 3 values, expected 4"),
        ("sparse-index-value.txt", "line 2 .*sparse vectors are not supported"),
        ("lfs-pointer.bin", "git lfs pull"),
        ("pickled.model", "pickle.*save_word2vec_format"),
    ],
)
def test_is_refused(shared, name, message):
    with pytest.raises(WsdbError, match=f"{name}: .*{message}"):
        load(shared / "data/quirks" / name)


def test_no_benchmark_passes_for_vectors(shared):
    for path in filter(lambda path: path.is_file(), (shared / "data/datasets").rglob("*")):
        with pytest.raises(WsdbError, match="wsdb ingest dataset"):
            load(path)


def test_google_news_equals_gensim(shared):
    gensim = pytest.importorskip("gensim")
    path = shared / "data/vectors/googlenews-slice.bin.gz"
    expected = gensim.models.KeyedVectors.load_word2vec_format(path, binary=True)
    batches = list(read_vectors(path))
    assert [word for batch in batches for word in batch.words.to_pylist()] == expected.index_to_key
    assert b"".join(batch.vectors.tobytes() for batch in batches) == expected.vectors.tobytes()
