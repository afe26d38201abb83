"""Real processes that are killed, interrupted or run out of disk. KILLS=50 gives the long form of the first test."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from support import column, rows

from wsdb import Warehouse

KILLS = int(os.environ.get("KILLS", "4"))
# Small chunks, so that a short job has many commits to be killed between.
PROGRAM = (
    "from wsdb.scoring import job; job.MAX_CHUNK_PAIRS = 5000; from wsdb.cli import main; print(flush=True); main()"
)
COMMANDS = [["ingest", "embeddings", "model.npy"], ["score", "lin", "rada"]]
STATE = """select method, dataset, count(*), sum(hash(pair_no, score)) from pair_scores group by all
    union all select model, '', count(*), sum(hash(word, vector)) from embedding_words group by all"""


def start(command, **options):
    process = subprocess.Popen(
        [sys.executable, "-c", PROGRAM, *command], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )
    process.stdout.readline()
    return process


def state(warehouse):
    assert warehouse.check()["fault"].drop_null().to_pylist() == []
    return {tuple(row.values()) for row in rows(warehouse, STATE)}


@pytest.fixture
def before(with_wordnet):
    """A warehouse with earlier work in it, and inputs for more."""
    random = np.random.default_rng(0)
    words = column(
        with_wordnet, "select distinct lemma from senses where regexp_full_match(lemma, '[a-z]+') order by all"
    )
    Path("model.vocab").write_text("\n".join(words) + "\n")
    np.save("model.npy", random.normal(size=(len(words), 100)).astype(np.float32))
    Path("big.csv").write_text("word1,word2\n" + "".join(f"{a},{b}\n" for a, b in random.choice(words, (40_000, 2))))
    with_wordnet.ingest_dataset(["WS353Sim", "big.csv"])
    with_wordnet.score("lin", datasets="WS353Sim")
    return Path(shutil.copy(with_wordnet.path, "before.duckdb"))


@pytest.mark.parametrize("command", COMMANDS, ids=["ingest", "score"])
def test_a_kill_at_any_moment_loses_nothing(before, command):
    warehouse, began = Warehouse(), time.monotonic()
    start(command).communicate()
    seconds, earlier, finished = time.monotonic() - began, state(Warehouse(before)), state(warehouse)
    assert earlier < finished
    for moment in np.random.default_rng(KILLS).uniform(0.1, 1, KILLS // 2) * seconds:
        shutil.copy(before, warehouse.path)
        process = start(command)
        time.sleep(moment)
        process.kill()
        process.communicate()
        assert earlier <= state(warehouse) <= finished
        start(command).communicate()
        assert state(warehouse) == finished


def test_ctrl_c_stops_a_long_query(warehouse):
    process = start(["sql", "select count(*) from range(1000000000000) where hash(range) = 1"])
    time.sleep(3)
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.strip()) == (130, "")


def test_a_full_disk(before):
    limit = before.stat().st_size + 300_000
    process = start(COMMANDS[0], preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    _, errors = process.communicate()
    assert process.returncode == 1 and "no room" in errors and "Traceback" not in errors
    assert state(Warehouse()) == state(Warehouse(before))
    assert Warehouse().ingest_embeddings("model.npy").status == "added"
