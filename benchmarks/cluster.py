"""What a cluster costs: the same jobs here, and through a Dask scheduler with one worker on loopback.

The CPU time of the process that writes is the part that more workers cannot shorten.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
from distributed import Client

from benchmarks.harness import Result, time_process, wsdb
from benchmarks.survey_data import restore
from wsdb import Warehouse

JOBS = [("survey", 1_000), ("survey", 1_000_000), ("ppr", 5_000)]


def run(folder: Path) -> Iterator[Result]:
    warehouse, db = Warehouse(folder / "wordnet.duckdb"), folder / "work.duckdb"
    warehouse.ingest_wordnet()
    lemmas = warehouse.sql("select distinct lemma from senses where pos = 'n' order by all")["lemma"].to_numpy()
    with ExitStack() as stack:
        address = start_cluster(stack, folder / "scheduler.json")
        for method, count in JOBS:
            pairs = np.random.default_rng(0).choice(lemmas, (count, 2))
            (folder / "pairs.tsv").write_text("word1\tword2\n" + "".join(f"{a}\t{b}\n" for a, b in pairs))
            warehouse.ingest_dataset(folder / "pairs.tsv", replace=True)
            fresh, command = partial(restore, warehouse.path, db), wsdb("score", method, "--db", db)
            local, remote = (time_process(command + more, fresh, 2) for more in ([], ["--cluster", address]))
            work = f"`{method}` on {count:,} pairs, one worker (the writer's CPU time: {remote.cpu_seconds:.1f} s)"
            yield Result(work, remote, "", f"No cluster ({local.cpu_seconds:.1f} s of CPU)", local)


def start_cluster(stack: ExitStack, file: Path) -> str:
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    for role in (["scheduler", "--port", "0"], ["worker", "--no-nanny", "--nthreads", "1"]):
        process = subprocess.Popen([Path(sys.executable).with_name("dask"), *role, *shared], stderr=subprocess.DEVNULL)
        stack.enter_context(process)
        stack.callback(process.kill)
    with Client(scheduler_file=str(file), timeout=60, set_as_default=False) as client:
        client.wait_for_workers(1, timeout=60)
    return json.loads(file.read_text())["address"]
