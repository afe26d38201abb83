"""Finding a benchmark by its name or by its content, and where to get the survey's vector models."""

import re
from pathlib import Path

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.hashing import hash_values
from wsdb.readers.benchmarks import DOWNLOADABLE, SHIPPED, WITHOUT_ADDRESS, Benchmark
from wsdb.readers.downloads import download
from wsdb.readers.starter import FOLDER

BUILT_IN = [benchmark.name for benchmark in SHIPPED]
# Those that load by name.
BENCHMARKS = SHIPPED + DOWNLOADABLE
RECOGNISED = BENCHMARKS + WITHOUT_ADDRESS

_TEXT, _INFORMED, _GRAPH = "text-based", "WordNet-informed vectors", "graph or gloss"
# Table 2 of Lastra-Díaz et al. 2019. `column` is the model's name in the survey's files of scores.
# fmt: off
SURVEY_MODELS = [
    dict(zip(("model", "column", "method_class", "source", "address"), row, strict=True))
    for row in [
        ("Attract-Repel", "attract-reppel.emb", _INFORMED, "Mrkšić et al. 2017",
         "https://github.com/nmrksic/attract-repel"),
        ("fastText", "fastext.emb", _TEXT, "Bojanowski et al. 2016",
         "https://github.com/facebookresearch/fastText/blob/master/pretrained-vectors.md"),
        ("GloVe", "glove.emb", _TEXT, "Pennington et al. 2014", "https://nlp.stanford.edu/projects/glove/"),
        ("CBOW", "cbow.emb", _TEXT, "Mikolov et al. 2013", "https://code.google.com/archive/p/word2vec/"),
        ("SymPatterns", "sp.500d.emb", _INFORMED, "Schwartz et al. 2015",
         "https://homes.cs.washington.edu/~roysch/papers/sp_embeddings/sp_embeddings.html"),
        ("Paragram-ws", "paragram-ws.emb", _INFORMED, "Wieting et al. 2015", "https://www.cs.cmu.edu/~jwieting/"),
        ("Paragram-sl", "paragram-sl.emb", _INFORMED, "Wieting et al. 2015", "https://www.cs.cmu.edu/~jwieting/"),
        ("Counter-fitting", "cf.emb", _INFORMED, "Mrkšić et al. 2016", "https://github.com/nmrksic/counter-fitting"),
        ("WN-RandomWalks", "wordnet-randomwalks.emb", _GRAPH, "Goikoetxea et al. 2015", "http://ixa2.si.ehu.es/ukb/"),
        ("WN-UKB", "wordnet-ukb.ppv", _GRAPH, "Agirre and Soroa 2009", "http://ixa2.si.ehu.es/ukb/"),
        ("NASARI", "en_wordsenses_BN.txt+nasari-unified", _GRAPH, "Camacho-Collados et al. 2016",
         "http://lcl.uniroma1.it/nasari/"),
    ]
]
# fmt: on


def find(name: str, among: list[Benchmark] = BENCHMARKS) -> Benchmark | None:
    """The benchmark of that name, whatever its case and punctuation."""
    wanted = _plain(name)
    return next((each for each in among if wanted in map(_plain, (each.name, *each.other_names))), None)


def fetch(benchmark: Benchmark) -> Path:
    """The file of its pairs."""
    if benchmark in SHIPPED:
        return FOLDER / f"{benchmark.name}.tsv"
    if not benchmark.downloads:
        raise WsdbError(f"wsdb has no address for {benchmark.name}. Give the path of its file, which wsdb recognises.")
    return download(benchmark.downloads[0])


def fetch_ratings(benchmark: Benchmark) -> Path | None:
    """The file of its ratings, if they are not with the pairs."""
    return download(benchmark.downloads[1]) if len(benchmark.downloads) > 1 else None


def recognise(pairs: pa.Table) -> Benchmark | None:
    """The benchmark that has these words and ratings."""
    candidates = [benchmark for benchmark in RECOGNISED if benchmark.pairs == len(pairs)]
    if not candidates or pairs["gold"].null_count:
        return None
    content = fingerprint(pairs)
    return next((benchmark for benchmark in candidates if benchmark.fingerprint == content), None)


def fingerprint(pairs: pa.Table) -> str:
    """Copies differ in their order, their letter case, their underscores and the decimals of long ratings."""
    rows = zip(*(pairs[column].to_pylist() for column in ("word1", "word2", "gold")), strict=True)
    return hash_values(
        sorted((*sorted(word.lower().replace("_", " ") for word in words), f"{gold:.3f}") for *words, gold in rows)
    )


def _plain(name: str) -> str:
    """Faruqui and Dyer's copies start with EN-, and the survey's end in _dataset."""
    return re.sub(r"^en-|_dataset$|[-_ ]", "", name.lower())
