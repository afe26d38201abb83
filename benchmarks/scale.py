"""Matrices and millions of pairs. BENCHMARK_LARGE=0 leaves out the three longest runs."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from benchmarks.harness import Result, Timing, time_call, time_process, wsdb
from benchmarks.survey_data import restore
from wsdb import Warehouse

SIDE, PEER_SIDE, RATED_PAIRS = 10_000, 500, 500_000


def run(folder: Path) -> Iterator[Result]:
    warehouse, random = Warehouse(folder / "wordnet.duckdb"), np.random.default_rng(0)
    warehouse.ingest_wordnet()
    concepts = warehouse.sql("select id from synsets where pos = 'n' order by id")["id"].to_pylist()
    some = random.choice(concepts, SIDE, replace=False).tolist()
    for method, target, peer in (("lin", "2 s; 200x", semsimian(warehouse, some)), ("rada", "4 s", None)):
        warehouse.matrix(some[:50], method=method)
        ours = time_call(partial(warehouse.matrix, some, method=method))
        yield Result(f"`{method}` matrix of 10,000 x 10,000, in memory", ours, target, "semsimian, scaled up", peer)

    yield from many_pairs(warehouse, folder, 1_000_000, "20 s; 2 GB")
    yield from views_of_many_results(warehouse, folder)
    if os.environ.get("BENCHMARK_LARGE") != "0":
        yield from many_pairs(warehouse, folder, 10_000_000, "12 times the above; 2 GB")
        (folder / "nouns.txt").write_text("\n".join(concepts))
        options = ["--method", "lin", "--top", 10, "--out", folder / "top.parquet", "--db", warehouse.path]
        top = time_process(wsdb("matrix", folder / "nouns.txt", *options), repeats=1)
        yield Result("The top 10 of all 82,115 noun concepts", top, "300 s; 2 GB")
        yield million_concepts(folder)


def semsimian(warehouse: Warehouse, concepts: list[str]) -> Timing:
    from semsimian import Semsimian

    closure = warehouse.sql(
        """select own.id as below, 'is_a' as link, above.id as above from ancestors
        join synsets own using (synset) join synsets above on above.synset = ancestor where own.pos = 'n'"""
    )
    peer = Semsimian(spo=list(zip(*closure.to_pydict().values(), strict=True)), predicates=["is_a"])
    terms = set(concepts[:PEER_SIDE])
    peer.all_by_all_pairwise_similarity(set(concepts[:2]), set(concepts[:2]), 0.0, 0.0)
    return time_call(lambda: peer.all_by_all_pairwise_similarity(terms, terms, 0.0, 0.0), 1).scaled(
        (SIDE / PEER_SIDE) ** 2
    )


def random_pairs(warehouse: Warehouse, count: int) -> pa.Table:
    lemmas = warehouse.sql("select distinct lemma from senses where pos = 'n' order by all")["lemma"]
    left, right = np.random.default_rng(0).integers(len(lemmas), size=(2, count))
    return pa.table({"word1": lemmas.take(left), "word2": lemmas.take(right)})


def many_pairs(warehouse: Warehouse, folder: Path, count: int, target: str) -> Iterator[Result]:
    pyarrow.parquet.write_table(random_pairs(warehouse, count), folder / "pairs.parquet")
    db = folder / "pairs.duckdb"
    restore(warehouse.path, db)
    ingest = time_process(wsdb("ingest", "dataset", folder / "pairs.parquet", "--db", db), repeats=1)
    yield Result(f"Ingest {count:,} word pairs", ingest, "")
    yield Result(
        f"{count:,} word pairs x 21 measures, stored", time_process(wsdb("score", "--db", db), repeats=1), target
    )


def views_of_many_results(warehouse: Warehouse, folder: Path) -> Iterator[Result]:
    ratings = np.random.default_rng(1).integers(0, 1000, RATED_PAIRS) / 100
    pairs = random_pairs(warehouse, RATED_PAIRS).append_column("score", pa.array(ratings))
    pyarrow.parquet.write_table(pairs, folder / "rated.parquet")
    restore(warehouse.path, folder / "rated.duckdb")
    rated = Warehouse(folder / "rated.duckdb")
    rated.ingest_dataset(folder / "rated.parquet")
    rated.score()
    for view in ("correlations", "rankings"):
        timing = time_process(wsdb("sql", f"from {view}", "--db", rated.path), repeats=1)
        yield Result(f"`sql` on `{view}` of {21 * RATED_PAIRS:,} results", timing, "")


def million_concepts(folder: Path) -> Result:
    """Each concept is under a random earlier one, and one in thirty under a second."""
    random, size, db = np.random.default_rng(0), 1_000_000, folder / "million.duckdb"
    child = np.append(np.arange(1, size), random.integers(1, size, size // 30))
    edges = pa.table({"child": child, "parent": (random.random(len(child)) * child).astype(int)})
    pyarrow.csv.write_csv(edges, folder / "big.csv")
    pairs = "".join(f"{a},{b}\n" for a, b in random.integers(size, size=(10_000, 2)))
    (folder / "ids.csv").write_text(f"word1,word2\n{pairs}")
    commands = [
        ["ingest", "ontology", folder / "big.csv"],
        ["ingest", "dataset", folder / "ids.csv"],
        ["score", "survey:taxonomy=big"],
    ]
    steps = [time_process(wsdb(*command, "--db", db), repeats=1) for command in commands]
    total = Timing(
        sum(each.seconds for each in steps),
        sum(each.cpu_seconds for each in steps),
        max(each.peak_mb for each in steps),
    )
    return Result("Ingest a million concepts, and score 10,000 pairs x 21", total, "4 GB")
