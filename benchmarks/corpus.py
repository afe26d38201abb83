"""Loading and counting a large corpus, and training and analogies beside gensim and glove-python.

$BENCHMARK_SCALE shrinks the generated corpus. $BENCHMARK_GLOVE_PYTHON names an interpreter that has the package
bicleaner-ai-glove, if this one lacks it.
"""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.corpus_text import write_real_text
from benchmarks.harness import REPEATS, Result, Timing, python, time_process, wsdb
from wsdb import Warehouse

TOKENS = int(100_000_000 * float(os.environ.get("BENCHMARK_SCALE", "1")))
VOCABULARY, SENTENCE_TOKENS, BLOCK_TOKENS = 500_000, 20, 1_000_000
DIMENSIONS, GLOVE_EPOCHS, SGNS_EPOCHS = 100, 10, 5
ANALOGY_WORDS, ANALOGY_DIMENSIONS = 30_000, 300

COUNTS_WINDOWS = """
import sys, numpy, pathlib
from wsdb.corpus.windows import window_counts
from wsdb.store import corpora, opening
with opening.reading(pathlib.Path(sys.argv[1])) as db:
    text = corpora.load(db, corpora.stored(db)["corpus"])
window_counts(text, text.frequent(5), numpy.ones(2))
"""
GENSIM_TRAINS = """
import os, sys
from gensim.models import Word2Vec
dimensions, epochs = map(int, sys.argv[3:])
model = Word2Vec(corpus_file=sys.argv[1], sg=1, vector_size=dimensions, epochs=epochs, workers=os.cpu_count())
model.wv.save_word2vec_format(sys.argv[2], binary=True)
"""
GENSIM_ANSWERS = """
import sys
from gensim.models import KeyedVectors
KeyedVectors.load_word2vec_format(sys.argv[1], binary=True).evaluate_word_analogies(sys.argv[2])
"""
GLOVE_TRAINS = """
import collections, os, sys, numpy, glove
sentences = [line.split() for line in open(sys.argv[1])]
counts = collections.Counter(word for sentence in sentences for word in sentence)
corpus = glove.Corpus()
corpus.fit(([word for word in sentence if counts[word] >= 5] for sentence in sentences), window=10)
model = glove.Glove(no_components=int(sys.argv[3]), random_state=1)
model.fit(corpus.matrix, epochs=int(sys.argv[4]), no_threads=os.cpu_count())
numpy.savez(sys.argv[2], words=sorted(corpus.dictionary, key=corpus.dictionary.get), vectors=model.word_vectors)
"""


def run(folder: Path) -> Iterator[Result]:
    yield from large_corpus(folder)
    warehouse, sentences = real_text(folder)
    yield from beside_gensim(warehouse, sentences)
    yield from beside_glove(warehouse, sentences)
    yield from analogies(folder)


def large_corpus(folder: Path) -> Iterator[Result]:
    text, db = _write_random_text(folder / "corpus.txt"), folder / "large.duckdb"
    Warehouse(db).ingest_dataset(["WS353", "MEN"])
    steps = {
        "Ingest": wsdb("ingest", "corpus", text, "--db", db),
        "Score the four count measures on": wsdb("score", "pmi", "jaccard", "dice", "simpson", "--db", db),
        "Count windows of 2 in": python(COUNTS_WINDOWS, db),
    }
    for step, command in steps.items():
        yield Result(f"{step} {TOKENS:,} tokens", time_process(command, repeats=1), "2 million a second, under 4 GB")
    text.unlink()
    db.unlink()


def real_text(folder: Path) -> tuple[Warehouse, Path]:
    """A warehouse that has it, and the same tokens as a file for the peers."""
    warehouse, sentences = Warehouse(folder / "real.duckdb"), folder / "sentences.txt"
    warehouse.ingest_dataset(["WS353", "MEN"])
    warehouse.ingest_corpus(write_real_text(folder / "corpus.jsonl"))
    query = (
        "select string_agg(word, ' ' order by token_no) from corpus_tokens group by sentence_no order by sentence_no"
    )
    sentences.write_text("\n".join(warehouse.sql(query).column(0).to_pylist()) + "\n")
    return warehouse, sentences


def beside_gensim(warehouse: Warehouse, sentences: Path) -> Iterator[Result]:
    command = python(GENSIM_TRAINS, sentences, sentences.with_name("gensim.bin"), DIMENSIONS, SGNS_EPOCHS)
    # The same training varies by a quarter from run to run, so the two take turns.
    runs = [
        (_train(warehouse, "sgns", "--epochs", SGNS_EPOCHS), time_process(command, repeats=1)) for _ in range(REPEATS)
    ]
    ours, theirs = (min(timings, key=lambda timing: timing.seconds) for timings in zip(*runs, strict=True))
    yield Result("Train sgns on real text", ours, "0.83x", "gensim", theirs)


def analogies(folder: Path) -> Iterator[Result]:
    from gensim.test.utils import datapath

    warehouse, questions = Warehouse(folder / "analogies.duckdb"), datapath("questions-words.txt")
    words = sorted(set(Path(questions).read_text().split()))
    words += [f"w{number}" for number in range(len(words), ANALOGY_WORDS)]
    random = np.random.default_rng(0)
    warehouse.register_vectors(
        "random", random.permutation(words).tolist(), random.normal(size=(len(words), ANALOGY_DIMENSIONS))
    )
    vectors = warehouse.export_vectors("random", folder / "random.bin")

    def unanswered() -> None:
        if len(warehouse.list("analogies")):
            warehouse.remove("analogies", "questions-words")
        warehouse.ingest_analogies(questions)

    ours = time_process(wsdb("analogies", "--db", warehouse.path), unanswered)
    theirs = time_process(python(GENSIM_ANSWERS, vectors, questions), repeats=1)
    yield Result("Answer questions-words.txt by both rules", ours, "5x", "gensim, by one rule", theirs)


def beside_glove(warehouse: Warehouse, sentences: Path) -> Iterator[Result]:
    timing = _train(warehouse, "glove", "--epochs", GLOVE_EPOCHS)
    work = f"Train glove on real text ({_quality(warehouse, 'glove')})"
    result = Result(work, timing, "2x, at equal quality")
    if interpreter := os.environ.get("BENCHMARK_GLOVE_PYTHON") or (find_spec("glove") and sys.executable):
        saved = sentences.with_name("peer.npz")
        command = [interpreter, "-c", GLOVE_TRAINS, str(sentences), str(saved), str(DIMENSIONS), str(GLOVE_EPOCHS)]
        theirs = time_process(command, repeats=1)
        with np.load(saved) as arrays:
            warehouse.register_vectors("peer", arrays["words"].tolist(), arrays["vectors"], replace=True)
        result = replace(result, peer=f"bicleaner-ai-glove ({_quality(warehouse, 'peer')})", theirs=theirs)
    yield result


def _train(warehouse: Warehouse, algorithm: str, *options: object) -> Timing:
    if algorithm in warehouse.sql("select method from methods")["method"].to_pylist():
        warehouse.remove("model", algorithm)
    command = wsdb(
        "train", algorithm, *options, "--dimensions", DIMENSIONS, "--name", algorithm, "--db", warehouse.path
    )
    return time_process(command, repeats=1)


def _quality(warehouse: Warehouse, model: str) -> str:
    warehouse.score(model)
    found = warehouse.sql("select dataset, spearman from correlations where method = $model order by all", model=model)
    return ", ".join(f"{row['dataset']} ρ {row['spearman']:.2f}" for row in found.to_pylist())


def _write_random_text(path: Path) -> Path:
    """Words drawn independently by Zipf's law meet more distinct words than real ones do, so this is a hard case."""
    from wsdb.readers.starter import read_builtin_wordnet

    random, lemmas = np.random.default_rng(0), read_builtin_wordnet().senses["lemma"].unique().to_pylist()
    real = sorted((lemma for lemma in lemmas if lemma.isalpha() and lemma.islower()), key=len)
    words = pa.array([*real, *(f"w{number:x}" for number in range(len(real), VOCABULARY))])
    with path.open("w") as file:
        for _ in range(TOKENS // BLOCK_TOKENS):
            tokens = words.take((VOCABULARY ** random.random(BLOCK_TOKENS)).astype(np.int64) - 1)
            sentences = pa.FixedSizeListArray.from_arrays(tokens, SENTENCE_TOKENS).cast(pa.list_(pa.string()))
            print(*pc.binary_join(sentences, " ").to_pylist(), sep=".\n", end=".\n", file=file)
    return path
