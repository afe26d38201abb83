import gzip
import random
from itertools import product

import pytest
from models.model_files import load_pairs, scores, sparse_cosine, weighted_overlap
from support import column, run

from wsdb.errors import WsdbError
from wsdb.readers import streams
from wsdb.scoring import by_sparse_vectors
from wsdb.vectors import sparse

PPV = "cat 00000001-n_0.6 00000002-n_0.3\ndog 00000002-n_0.5 00000003-n_0.2\nice_cream 00000004-n_0.9\n"
NASARI = """bn:01n\tCat\tbn:03n_9.5\tbn:04n_4.0\tbn:05n_1.2
bn:02n\tDog\tbn:04n_7.1\tbn:03n_2.2
bn:06n\tHot dog\tbn:05n_3.0
"""
SENSES = "cat\tbn:01n\ndog\tbn:02n\ndog\tbn:06n\nyeti\tbn:09n\nbigfoot\tbn:09n\nsausage\tbn:06n\nhound\tbn:02n\n"
UNDEFINED = "the method is undefined for this pair"
WORDS = ["cat", "é", "日本", "7", "nan", "#", '"', "x\xa0y", "web_2.0"]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 200)
    monkeypatch.setattr(sparse, "BLOCK_ENTRIES", 100)
    monkeypatch.setattr(by_sparse_vectors, "BLOCK_SENSE_PAIRS", 50)


def test_ppv(warehouse, write):
    load_pairs(warehouse, [("cat", "dog"), ("cat", "ice cream"), ("cat", "ghost"), ("huge", "bare")])
    content = "7 9\n" + PPV + "cat 00000004-n_1\nghost 00000001-n_0\nhuge 00000001-n_1e999\nbare\n"
    outcome = run("ingest", "embeddings", write("ukb.ppv.gz", gzip.compress(content.encode())))
    assert outcome.out == "ukb: added; 5 words, sparse vectors of up to 2 items\n"
    assert "1 duplicate" in outcome.err
    assert "no items (first: line 8)" in outcome.err
    expected = [pytest.approx(0.15 / (0.45 * 0.29) ** 0.5), 0, "word2 is unknown", "both words are unknown"]
    assert scores(warehouse, "ukb") == expected


@pytest.mark.parametrize("needed", [[], ["--needed"]])
def test_nasari(warehouse, write, needed):
    pairs = [("cat", "dog"), ("yeti", "bigfoot"), ("hound", "sausage"), ("cat", "yeti"), ("cat", "troll")]
    load_pairs(warehouse, pairs)
    vectors, senses = write("nasari.txt", NASARI), write("senses.txt", "a title\n" + SENSES)
    outcome = run("ingest", "embeddings", vectors, "--senses", senses, *needed)
    assert "added; 6 words" in outcome.out
    assert "skipped 1 line" in outcome.err
    assert scores(warehouse, "nasari") == [pytest.approx(0.942809, abs=1e-6), 1, 0, UNDEFINED, "word2 is unknown"]
    assert column(warehouse, "select filled from stored_scores where score is null") == [0.5, 0.5]

    write("senses.txt", SENSES + "troll\tbn:01n\n")
    assert warehouse.ingest_embeddings(vectors, senses=senses, replace=True).status == "replaced"
    assert scores(warehouse, "nasari")[-1] == 1


def test_a_dataset_with_no_known_word(warehouse, write):
    load_pairs(warehouse, [("troll", "elf")])
    warehouse.ingest_embeddings(write("ukb", PPV))
    warehouse.ingest_embeddings(write("nasari", NASARI), senses=write("senses", SENSES))
    assert scores(warehouse, "ukb") == scores(warehouse, "nasari") == ["both words are unknown"]


def test_first_words_of_a_ppv_file(warehouse, write):
    assert warehouse.ingest_embeddings(write("ukb", PPV + "owl broken\n"), first=2).summary.startswith("2 words")


@pytest.mark.parametrize("seed", range(4))
def test_ppv_round_trip(warehouse, write, small_blocks, seed):
    choose, separator, ending = random.Random(seed), [" ", "\t", "  ", " "][seed], ["\n", "\r\n", " \n", "\n\n"][seed]
    vectors = {
        word: [(f"{choose.randrange(12)}-n", choose.uniform(-1, 1) ** 9) for _ in range(choose.randint(1, 15))]
        for word in WORDS
    }
    lines = [separator.join([word, *(f"{name}_{weight}" for name, weight in vectors[word])]) for word in WORDS]
    warehouse.ingest_embeddings(write("ukb", "\ufeff" * (seed % 2) + ending.join([*lines, ""])))
    load_pairs(warehouse, pairs := list(product(WORDS, WORDS)))
    assert scores(warehouse, "ukb") == pytest.approx(
        [sparse_cosine(vectors[a], vectors[b]) for a, b in pairs], abs=1e-11
    )


@pytest.mark.parametrize("seed", range(4))
def test_nasari_round_trip(warehouse, write, small_blocks, seed):
    choose = random.Random(seed)
    items = [*(f"bn:{number}n_1.5" for number in range(15)), "two_words_3.0", "bare", "hot dog_2"]
    vectors = {f"bn:{number}n": choose.choices(items, k=choose.randrange(12)) for number in range(15)}
    senses = {word: [f"bn:{choose.randrange(22)}n" for _ in range(choose.randint(1, 4))] for word in WORDS}
    warehouse.ingest_embeddings(
        write("nasari", "".join("\t".join([sense, "A title", *own]) + "\n" for sense, own in vectors.items())),
        senses=write("senses", "".join(f"{word}\t{sense}\r\n" for word in WORDS for sense in senses[word])),
    )

    def expected(left, right):
        known = ([vectors[sense] for sense in senses[word] if sense in vectors] for word in (left, right))
        overlaps = [weighted_overlap(*pair) for pair in product(*known)]
        return 1 if set(senses[left]) & set(senses[right]) else max(overlaps, default=UNDEFINED)

    load_pairs(warehouse, pairs := list(product(WORDS, WORDS)))
    assert scores(warehouse, "nasari") == pytest.approx([expected(*pair) for pair in pairs], abs=1e-11)


@pytest.mark.parametrize(
    ("content", "senses", "options", "message"),
    [
        (PPV + "owl 00000001-n_0.6 00000002-n_\n", None, {}, "line 4 has '00000002-n_' where an item"),
        (PPV + "barn owl 00000001-n_0.6\n", None, {}, "line 4 has 'owl'"),
        (PPV.encode() + b"\xff 1_1\n", None, {}, "line 4 is not valid UTF-8"),
        (PPV + "owl 1_1\rant 1_1\n", None, {}, "line 4 holds a carriage return"),
        (PPV, None, {"language": "en"}, "Leave out --language"),
        (PPV, SENSES, {}, "Leave out --senses"),
        (NASARI, None, {}, "Give the file of words and senses with --senses"),
        (NASARI, SENSES, {"first": 2}, "Leave out --first"),
        (NASARI, NASARI, {}, "no line is a word, a tab and a sense"),
        (NASARI + "owl\n", SENSES, {}, "line 4 is not a sense, a title and items"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_is_refused(warehouse, write, content, senses, options, message):
    with pytest.raises(WsdbError, match=message):
        warehouse.ingest_embeddings(write("model", content), senses=senses and write("senses", senses), **options)
    assert column(warehouse, "select word from base_sparse_vectors union select word from base_model_senses") == []
