"""Against a real scheduler and workers on loopback."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import column, refusal, rows

from wsdb import Warehouse
from wsdb.scoring import job, matrix, workers
from wsdb.store import runs

OPTIONS = [
    "--host",
    "127.0.0.1",
    "--no-dashboard",
    "--dashboard-address",
    "127.0.0.1:0",
    "--scheduler-file",
    "scheduler.json",
]


@pytest.fixture
def dask():
    started = []

    def start(*arguments, before=""):
        program = f"{before}\nfrom dask.cli import run_cli; run_cli()"
        started.append(
            subprocess.Popen([sys.executable, "-c", program, *arguments, *OPTIONS], stderr=subprocess.DEVNULL)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def scheduler_with(dask, count, before=""):
    from distributed import Client

    dask("scheduler", "--port", "0")
    processes = [dask("worker", "--no-nanny", "--nthreads", "1", before=before) for _ in range(count)]
    with Client(scheduler_file="scheduler.json", timeout=120, set_as_default=False) as client:
        client.wait_for_workers(count, timeout=120)
    return json.loads(Path("scheduler.json").read_text())["address"], processes


def test_the_results_are_the_local_ones_though_a_worker_dies(with_wordnet, dask, monkeypatch):
    address, (victim, _) = scheduler_with(dask, 2)
    with_wordnet.ingest_dataset("MEN")
    words = column(with_wordnet, "select distinct word1 from dataset_pairs order by all")
    with_wordnet.register_vectors("v", words, np.random.default_rng(0).normal(size=(len(words), 8)))
    local = Warehouse(shutil.copy(with_wordnet.path, "local.duckdb"))
    methods = ["lin", "cos_weighted_jc", "v"]
    local.score(methods)

    monkeypatch.setattr(job, "MAX_CHUNK_PAIRS", 200)
    monkeypatch.setattr(matrix, "PIECE_CELLS", 20_000)
    add_results = runs.add_results

    def add_and_kill(db, results, is_last):
        victim.kill()
        add_results(db, results, is_last)

    monkeypatch.setattr(runs, "add_results", add_and_kill)
    with_wordnet.score(methods, cluster=address)
    assert victim.wait() < 0
    assert rows(with_wordnet, "from pair_scores order by all") == rows(local, "from pair_scores order by all")
    np.testing.assert_array_equal(local.matrix(words, method="lin", cluster=address), local.matrix(words, method="lin"))


def test_a_worker_on_another_version_is_refused(tiny, dask):
    address, _ = scheduler_with(dask, 1, before="import wsdb; wsdb.__version__ = '0.0.1'")
    tiny.ingest_dataset("WS353Sim")
    assert "another version of wsdb" in refusal("score", "--cluster", address)
    assert not rows(tiny, "from runs")


def test_an_unreachable_scheduler_is_refused(tiny, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert "No Dask scheduler answers" in refusal("score", "--cluster", f"127.0.0.1:{silent.getsockname()[1]}")
