"""WordNet's measures, beside NLTK and Wn."""

import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import wn_peer
from benchmarks.harness import Result, Timing, python, time_call, time_process, wsdb
from benchmarks.survey_data import DATA, NOUN_DATASETS, WORDNET, give_nltk_its_data, require_data, restore
from wsdb import Warehouse
from wsdb.measures import IC_MODELS, MEASURES
from wsdb.readers.starter import read_builtin_wordnet
from wsdb.scoring.spaces import Hierarchy
from wsdb.taxonomy.index import ConceptValues
from wsdb.taxonomy.pairs import ConceptPairs
from wsdb.taxonomy.senses import BLOCK_SENSE_PAIRS
from wsdb.threads import in_threads

CONCEPT_PAIRS, PEER_PAIRS, WN_PAIRS = 10_000_000, 20_000, 2_000
NLTK_SIX = """
import re, sys
from nltk.corpus import wordnet as wn, wordnet_ic
brown = wordnet_ic.ic("ic-brown.dat")
for path in sys.argv[1:]:
    for line in filter(str.strip, open(path)):
        first, second = (wn.synsets(word.replace(" ", "_"), "n") for word in re.split("[;,]", line)[:2])
        for measure in (wn.path_similarity, wn.lch_similarity, wn.wup_similarity):
            max((measure(a, b) for a in first for b in second), default=0)
        for measure in (wn.res_similarity, wn.jcn_similarity, wn.lin_similarity):
            max((measure(a, b, brown) for a in first for b in second), default=0)
"""
NLTK_LISTS = "from nltk.corpus import wordnet; list(wordnet.all_synsets())"


def run(folder: Path) -> Iterator[Result]:
    require_data()
    give_nltk_its_data(folder)
    yield from whole_commands(folder)
    yield from concept_pairs(folder)
    yield from other_methods(folder)


def whole_commands(folder: Path) -> Iterator[Result]:
    loaded, db = folder / "loaded.duckdb", folder / "work.duckdb"
    ingest = time_process(wsdb("ingest", "wordnet", WORDNET, "--db", loaded), partial(loaded.unlink, missing_ok=True))
    yield Result(
        "Ingest WordNet's files",
        ingest,
        "3 s; 3x",
        "NLTK lists its synsets",
        time_process(python(NLTK_LISTS), repeats=1),
    )

    Warehouse(loaded).ingest_dataset(NOUN_DATASETS, pos="n")
    fresh = partial(restore, loaded, db)
    ours, theirs = (
        time_process(wsdb("score", "--db", db), fresh),
        time_process(python(NLTK_SIX, *NOUN_DATASETS), repeats=1),
    )
    yield Result("21 measures on nine datasets, stored", ours, "4 s; 5x", "NLTK's six", theirs)
    yield Result("`sql` on `correlations`", time_process(wsdb("sql", "from correlations", "--db", db)), "0.8 s")
    yield Result("`--help`", time_process(wsdb("--help")), "0.3 s")
    grid = time_process(wsdb("score", "ic:ic=*", "--db", db), fresh, repeats=1)
    yield Result("Every IC measure with every intrinsic model, stored", grid, "60 s")

    os.environ["NUMBA_CACHE_DIR"] = str(folder / "no kernels yet")
    demo = time_process(wsdb("demo", "--db", folder / "demo.duckdb", "--out", folder / "demo.html"), repeats=1)
    shutil.rmtree(os.environ.pop("NUMBA_CACHE_DIR"))
    yield Result("`demo`, compiling included", demo, "45 s")


def concept_pairs(folder: Path) -> Iterator[Result]:
    from nltk.corpus import wordnet, wordnet_ic

    index = Hierarchy(read_builtin_wordnet(), {}, "n").index
    seco = ConceptValues(index.taxonomy, *IC_MODELS["seco"](index.taxonomy))
    left, right = np.random.default_rng(0).integers(index.taxonomy.size, size=(2, CONCEPT_PAIRS))
    blocks = [slice(start, start + BLOCK_SENSE_PAIRS) for start in range(0, CONCEPT_PAIRS, BLOCK_SENSE_PAIRS)]

    def ours(name: str, ic: ConceptValues | None) -> Timing:
        def score(block: slice) -> object:
            return MEASURES[name](ConceptPairs(index, left[block], right[block]), ic)

        score(blocks[0])
        return time_call(lambda: in_threads(score, blocks))

    nouns, brown = list(wordnet.all_synsets("n")), wordnet_ic.ic("ic-brown.dat")
    pairs = [(nouns[a], nouns[b]) for a, b in zip(left[:PEER_PAIRS], right[:PEER_PAIRS], strict=True)]
    lin = time_call(lambda: [a.lin_similarity(b, brown) for a, b in pairs], 1).scaled(CONCEPT_PAIRS / PEER_PAIRS)
    path = time_call(lambda: [a.path_similarity(b) for a, b in pairs], 1).scaled(CONCEPT_PAIRS / PEER_PAIRS)
    yield Result("Lin, 10 million concept pairs, in memory", ours("lin", seco), "1 s; 350x", "NLTK, scaled up", lin)
    rada, wn_path = ours("rada", None), wn_peer.time_paths(index.taxonomy, left[:WN_PAIRS], right[:WN_PAIRS], folder)
    yield Result("Exact shortest paths, likewise", rada, "1.25 s; 1,000x", "NLTK, scaled up", path)
    yield Result("The same", rada, "", "Wn, scaled up", wn_path.scaled(CONCEPT_PAIRS / WN_PAIRS))
    yield Result("Exact weighted paths, likewise", ours("weighted_jc", seco), "1.25 s; 1,000x", "NLTK, scaled up", path)


def other_methods(folder: Path) -> Iterator[Result]:
    loaded, db = Warehouse(folder / "loaded.duckdb"), folder / "work.duckdb"
    loaded.ingest_dataset(DATA / "data/datasets/original/SimLex-999.txt")
    for method in ("extended_lesk", "hirst_st_onge"):
        command = wsdb("score", method, "--dataset", "SimLex-999", "--db", db)
        yield Result(
            f"`{method}` on SimLex-999, stored", time_process(command, partial(restore, loaded.path, db), 2), "10 s"
        )

    lemmas = loaded.sql("select distinct lemma from senses where pos = 'n' order by all")["lemma"].to_pylist()
    pairs = np.random.default_rng(0).choice(lemmas, (2000, 2), replace=False).tolist()
    loaded.similarity("cat", "dog", "ppr")
    yield Result("`ppr` on 4,000 words, in memory", time_call(lambda: loaded.score_pairs(pairs, "ppr"), 1), "8 s")
    loaded.similarity("cat", "dog", "lin")
    calls = time_call(lambda: [loaded.similarity(a, b, "lin").score for a, b in pairs[:1000]], 1)
    yield Result("1,000 warm `similarity` calls on new words", calls, "1 s")
