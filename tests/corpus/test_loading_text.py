import gzip
import json
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from support import column, rows, run

from wsdb import WsdbError
from wsdb.corpus import tokeniser
from wsdb.readers import streams
from wsdb.readers.texts import TextOptions, read_passages


def written(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(name)


def tokenised(*paths, **options):
    """Each sentence as its document's number and its forms."""
    reader = tokeniser.Tokeniser()
    passages = read_passages(paths, TextOptions(**options), pytest.fail, lambda done, total: None)
    found = [row for batch in reader.sentences_of(passages) for row in batch.to_pylist()]
    assert [row["sentence_no"] for row in found] == list(range(1, reader.sentences + 1))
    forms = reader.forms.to_pylist()
    return [(row["document_no"], " ".join(forms[number] for number in row["form_nos"])) for row in found]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('Dr. Who’s well-known U.S. "cat"--no!" Don\'t.', ["dr who well-known u s cat no", "don't"]),
        ("cat dog\r\nowl hen\r\n", ["cat dog", "owl hen"]),
        ("One ends. Two is\nwrapped. Three\n\nFour", ["one ends", "two is wrapped", "three", "four"]),
        ("Cafe\u0301 CAFÉ ice_cream हिन्दी", ["café café ice_cream हिन्दी"]),
        ("café crème".encode("cp1252"), ["café crème"]),
        ("café\ncrème".encode("utf-16"), ["café", "crème"]),
        (gzip.compress(b"\xef\xbb\xbfcat dog"), ["cat dog"]),
        ("a " * 1500, [" ".join("a" * 1000), " ".join("a" * 500)]),
    ],
    ids=["punctuation", "lines", "wrapped", "unicode", "cp1252", "utf-16", "gzip", "endless"],
)
def test_words_and_sentences(content, expected):
    assert tokenised(written("text", content)) == [(1, sentence) for sentence in expected]


def test_documents_are_files_members_records_or_lines():
    expected, texts = [(1, "cat dog"), (1, "owl"), (2, "hen")], ["cat dog. owl", "...", "hen"]
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name, text in zip(["a", "b", "c", ".hidden"], [*texts, "no"], strict=True):
            archive.write(written(f"folder/{name}", text))
    written("folder/empty", "")
    records = written("records", "\n".join(json.dumps({"body": text}) for text in [*texts, None]))
    assert tokenised(Path("folder")) == tokenised(Path("all.zip")) == tokenised(records, field="body") == expected
    assert tokenised(written("lines", "\n".join(texts)), lines="documents") == expected


@pytest.mark.parametrize("lines", ["sentences", "documents"])
def test_blocks_and_batches_leave_no_trace(monkeypatch, sentences, lines):
    path = written("text", "\n".join(map(" ".join, sentences[:100])))
    monkeypatch.setattr(streams, "BLOCK_BYTES", 400)
    monkeypatch.setattr(tokeniser, "BATCH_CHARACTERS", 700)
    numbers = range(1, 101) if lines == "documents" else [1] * 100
    assert tokenised(path, lines=lines) == list(zip(numbers, map(" ".join, sentences), strict=False))


def test_counts_and_cooccurrence_in_sql(with_text, sentences):
    counts = Counter(word for sentence in sentences for word in sentence)
    assert {row["word"]: row["count"] for row in rows(with_text, "from corpus_words")} == counts
    sizes = rows(with_text, "select documents, sentences, tokens, words from corpora")
    assert sizes == [{"documents": 30, "sentences": 600, "tokens": counts.total(), "words": len(counts)}]
    assert column(with_text, "select word from corpus_tokens where sentence_no = 7 order by token_no") == sentences[6]
    met = Counter(word for sentence in sentences if "cat" in sentence for word in set(sentence))
    assert {row["word"]: row["sentences"] for row in rows(with_text, "from cooccurrences('corpus', 'cat')")} == met


def test_replacing_or_removing_a_corpus_retires_only_its_scores(with_text, text_file):
    other = written("other.txt", "cat dog\nbread rice")
    with_text.ingest_corpus(other)
    with_text.train("ppmi", name="model", corpus="corpus")
    with_text.score(["pmi", "pmi:corpus=other", "model"])
    scored = "select distinct method from pair_scores order by all"
    assert with_text.ingest_corpus(text_file.with_name("corpus")).status == "unchanged"
    with pytest.raises(WsdbError, match="--replace"):
        with_text.ingest_corpus(other, name="corpus")
    assert column(with_text, scored) == ["model", "pmi", "pmi:corpus=other"]
    assert with_text.ingest_corpus(other, name="corpus", replace=True).status == "replaced"
    assert column(with_text, scored) == ["model", "pmi:corpus=other"]
    assert column(with_text, "select inputs_are_current from trained_models") == [False]
    with_text.remove("corpus", "other")
    assert column(with_text, scored) == ["model"]
    assert column(with_text, "select count(*) from base_sentences") == [2]


def test_a_corpus_is_an_ic_model(with_wordnet):
    # WordNet has one sense of 'poodle' and of 'beagle', and both are dogs.
    path = written("Pets.txt", "poodles poodle beagle " * 100)
    assert "resnik:ic=pets" in with_wordnet.ingest_corpus(path).summary
    query = "select synset, count from base_counts join synsets using (concept_no)"
    counts = {row["synset"]: row["count"] for row in rows(with_wordnet, query + " where count > 100")}
    dogs = column(with_wordnet, "select count(*) from ancestors where ancestor = 'dog.n.01'")[0]
    assert (counts["beagle.n.01"], counts["dog.n.01"], counts["entity.n.01"]) == (101, dogs + 300, 82_115 + 300)
    with_wordnet.remove("corpus", "Pets")
    assert not len(with_wordnet.list("counts"))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", [], "is empty"),
        ("... --\n", [], "no words"),
        (bytes(range(256)), [], "binary data"),
        ('{"body": "cat"}', [], "--field: body"),
        ('[{"text": "cat", "id": "a"}]', [], "line 1 is no JSON object"),
        ('{"text": "cat"}\n{"text": ', [], "line 2 is no JSON"),
        (gzip.compress(b"cat dog " * 999)[:-20], [], "cut short"),
        ("cat", ["--name", "a,b"], "cannot name a corpus"),
        ("cat", ["missing.txt"], "no such file"),
        ("cat", ["--stem", "--language", "klingon"], "Choose from"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_text_is_refused_and_stores_nothing(warehouse, content, options, message):
    outcome = run("ingest", "corpus", written("bad.txt", content), *options)
    assert outcome.status == 1 and message in outcome.err
    assert column(warehouse, "select count(*) from (select 1 from corpora union all select 1 from base_sentences)") == [
        0
    ]


def test_binary_files_in_a_folder_are_passed_over(warehouse):
    """The warehouse is in that folder too, and is not even opened."""
    written("picture.png", b"\x89PNG\0\0")
    with zipfile.ZipFile("letter.docx", "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
    outcome = run("ingest", "corpus", written("text", "cat dog").parent, "--name", "mixed")
    assert "2 tokens" in outcome.out and "2 files of binary data, such as letter.docx" in outcome.err
