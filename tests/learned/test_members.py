"""The measures from encoders and from single relations, and the recipes that use them."""

import io
import tarfile
import zipfile

import numpy as np
import pyarrow as pa
import pytest
from models.encoder_folders import token_vectors, write_encoder
from support import column, rows, run, write_csv
from tiny import write_wordnet

from wsdb import WsdbError
from wsdb.readers import hub
from wsdb.readers.encoders import Encoder
from wsdb.readers.recipe_sources import spacy_key, spacy_vectors
from wsdb.scoring import encoding
from wsdb.scoring.names import resolve
from wsdb.warehouse.learned_recipes import RECIPES, RELATIONS

pytest.importorskip("onnxruntime")

RELATED = {
    ("sofa", "couch"): "synonym",
    ("tiny", "huge"): "antonym",
    ("poodle", "dog"): "hypernym",
    ("Monday", "Tuesday"): "sister",
    ("corolla", "petal"): "meronym",
    ("teacher", "teach"): "derivation",
    ("huge", "large"): "similar_to",
    ("snore", "sleep"): "entailment",
    ("owl", "spoon"): None,
}


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def direction(*tokens):
    mean = token_vectors(*tokens).mean(axis=0)
    return mean / np.linalg.norm(mean)


@pytest.fixture
def encoded(warehouse, tmp_path):
    """'dog' has two senses. The encoder knows cat, dog and hot, and reads four tokens of a text."""
    nouns = {"hot": [], "cat": ["hot"], "dog": ["hot"], "Cat dog": ["hot"]}
    warehouse.ingest_wordnet(write_wordnet(tmp_path / "wordnet", nouns))
    warehouse.ingest_embeddings(write_encoder(tmp_path / "encoder"), name="all-MiniLM-L6-v2", pooling="mean")
    lines = [["dog", "hot"], ["dog", "cats"], ["dog", "owl"]]
    warehouse.ingest_dataset(write_csv(tmp_path / "pairs.csv", ["word1", "word2"], lines))
    return warehouse


def scores_of(warehouse, method):
    warehouse.score(method)
    return column(warehouse, "select score from pair_scores where method = $method order by pair_no", method=method)


def test_each_relation_finds_its_pair_in_both_orders(with_wordnet):
    pairs = [*RELATED, *(pair[::-1] for pair in RELATED)]
    table = with_wordnet.score_pairs(pairs, RELATIONS).to_pylist()
    found = {(row["word1"], row["word2"], row["method"]) for row in table if row["score"] == 1}
    assert found == {(*pair[::way], relation) for pair, relation in RELATED.items() if relation for way in (1, -1)}


def test_senses_are_encoded_as_lemmas_and_definition(encoded, monkeypatch):
    monkeypatch.setattr(encoding, "LONGEST_PHRASE", 0)
    hot, dog = direction("hot", "[UNK]", "a", "[UNK]"), direction("dog", "[UNK]", "a", "[UNK]")
    other_dog = direction("Cat", "[UNK]", "dog", "[UNK]")
    best, _, unknown = scores_of(encoded, "encoded_sense")
    assert best == pytest.approx(max(cosine(dog, hot), cosine(other_dog, hot)), abs=1e-6)
    assert unknown is None
    assert scores_of(encoded, "encoded_senses:senses=mean")[0] == pytest.approx(cosine(dog + other_dog, hot), abs=1e-6)


def test_words_are_centred_on_fixed_words_and_put_in_prompts(encoded, monkeypatch):
    monkeypatch.setattr("wsdb.scoring.by_prompts.reference_words", lambda: ["a", "the"] * 30)
    centre = (direction("a") + direction("the")) / 2
    first, _, unspellable = scores_of(encoded, "encoded_word")
    assert first == pytest.approx(cosine(direction("dog") - centre, direction("hot") - centre), abs=1e-6)
    assert unspellable is None
    encoded.score("encoded_word:prompt=meaning")
    assert "It means dog." in column(encoded, "select text from base_encoded_texts")
    with pytest.raises(WsdbError, match="only the last layer"):
        encoded.score("encoded_word:layer=0")


def test_the_top_layer_by_its_number_is_the_last_and_lower_ones_differ(warehouse, monkeypatch):
    pytest.importorskip("sentence_transformers")
    if not hub.is_reachable(name := "hf:sentence-transformers/all-MiniLM-L6-v2"):
        pytest.skip("the hub cannot be reached")
    monkeypatch.setattr("wsdb.scoring.by_prompts.reference_words", list)
    warehouse.ingest_embeddings(name, engine="torch")
    methods = [f"encoded_word:layer={layer}" for layer in ("last", 6, 0)]
    last, top, lowest = warehouse.similarity("cup", "mug", methods).scores.values()
    assert top == pytest.approx(last, abs=1e-5) and abs(lowest - last) > 0.01
    with pytest.raises(WsdbError, match="from 0 to 6"):
        warehouse.similarity("cup", "mug", "encoded_word:layer=7")


def test_nothing_is_encoded_twice_and_all_goes_with_the_encoder(encoded, monkeypatch):
    stored = scores_of(encoded, "encoded_sense")
    monkeypatch.setattr(Encoder, "encode", lambda *_: pytest.fail("it was encoded again"))
    assert encoded.similarity("dog", "cats", "encoded_sense").score == stored[1]
    encoded.remove("model", "all-MiniLM-L6-v2")
    for table in ("pair_scores", "base_encoded_texts", "word_lookups"):
        assert rows(encoded, f"from {table}") == []
    with pytest.raises(WsdbError, match="needs an encoder"):
        encoded.score("encoded_sense")


def test_spacy_s_package_is_read_by_its_hashes(tmp_path):
    # spaCy's documentation gives this key.
    assert spacy_key("coffee") == 3197928453018144401
    keys = {"coffee": b"\x01", "Number": b"\xcd\x01\x00", "extraordinarily": b"\xcc\x80"}
    key2row = b"\xdf\x00\x00\x00\x03" + b"".join(b"\xcf" + spacy_key(key).to_bytes(8) + keys[key] for key in keys)
    np.save(matrix := io.BytesIO(), np.arange(600, dtype=np.float32).reshape(300, 2))
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as tar:
        for name, content in {"en/vocab/key2row": key2row, "en/vocab/vectors": matrix.getvalue()}.items():
            (member := tarfile.TarInfo(name)).size = len(content)
            tar.addfile(member, io.BytesIO(content))
    with zipfile.ZipFile(tmp_path / "en.conda", "w") as package:
        package.writestr("pkg-en.tar.zst", pa.compress(packed.getvalue(), "zstd", asbytes=True))
    words, vectors = spacy_vectors(tmp_path / "en.conda", ["coffee", "number", "tea", "extraordinarily"])
    assert dict(zip(words, vectors[:, 0], strict=True)) == {"coffee": 2, "number": 512, "extraordinarily": 256}


def test_the_light_recipe_builds_from_an_encoder_and_wordnet(encoded, tmp_path, monkeypatch):
    light = RECIPES["light"]
    monkeypatch.setattr("wsdb.warehouse.learned_recipes.RECIPES", {"light": type(light)([], [], light.members)})
    words = ["hot", "cat", "dog", "cats", "dogs", "Cat", "a", "the", "of"]
    lines = [[a, b, len(a + b)] for a in words for b in words if a < b]
    encoded.ingest_dataset(write_csv(tmp_path / "rated.csv", ["word1", "word2", "gold"], lines))
    outcome = run("recipe", "light", "--name", "mine")
    assert outcome.status == 0, outcome.err
    assert column(encoded, "select coverage from correlations where method = 'mine' and dataset = 'rated'") == [1]
    members = column(encoded, "select member from learned_contributions")
    assert sorted(members) == sorted(method.name for method in resolve(light.members, {}))


def test_a_recipe_is_refused_before_any_download(warehouse, monkeypatch):
    monkeypatch.setattr(hub, "has_extra", lambda extra: extra != "torch")
    assert "needs the extra 'torch'" in run("recipe", "best").err
    assert "Did you mean 'light'" in run("recipe", "lite").err
    assert "name of a built-in measure" in run("recipe", "light", "--name", "lin").err
    assert rows(warehouse, "from taxonomies") == []
