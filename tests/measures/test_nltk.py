"""The group `nltk` against NLTK itself."""

import warnings
import zipfile
from functools import cache

import nltk
import numpy as np
import pytest
from nltk.corpus.reader import WordNetCorpusReader, WordNetICCorpusReader
from support import column, rows, scores_of

from wsdb.measures import GROUPS


@pytest.fixture(scope="module")
def oracle(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nltk_data")
    for name in ("wordnet", "wordnet_ic"):
        zipfile.ZipFile(shared / f"data/wordnet/{name}.zip").extractall(folder / "corpora")
    nltk.data.path.insert(0, str(folder))
    with warnings.catch_warnings(action="ignore"):
        wordnet = WordNetCorpusReader(str(folder / "corpora/wordnet"), None)
    brown = WordNetICCorpusReader(str(folder / "corpora/wordnet_ic"), r".*\.dat").ic("ic-brown.dat")

    @cache
    def by_synsets(a, b):
        lin = a.lin_similarity(b, brown) if {a.name(), b.name()} != {"entity.n.01"} else np.nan
        paths = [a.path_similarity(b), a.lch_similarity(b), a.wup_similarity(b)]
        return [*paths, a.res_similarity(b, brown), a.jcn_similarity(b, brown), lin]

    def by_words(first, second, parts):
        scores = [
            by_synsets(a, b) for pos in parts for a in wordnet.synsets(first, pos) for b in wordnet.synsets(second, pos)
        ]
        return np.fmax.reduce(scores) if scores else np.full(6, np.nan)

    yield by_words
    nltk.data.path.remove(str(folder))


def assert_equal(ours, theirs):
    np.testing.assert_allclose(np.array(ours, dtype=float), np.transpose(theirs), rtol=1e-15, atol=1e-12)


@pytest.mark.parametrize(("file", "setting", "parts"), [("SimLex-999", ":pos=any", "nv"), ("SimVerb-3500", "", "v")])
def test_whole_benchmarks(princeton, shared, oracle, file, setting, parts):
    princeton.ingest_dataset(shared / f"data/datasets/original/{file}.txt")
    princeton.score(f"nltk{setting}")
    query = "select score from pair_scores where method = $method order by pair_no"
    ours = [column(princeton, query, method=method + setting) for method in GROUPS["nltk"]]
    pairs = rows(princeton, "from dataset_pairs order by pair_no")
    assert_equal(ours, [oracle(row["word1"], row["word2"], parts) for row in pairs])

    (jcn,) = rows(princeton, "from correlations where method = $method", method=f"nltk_jcn{setting}")
    assert (jcn["pearson"], jcn["reason"]) == (None, "values too large for Pearson")
    assert jcn["spearman"] > 0.4


def test_random_and_awkward_words(princeton, oracle):
    lemmas = column(
        princeton, "select distinct replace(lemma, ' ', '_') from senses where pos in ('n', 'v') order by all"
    )
    random = np.random.default_rng(1)
    words = [word + random.choice(["", "", "s", "ed", "ing"]) for word in random.choice(lemmas, 1200)]
    awkward = [
        "glasses",
        "saw",
        "media",
        "boss",
        "involucra",
        "aurar",
        "ice cream",
        "ICE_CREAM",
        "Turkey",
        "entity",
        "cut_in",
    ]
    pairs = [*zip(words[::2], words[1::2], strict=True), *((a, b) for a in awkward for b in awkward)]
    assert_equal(list(scores_of(princeton, pairs, "nltk").values()), [oracle(*pair, "nv") for pair in pairs])
