"""Loading and scoring models beside gensim, and encoding beside sentence-transformers. It needs 10 GB of disk.

$BENCHMARK_SCALE shrinks the generated models, and $BENCHMARK_TORCH_PYTHON names an interpreter that has
sentence-transformers, if this one lacks it.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from benchmarks.harness import Result, python, time_process, wsdb
from wsdb import Warehouse
from wsdb.readers import catalogue, hub, starter

SCALE = float(os.environ.get("BENCHMARK_SCALE", "1"))
DIMENSIONS = 300
BLOCK_WORDS = 10_000
ENCODED_WORDS = 5_000
ENCODER, ITS_ORIGINAL = "Xenova/all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L6-v2"

GENSIM_LOADS = """
import sys
from gensim.models import KeyedVectors
model = KeyedVectors.load_word2vec_format(sys.argv[1], binary=sys.argv[1].endswith(".bin"))
for dataset in sys.argv[2:]:
    print(model.evaluate_word_pairs(dataset))
"""
SENTENCE_TRANSFORMERS_ENCODES = """
import sys
from sentence_transformers import SentenceTransformer
SentenceTransformer(sys.argv[1], device="cpu").encode(open(sys.argv[2]).read().split())
"""


def run(folder: Path) -> Iterator[Result]:
    datasets = [catalogue.fetch(benchmark) for benchmark in catalogue.SHIPPED]
    pairs = [line.split("\t") for path in datasets for line in path.read_text().splitlines()[1:]]
    real_words = sorted({word for *words, _ in pairs for word in words})
    yield _ingest(folder, "model.bin", 3_000_000, "1x, under 1,500 MB")
    yield _ingest(folder, "model.txt", 200_000, "5x")
    yield _score(folder, real_words, datasets)
    yield from _encode(folder)


def _ingest(folder: Path, name: str, words: int, target: str) -> Result:
    model, db = folder / name, folder / "ingest.duckdb"
    words = _write_model(model, words, [])
    ours = time_process(wsdb("ingest", "embeddings", model, "--db", db), lambda: db.unlink(missing_ok=True))
    db.unlink()
    theirs = time_process(python(GENSIM_LOADS, model), repeats=1)
    model.unlink()
    form = "binary" if model.suffix == ".bin" else "text"
    return Result(f"Ingest {words:,} x {DIMENSIONS} {form} vectors", ours, target, "gensim only loads", theirs)


def _score(folder: Path, real_words: list[str], datasets: list[Path]) -> Result:
    model, warehouse = folder / "model.bin", Warehouse(folder / "score.duckdb")
    words = _write_model(model, 1_000_000, real_words)
    warehouse.ingest_embeddings(model)
    warehouse.ingest_dataset(catalogue.BUILT_IN)
    ours = time_process(wsdb("score", "model", "--db", warehouse.path), lambda: warehouse.remove("method", "model"))
    theirs = time_process(python(GENSIM_LOADS, model, *datasets))
    model.unlink()
    warehouse.path.unlink()
    work = f"Score a stored model of {words:,} words on {len(datasets)} datasets"
    return Result(work, ours, "3x", "gensim loads and evaluates", theirs)


def _encode(folder: Path) -> Iterator[Result]:
    if not hub.is_reachable(ENCODER):
        print("Encoding is left out: it needs the extra 'hub' and the Hugging Face hub.", file=sys.stderr)
        return
    lemmas = pq.read_table(starter.FOLDER / "wordnet_senses.parquet")["lemma"].unique().to_pylist()
    words = np.random.default_rng(0).choice([word for word in lemmas if word.isalpha()], ENCODED_WORDS, replace=False)
    pairs, ready, db = folder / "pairs.tsv", Warehouse(folder / "ready.duckdb"), folder / "encode.duckdb"
    pairs.write_text("".join(f"{left}\t{right}\n" for left, right in words.reshape(-1, 2)))
    ready.ingest_dataset(pairs)
    ready.ingest_embeddings(hub.PREFIX + ENCODER, name="encoder")
    ours = time_process(wsdb("score", "encoder", "--db", db), lambda: shutil.copy(ready.path, db))
    work, theirs = f"Encode and score {ENCODED_WORDS:,} words with {ENCODER}", None
    if peer := os.environ.get("BENCHMARK_TORCH_PYTHON", find_spec("sentence_transformers") and sys.executable):
        # From a folder, the peer does not wait for the hub.
        snapshot, names = hub.look_up(ITS_ORIGINAL)
        model = snapshot.download([name for name in names if name.endswith((".json", "model.safetensors"))])
        theirs = time_process([peer, *python(SENTENCE_TRANSFORMERS_ENCODES, model, pairs)[1:]])
    yield Result(work, ours, "2x", "sentence-transformers only encodes", theirs)


def _write_model(path: Path, count: int, real_words: list[str]) -> int:
    """Random vectors. The real words lie all over the file, the worst case for fetching them. Gives the count."""
    random, count = np.random.default_rng(0), max(BLOCK_WORDS, round(count * SCALE))
    real = dict(zip(random.choice(count, len(real_words), replace=False).tolist(), real_words, strict=True))
    text_row = " ".join(["%.6f"] * DIMENSIONS).encode()
    with path.open("wb") as file:
        file.write(f"{count} {DIMENSIONS}\n".encode())
        for start in range(0, count, BLOCK_WORDS):
            block = random.standard_normal((min(BLOCK_WORDS, count - start), DIMENSIONS), np.float32) / 4
            for number, vector in enumerate(block, start):
                values = vector.tobytes() if path.suffix == ".bin" else text_row % tuple(vector.tolist())
                file.write(b"%b %b\n" % (real.get(number, f"word_{number}").encode(), values))
    return count
