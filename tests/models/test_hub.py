"""Encoders from the Hugging Face hub."""

import os
import socket
import subprocess
import sys

import numpy as np
import pytest
from support import rows, run

from wsdb.readers import hub
from wsdb.readers.encoder_files import find_encoder
from wsdb.readers.encoders import Encoder

MODEL = "hf:Xenova/all-MiniLM-L6-v2"
TEXTS = ["cat", "Dog", "ice cream", "unbelievableness", "café", "a bird of prey that hunts at night", "word " * 400]


@pytest.fixture(scope="module")
def spec():
    if not hub.is_reachable(MODEL, seconds=10):
        pytest.skip("the Hugging Face hub cannot be reached")
    return find_encoder(MODEL)


@pytest.fixture
def without_hub():
    """Runs Python with the hub's address at a port of our own that refuses every connection."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
        environment = os.environ | address | {"no_proxy": "127.0.0.1"}
        yield lambda *arguments: subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, text=True, check=False
        )


def test_ranks_word_pairs_well_and_records_its_revision(spec, warehouse):
    assert run("ingest", "embeddings", MODEL).status == 0
    warehouse.ingest_dataset("WS353Sim")
    warehouse.score("all-MiniLM-L6-v2")
    (model,), (result,) = rows(warehouse, "from embedding_models"), rows(warehouse, "from correlations")
    assert (model["dimensions"], model["pooling"], model["source"], len(model["revision"])) == (384, "mean", MODEL, 40)
    assert result["coverage"] == 1
    assert result["spearman"] > 0.7
    assert "unchanged" in run("ingest", "embeddings", f"{MODEL}@{model['revision']}").out


def test_an_export_follows_the_model_that_it_was_made_from(spec):
    assert (spec.recipe.is_declared, spec.recipe.normalise, spec.recipe.max_tokens) == (True, True, 256)


def test_a_vector_does_not_depend_on_its_batch(spec):
    encoder = Encoder(spec)
    assert encoder.encode(TEXTS) == pytest.approx(np.vstack([encoder.encode([text]) for text in TEXTS]), abs=1e-6)


def test_a_cached_model_needs_no_hub(spec, warehouse, without_hub):
    warehouse.ingest_dataset("WS353Sim")
    assert "comes from its cache" in without_hub("-m", "wsdb", "ingest", "embeddings", MODEL).stderr
    assert without_hub("-m", "wsdb", "score", "all-MiniLM-L6-v2").returncode == 0


def test_an_unreachable_hub_gives_one_message(without_hub, tmp_path):
    outcome = without_hub("-m", "wsdb", "ingest", "embeddings", "hf:owner/model")
    assert (outcome.returncode, outcome.stderr.count("\n")) == (1, 1)
    assert "Cannot reach the Hugging Face hub" in outcome.stderr
    assert not (tmp_path / "wsdb.duckdb").exists()
    assert without_hub("-c", f"from wsdb.readers import hub; print(hub.is_reachable('{MODEL}'))").stdout == "False\n"


def test_a_malformed_name_is_refused():
    assert "hf:OWNER/MODEL" in run("ingest", "embeddings", "hf:a/b/c").err
