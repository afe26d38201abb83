import json
from pathlib import Path

import numpy as np
import pytest
from support import column, rows, run

from wsdb import WsdbError
from wsdb.readers import hub
from wsdb.store import whole_models


@pytest.fixture
def peer(with_text, monkeypatch):
    """The model 'first' as gensim reads it from wsdb's export. wsdb reads its models in several batches."""
    monkeypatch.setattr(whole_models, "BATCH_NUMBERS", 6000)
    vectors = pytest.importorskip("gensim.models").KeyedVectors
    return vectors.load_word2vec_format(with_text.export_vectors("first", "first.bin"), binary=True)


def test_exports_lose_nothing(with_text, peer):
    stored = rows(with_text, "select word, vector from embedding_words where model = 'first' order by word_no")
    assert run("export-vectors", "first", "--out", "first.txt").status == 0
    for read in (peer, type(peer).load_word2vec_format("first.txt")):
        assert read.index_to_key == [row["word"] for row in stored]
        assert read.vectors.tobytes() == b"".join(row["vector"] for row in stored)
    assert with_text.ingest_embeddings("first.txt").status == "unchanged"


def test_export_refusals(with_text):
    with_text.train("ppmi", name="sparse")
    assert "--dimensions 500" in run("export-vectors", "sparse", "--out", "out.bin").err
    assert "warehouse itself" in run("export-vectors", "first", "--out", with_text.path).err
    assert not Path("out.bin").exists()


def test_neighbours_equal_gensims(with_text, peer):
    words, cosines = zip(*peer.most_similar("cat", topn=15), strict=True)
    for spelling in ("cat", "CAT"):
        found = with_text.neighbours(spelling, "first", top=15)
        assert found["word"].to_pylist() == list(words)
        assert found["score"].to_pylist() == pytest.approx(cosines, abs=1e-6)


def test_neighbours_by_counts_and_among_given_words(with_text, scores):
    found = with_text.neighbours("cat", "dice", top=100)
    assert len(found) == 31
    expected = scores(with_text, "dice", [("cat", word) for word in found["word"].to_pylist()])
    assert found["score"].to_pylist() == sorted(expected, reverse=True)
    lines = run("neighbours", "cat", "-m", "dice", "--among", "bus, dog,owl", "--format", "csv").out.splitlines()
    assert [line.split(",")[2] for line in lines] == ["word", "dog", "bus"]
    assert "the word is unknown" in run("neighbours", "owl").err


def test_neighbours_in_a_taxonomy(warehouse):
    Path("kinds.csv").write_text("child,parent\npet,thing\ncar,thing\ncat,pet\ndog,pet\nvan,car\n")
    warehouse.ingest_ontology("kinds.csv")
    found = warehouse.neighbours("cat", "rada:taxonomy=kinds")["word"].to_pylist()
    assert (found[0], set(found[1:3]), found[3:]) == ("pet", {"dog", "thing"}, ["car", "van"])


def test_analogy_answers_equal_gensims(with_text, peer):
    random, lines, expected = np.random.default_rng(0), [], {"3CosAdd": [], "3CosMul": []}
    for number in range(60):
        a, other_a, b = random.choice(peer.index_to_key, 3, replace=False).tolist()
        expected["3CosAdd"].append(peer.most_similar([other_a, b], [a], topn=1)[0])
        # gensim's 3CosMul adds 0.000001 to the divisor, where Levy and Goldberg add 0.001.
        near = {word: (1 + peer.most_similar(word, topn=None)) / 2 for word in (a, other_a, b)}
        ratios = near[other_a] * near[b] / (near[a] + 0.001)
        ratios[[peer.key_to_index[word] for word in near]] = 0
        expected["3CosMul"].append((peer.index_to_key[ratios.argmax()], ratios.max()))
        right = expected["3CosAdd"][-1][0] if number % 3 else "cat"
        lines += [f": part{number // 30}"] * (number % 30 == 0) + [f"{a.upper()} {other_a} {b} {right}"]
    Path("questions.txt").write_text("\n".join([*lines, "cat dog rice owl"]))
    assert "61 questions in 2 sections" in run("ingest", "analogies", "questions.txt").out
    table = with_text.analogies(models="first").to_pylist()
    for rule, answers in expected.items():
        found = rows(with_text, "from analogy_answers where rule = $rule order by question_no", rule=rule)
        assert [row["answer"] for row in found] == [word for word, _ in answers] + [None]
        assert [row["score"] for row in found[:-1]] == pytest.approx([score for _, score in answers], rel=1e-4)
    _, sections = peer.evaluate_word_analogies("questions.txt")
    ours = [row for row in table if row["rule"] == "3CosAdd"]
    assert [(row["section"], row["coverage"]) for row in ours] == [("part0", 1), ("part1", 30 / 31), ("(all)", 60 / 61)]
    accuracies = [len(each["correct"]) / len(each["correct"] + each["incorrect"]) for each in sections]
    assert [row["accuracy"] for row in ours] == pytest.approx(accuracies)


def test_answers_go_with_their_model_or_their_questions(with_text):
    Path("questions.txt").write_text("cat dog rice soup\n")
    with_text.ingest_analogies("questions.txt")
    answered = "select distinct model from analogy_accuracy order by all"
    assert set(with_text.analogies(first=5)["coverage"].to_pylist()) == {0}
    assert set(with_text.analogies()["coverage"].to_pylist()) == {1}
    with_text.register_vectors("first", ["cat"], [[1.0]], replace=True)
    assert column(with_text, answered) == ["second"]
    Path("questions.txt").write_text("cat dog rice bread\n")
    with_text.ingest_analogies("questions.txt", replace=True)
    assert column(with_text, answered) == []
    with_text.remove("analogies", "questions")
    assert "wsdb ingest analogies" in run("analogies").err
    Path("questions.txt").write_text(": family\ncat dog rice\n")
    assert "line 2 does not have four words" in run("ingest", "analogies", "questions.txt").err


def test_a_translation_models_table_from_a_folder(warehouse, scores):
    table = np.array([[5, 5], [1, 0], [9, 9], [1, 1]], np.float32)
    tensors = {"shared.weight": {"dtype": "BF16", "shape": [4, 2], "data_offsets": [0, 16]}}
    header, folder = json.dumps(tensors).encode(), Path("translator")
    folder.mkdir()
    (folder / "vocab.json").write_text(json.dumps({"</s>": 0, "▁cat": 1, "ing": 2, "▁dog": 3}))
    with pytest.raises(WsdbError, match="never loads a pickle"):
        warehouse.ingest_translation(folder)
    content = len(header).to_bytes(8, "little") + header + table.view("<u2")[:, 1::2].tobytes()
    (folder / "model.safetensors").write_bytes(content[:-4])
    with pytest.raises(WsdbError, match="damaged"):
        warehouse.ingest_translation(folder)
    (folder / "model.safetensors").write_bytes(content)
    assert "translator: added; 2 words" in run("ingest", "translation", folder).out
    assert scores(warehouse, "translator", [("cat", "dog")]) == pytest.approx([0.5**0.5])


def test_t5s_table_from_the_hub(warehouse):
    if not hub.is_reachable("google-t5/t5-small"):
        pytest.skip("the Hugging Face hub cannot be reached")
    assert "512 dimensions" in warehouse.ingest_translation("hf:google-t5/t5-small").summary
    assert {"vehicle", "cars"} <= set(warehouse.neighbours("car")["word"].to_pylist())
