import bz2
import gzip
import io
import lzma
import pickle
import random
import tarfile

import numpy as np
import pytest

from wsdb.errors import WsdbError
from wsdb.readers import streams
from wsdb.readers.vectors import VectorOptions, read_vectors

pytestmark = pytest.mark.filterwarnings("error")

WORDS = ["cat", "dog", "car"]
MATRIX = np.array([[1, 2], [3, 4], [5, 6]], np.float32)
ODD_TOKENS = ["7", "nan", "-1", "0.25", "é", "日本", "a_b", "</s>", '"', "#", "\xa0", "\u2028", "<html>"]


@pytest.fixture
def load(tmp_path):
    """Read these bytes from a file whose name says nothing, giving the words, the matrix and the notices."""

    def load(content, **options):
        path, notices = tmp_path / "model.dat", []
        path.write_bytes(content)
        batches = list(read_vectors(path, VectorOptions(**options), notices.append))
        for batch in batches:
            assert batch.vectors.dtype == np.float32
            assert batch.vectors.flags.c_contiguous
            assert len(batch.words) == len(batch.vectors) > 0
        words = [word for batch in batches for word in batch.words.to_pylist()]
        return words, np.vstack([batch.vectors for batch in batches]), " ".join(notices)

    return load


def text(words, matrix, *, header=True, separator=" ", ending="\n", number="{:.9g}"):
    lines = [f"{len(words)} {matrix.shape[1]}"] if header else []
    lines += [separator.join([word, *map(number.format, row)]) for word, row in zip(words, matrix, strict=True)]
    return "".join(line + ending for line in lines).encode()


def binary(words, matrix, ending=b""):
    records = (word.encode() + b" " + row.tobytes() + ending for word, row in zip(words, matrix, strict=True))
    return b"%d %d\n" % matrix.shape + b"".join(records)


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def tar(content):
    buffer, member = io.BytesIO(), tarfile.TarInfo("vectors.txt")
    member.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def normal(rows, dimensions, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, dimensions)).astype(np.float32)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", ["word2vec", "glove", "binary", "npy"])
def test_round_trip_with_blocks_that_end_inside_records(load, tmp_path, monkeypatch, kind, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(streams, "BLOCK_BYTES", rng.randint(5, 700))
    words = [rng.choice(ODD_TOKENS) if n % 3 == 1 else f"w{n}" for n in range(rng.randint(1, 50))]
    matrix = normal(len(words), rng.randint(2, 30), seed) * np.float32(10.0 ** rng.randint(-8, 8))
    if kind == "binary":
        content = binary(words, matrix, rng.choice([b"", b"\n"]))
    elif kind == "npy":
        content = npy(np.asarray(matrix, rng.choice(["<f4", ">f4", "f8"]), order=rng.choice("CF")))
        (tmp_path / "model.vocab").write_bytes("\n".join(words).encode())
    else:
        separator, ending = rng.choice([" ", "\t", "  "]), rng.choice(["\n", " \n", "\r\n", "\n\n"])
        content = text(words, matrix, header=kind == "word2vec", separator=separator, ending=ending)
        content = rng.choice([b"", b"\xef\xbb\xbf"]) + content
    pack = rng.choice([bytes, gzip.compress, bz2.compress, lzma.compress])
    read_words, read_matrix, notices = load(pack(content))
    assert (read_words, read_matrix.tobytes(), notices) == (words, matrix.tobytes(), "")


def test_text_numbers_have_the_bits_that_gensim_gives(load, tmp_path):
    gensim = pytest.importorskip("gensim")
    # The first lies just above the midpoint of two floats, so rounding once or twice gives different bits.
    numbers = ["1.00000005960464477539062500001", "+1.5", ".5", "5.", "-0.0", "1E-40", "3e38", "0.1"]
    _, matrix, _ = load(f"1 {len(numbers)}\ncat {' '.join(numbers)}\n".encode())
    expected = gensim.models.KeyedVectors.load_word2vec_format(tmp_path / "model.dat")
    assert matrix.tobytes() == expected.vectors.tobytes()


@pytest.mark.parametrize(
    ("content", "words", "notice"),
    [
        (b"ice cream 1 2\ncat 3 4\ndog 5 6\n", ["ice cream", "cat", "dog"], ""),
        (b"web 2.0 1 2\ncat 3 4\n", ["web 2.0", "cat"], "'web 2.0' on line 1"),
        (b"3 2 1\n4 5 6\n", ["3", "4"], ""),
        (b"2 2\nice cream 1 2\nhot dog 3 4\n", ["ice cream", "hot dog"], ""),
        (b"<html> 1 2\ncat 3 4\n", ["<html>", "cat"], ""),
        (b"BZh9 1 2\ncat 3 4\n", ["BZh9", "cat"], ""),
        (b"2 1\ncat 1\ndog 2\n", ["cat", "dog"], ""),
        (b"cat 1 2\ncat 3 4\n", ["cat", "cat"], ""),
        (b"cat 1 2\ndog 3 4", ["cat", "dog"], "line 2, the last, has no line end"),
        (b"2 2\ncaf\xe9 1 2\ndog 3 4\n", ["dog"], "not valid UTF-8"),
        (b"cat 1e99 2\ndog 3 4\n", ["dog"], "NaN or infinity (first: 'cat')"),
        (b"cat -0.0 0\ndog 3 4\n", ["dog"], "all zeros (first: 'cat')"),
        (binary(WORDS, MATRIX, b"\n")[:-1], WORDS, ""),
        (binary(WORDS, MATRIX) + b"\n", WORDS, ""),
        (binary(WORDS, MATRIX).replace(b"3 2", b"1 2"), WORDS, "says 1 vectors, but the file has 3"),
    ],
)
def test_odd_files_load(load, content, words, notice):
    read_words, _, notices = load(content)
    assert read_words == words
    assert notice in notices
    assert bool(notice) == bool(notices)


def test_binary_whose_first_record_spells_a_text_row(load):
    matrix = normal(3, 2)
    matrix[0] = np.frombuffer(b"1.5 2.5\n", np.float32)
    assert load(binary(WORDS, matrix, b"\n"))[1].tobytes() == matrix.tobytes()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n \n", "not a word followed by a vector"),
        (b"3 2\n", "expected 3 vectors, found 0"),
        (b"0 2\n", "no usable vector"),
        (b"cat 0 0\n", "all zeros.*no usable vector"),
        (b"1 0\ncat\n", "0 dimensions"),
        (b"1 99999999999\ncat \0\0\0\0", "99,999,999,999 dimensions"),
        (b"cat" + b" 1" * 70_000 + b"\n", "70,000 dimensions"),
        (b"cat 1 2\ndog 3 4\ncar 5", r"ends inside line 3 \('car'\)"),
        (b"cat 1 2\n\ndog 3 4\ncar 0.125 5 6\n", r"line 4 \('car'\) has 3 values, expected 2"),
        (b"cat 1 2\ndog 3 4\ncar  5\n", r"line 3 \('car'\) has 1 values, expected 2"),
        (b"cat 1 2\ndog 3 4\ncar 5 six\n", "line 3 should end in 2 numbers, but has 'six'"),
        (b"2 2\ncat 0,25 0,5\ndog 0,75 0,5\n", "line 2 should end in 2 numbers, but has '0,25'"),
        (b"2019 3\n2020 4\n2021 5\n", "header says 3 dimensions"),
        (b"the 5021\nof 3112\n", "not a word followed by a vector"),
        (b"0.125 -0.5 0.75\n-0.25 0.5 0.125\n", "numbers but no words"),
        (b"cat 0001-n_0.6 0002-n_0.3\n", "holds sparse vectors"),
        (b"cat\tdog\t7.5\ncar\troad\t5\n", "word pairs.*wsdb ingest dataset"),
        (b"w1 w2 mean r1 r2\ncat dog 7.5 7 8\ncar road 5 4 6\n", "word pairs.*wsdb ingest dataset"),
        (b"cat,dog,7.5\ncar,road,5\n", "wsdb ingest dataset"),
        (b"\n<!DOCTYPE html>\n<title>404</title>", "web page"),
        (b"<html><body>Quota exceeded</body></html>", "web page"),
        ("cat 1 2\n".encode("utf-16"), "UTF-16"),
        (gzip.compress(pickle.dumps({"cat": [1, 2]})), "pickle"),
        (pickle.dumps({"cat": [1, 2]}, protocol=0), "pickle"),
        (tar(b"cat 1 2\n"), "tar archive"),
        (gzip.compress(gzip.compress(b"cat 1 2\n")), "archive inside an archive"),
        (binary(WORDS, MATRIX).split(b"\n", 1)[1], "not a word followed by a vector"),
        (
            binary(WORDS, normal(3, 50), b"\n").replace(b"3 50", b"3 49"),
            "record . is not a word followed by 49",
        ),
        (binary(WORDS, normal(3, 50).astype(float)), "record . is not a word followed by 50"),
        (binary(["cat", "ice cream", "dog"], normal(3, 50)), "record 2 is not"),
        (binary(["cat", "new car", "dog"], normal(3, 50)), "record 2 is not"),
        (binary(["cat", "ice cream", "dog"], normal(3, 50), b"\n"), "record 2 is not"),
        (npy(np.array([{"cat": 1}])), "pickled objects are never loaded"),
        (npy(MATRIX[0]), "two-dimensional"),
        (npy(MATRIX), "no model.vocab.*--words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_is_refused(load, content, message):
    with pytest.raises(WsdbError, match=f"model.dat: .*{message}"):
        load(content)


@pytest.mark.parametrize(
    "content",
    [
        text(WORDS, normal(3, 10), number="{:.5f}")[:-1],
        binary(WORDS, normal(3, 10)),
        gzip.compress(text(WORDS, MATRIX, header=False)),
        npy(MATRIX),
    ],
    ids=["text", "binary", "gzip", "npy"],
)
def test_a_cut_anywhere_is_refused(load, tmp_path, content):
    (tmp_path / "vocab.txt").write_text("\n".join(WORDS))
    assert load(content)[0] == WORDS
    for length in range(len(content)):
        with pytest.raises(WsdbError):
            load(content[:length])


def test_a_headerless_file_cut_inside_its_last_number_is_refused(load):
    with pytest.raises(WsdbError, match="ends inside line 3"):
        load(text(WORDS, normal(3, 10), header=False, number="{:.5f}")[:-3])


def test_line_numbers_run_on_across_blocks(load, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 13)
    with pytest.raises(WsdbError, match="line 52 "):
        load(b"51 2\n" + b"cat 1 2\n" * 50 + b"dog 1\n")


def test_first_counts_usable_words_and_stops_there(load):
    words, _, notices = load(b"9 2\npad 0 0\ncat 1 2\ndog 3 4\nnil 0 0\ncar 5", first=2)
    assert words == ["cat", "dog"]
    assert "1 row whose vector is all zeros" in notices


def test_language_comes_before_first(load, monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 20)
    content = text(["/c/de/hund", "/c/en/hot_dog", "/c/en/cat"], MATRIX)
    words, matrix, _ = load(content, language="en", first=1)
    assert (words, matrix.tolist()) == (["hot_dog"], [[3, 4]])


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"/c/de/hund 1 2\n/c/en/dog 3 4\n", {"language": "fr"}, "one of: de, en"),
        (b"cat 1 2\n", {"language": "en"}, "Leave out --language"),
        (b"cat 1 2\n", {"words": "list.txt"}, "Leave out --words"),
        (b"cat 1 2\n", {"first": 0}, "--first must be at least 1"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(load, content, options, message):
    with pytest.raises(WsdbError, match=message):
        load(content, **options)


@pytest.mark.parametrize("listing", [b"\xef\xbb\xbfcat\r\ndog\r\ncar\r\n\r\n", b"cat 90\ndog 8\ncar 7\n"])
def test_word_list(load, tmp_path, listing):
    (tmp_path / "list").write_bytes(listing)
    assert load(npy(MATRIX.astype(np.float16)), words=tmp_path / "list")[0] == WORDS


def test_text_vectors_beside_a_matrix_are_not_its_word_list(load, tmp_path):
    (tmp_path / "model.txt").write_bytes(text(WORDS, normal(3, 2), header=False))
    with pytest.raises(WsdbError, match=r"model\.txt: this is not a word list"):
        load(npy(MATRIX))


def test_bytes_lost_from_a_binary_record_are_noticed(load):
    content = binary(WORDS, normal(3, 50))
    with pytest.raises(WsdbError, match="record 1 is not"):
        load(content[:30] + content[31:])


def test_a_word_list_of_another_length_is_refused(load, tmp_path):
    (tmp_path / "model.words").write_text("cat\ndog\n")
    with pytest.raises(WsdbError, match=r"3 rows, but .*model\.words has 2 lines"):
        load(npy(MATRIX))
