"""Encoders in a folder, with no network."""

import json
import shutil

import numpy as np
import pytest
from models.encoder_folders import token_vectors, write_encoder
from models.model_files import load_pairs, scores
from support import column, run

from wsdb.errors import WsdbError
from wsdb.readers import hub
from wsdb.readers.encoder_files import find_encoder
from wsdb.readers.encoders import Encoder
from wsdb.scoring.by_vectors import _loaded, model_scorer
from wsdb.store import models
from wsdb.store.opening import reading

MEAN = {"pooling_mode": "mean"}


@pytest.fixture
def folder(tmp_path):
    return write_encoder(tmp_path / "tiny", MEAN)


def encoder(folder, **options):
    return Encoder(find_encoder(str(folder), **options))


def cosine(left, right):
    left, right = (token_vectors(*tokens.split()).mean(axis=0) for tokens in (left, right))
    return pytest.approx(left @ right / np.linalg.norm(left) / np.linalg.norm(right), abs=1e-6)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda rows: rows[0]),
        ({"pooling_mode_mean_tokens": True, "include_prompt": True}, lambda rows: sum(rows) / 4),
        ({"pooling_mode_mean_sqrt_len_tokens": True}, lambda rows: sum(rows) / 2),
        ({"pooling_mode_weightedmean_tokens": True}, lambda rows: [0.1, 0.2, 0.3, 0.4] @ rows),
        ({"pooling_mode_lasttoken": True}, lambda rows: rows[3]),
        ({"pooling_mode": ["max", "cls"]}, lambda rows: np.append(rows.max(axis=0), rows[0])),
    ],
)
def test_the_models_own_pooling_is_used(tmp_path, settings, expected):
    vectors = encoder(write_encoder(tmp_path, settings)).encode(["hot dog", "cat", "cats"])
    assert vectors.dtype == np.float32
    assert vectors[0] == pytest.approx(expected(token_vectors("hot", "dog")), abs=1e-6)
    assert vectors[2] == pytest.approx(expected(token_vectors("cat", "##s")), abs=1e-6)


def test_undeclared_pooling_is_pointed_out_and_can_be_set(tmp_path, caplog):
    assert encoder(write_encoder(tmp_path), pooling="cls").encode(["cat"])[0] == pytest.approx(token_vectors()[0])
    assert not caplog.messages
    assert find_encoder(str(tmp_path)).recipe.pooling == "mean"
    assert "--pooling" in caplog.text


def test_long_texts_are_cut_and_vectors_normalised(tmp_path):
    long, cut = encoder(write_encoder(tmp_path, MEAN, ["Normalize"])).encode(["cat " * 4 + "dog " * 900, "cat " * 4])
    assert long == pytest.approx(cut)
    assert np.linalg.norm(long) == pytest.approx(1)


def test_a_network_that_mixes_its_batch_gets_one_text_at_a_time(tmp_path):
    mixing = encoder(write_encoder(tmp_path, MEAN, mixes_batch=True))
    assert (mixing.encode(["cat", "dog", "hot"])[0] == mixing.encode(["cat"])[0]).all()


def test_words_are_encoded_once_and_as_written(warehouse, folder):
    assert "5 dimensions with mean pooling" in run("ingest", "embeddings", folder).out
    load_pairs(warehouse, [("cat", "hot dog"), ("owl", "ant")])
    assert scores(warehouse, "tiny") == [cosine("cat", "hot dog"), "both words are unknown"]
    load_pairs(warehouse, [("Cat", "cat")], "cased")
    assert scores(warehouse, "tiny", "cased") == [cosine("Cat", "cat")]
    assert column(warehouse, "select word from embedding_words order by word_no") == ["cat", "hot dog", "Cat"]
    assert warehouse.ingest_embeddings(folder, replace=True).status == "unchanged"
    assert column(warehouse, "select words from embedding_models") == [3]

    shutil.rmtree(folder)
    load_pairs(warehouse, [("Cat", "hot dog")], "known")
    assert scores(warehouse, "tiny", "known") == [cosine("Cat", "hot dog")]


def test_a_reader_scores_new_words_without_storing_them(warehouse, folder):
    warehouse.ingest_embeddings(folder)
    with reading(warehouse.path) as db:
        scorer = model_scorer(db, models.stored(db)["tiny"], ["cat", "dog"])
        assert scorer.similarities(np.array([0]), np.array([1]))[0] == cosine("cat", "dog")
    assert column(warehouse, "select word from embedding_words") == []


def test_a_changed_model_is_never_mixed_with_its_old_vectors(warehouse, folder):
    warehouse.ingest_embeddings(folder)
    load_pairs(warehouse, [("cat", "dog")])
    warehouse.score("tiny")
    write_encoder(folder, {"pooling_mode": "cls"})
    load_pairs(warehouse, [("cat", "hot")], "new")
    # A running program still has the old model in memory; the next one does not.
    _loaded.cache_clear()
    with pytest.raises(WsdbError, match=r"moved or changed.*--replace"):
        warehouse.score("tiny")
    assert warehouse.ingest_embeddings(folder, replace=True).status == "replaced"
    assert column(warehouse, "select word from embedding_words union all select word1 from pair_scores") == []
    assert scores(warehouse, "tiny") == [1]


def test_a_moved_model_is_found_again(warehouse, folder, tmp_path):
    warehouse.ingest_embeddings(folder)
    assert warehouse.ingest_embeddings(folder.rename(tmp_path / "moved"), name="tiny").status == "unchanged"
    load_pairs(warehouse, [("cat", "dog")])
    assert scores(warehouse, "tiny") == [cosine("cat", "dog")]


def module(kind, path=""):
    return json.dumps([{"type": kind, "path": path}])


TORCH_ONLY = {"model.onnx": None, "model.safetensors": ""}
DENSE = {"modules.json": module("sentence_transformers.models.Dense", "1_Pooling")}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model.onnx": None}, "holds no encoder"),
        ({"model.onnx": None, "pytorch_model.bin": ""}, "pickle, which wsdb never loads"),
        (TORCH_ONLY | {"1_Pooling/pytorch_model.bin": ""}, "pickle, which wsdb never loads"),
        ({"model.onnx": "not a network"}, "cannot be run as a text encoder"),
        ({"tokenizer.json": "{}"}, "cannot be run as a text encoder"),
        ({"config.json": "{"}, r"config\.json cannot be read"),
        ({"1_Pooling/config.json": '{"pooling_mode": "median"}'}, "no pooling that wsdb knows"),
        ({"modules.json": module("sentence_transformers.models.Pooling", "../other")}, "not a folder such as"),
        (DENSE, "it has a Dense module"),
        (TORCH_ONLY | {"config.json": '{"auto_map": {}}'}, "code of its own"),
        (TORCH_ONLY | {"modules.json": module("custom.Transformer")}, "code of its own"),
        (
            TORCH_ONLY | DENSE | {"1_Pooling/config.json": '{"in_features": 5, "activation_function": "my.f"}'},
            "its own",
        ),
    ],
)
def test_is_refused(warehouse, folder, changes, message):
    for name, content in changes.items():
        (folder / name).unlink() if content is None else (folder / name).write_text(content)
    with pytest.raises(WsdbError, match=message):
        warehouse.ingest_embeddings(folder)
    assert column(warehouse, "select name from embedding_models") == []


def test_code_and_pickles_are_kept_from_the_engine(folder, monkeypatch):
    monkeypatch.setattr(hub, "has_extra", lambda extra: True)
    for name in ("model.safetensors", "pytorch_model.bin", "modeling.py"):
        (folder / name).touch()
    files = find_encoder(str(folder), engine="torch").files
    assert [name for name in files if not name.endswith(".json")] == ["model.safetensors"]


def test_a_missing_extra_is_named(folder, monkeypatch):
    monkeypatch.setattr(hub, "find_spec", lambda name: None)
    for source in (folder, "hf:owner/model"):
        assert 'pip install ".[hub]"' in run("ingest", "embeddings", source).err
    (folder / "model.onnx").rename(folder / "model.safetensors")
    assert 'pip install ".[torch]"' in run("ingest", "embeddings", folder).err
    assert not hub.is_reachable("owner/model")


def test_options_for_files_are_refused(folder):
    assert "--first applies only to a file" in run("ingest", "embeddings", folder, "--first", "5").err
