import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from scipy.stats import chi2_contingency
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics.pairwise import cosine_similarity
from support import column, rows, run

from wsdb import WsdbError
from wsdb.corpus import glove, reduction, windows
from wsdb.corpus.walks import walk_text
from wsdb.store import recipes
from wsdb.training import job

WORDS = ["cat", "dog", "rice", "soup", "truck", "the"]
PAIRS = list(combinations(WORDS, 2))


def as_matrix(cells):
    """From (word, context) cells to a matrix whose first rows are those of WORDS."""
    counts = Counter(cells)
    words, contexts = dict.fromkeys([*WORDS, *(word for word, _ in counts)]), {context for _, context in counts}
    return np.array([[counts[word, context] for context in contexts] for word in words], float)


def near(sentences, window):
    return as_matrix(
        (word, sentence[other])
        for sentence in sentences
        for place, word in enumerate(sentence)
        for other in range(max(0, place - window), min(len(sentence), place + window + 1))
        if other != place
    )


def ppmi(counts, smoothing=0.75, shift=1):
    contexts = counts.sum(axis=0) ** smoothing
    ratios = counts / counts.sum(axis=1, keepdims=True) / (contexts / contexts.sum())
    return np.log(np.maximum(ratios / shift, 1))


def chi_square(counts):
    weights, words, contexts = np.zeros((len(WORDS), counts.shape[1])), counts.sum(axis=1), counts.sum(axis=0)
    for row, place in zip(*counts[: len(WORDS)].nonzero(), strict=True):
        both, word, context = counts[row, place], words[row], contexts[place]
        test = chi2_contingency([[both, word - both], [context - both, counts.sum() - word - context + both]], False)
        weights[row, place] = test.statistic * (both > test.expected_freq[0, 0])
    return weights


@pytest.fixture
def check(with_text, scores):
    def check(expected, algorithm, **options):
        with_text.train(algorithm, name="model", replace=True, **options)
        cosines = cosine_similarity(expected[: len(WORDS)])[np.triu_indices(len(WORDS), 1)]
        assert scores(with_text, "model", PAIRS) == pytest.approx(cosines, abs=1e-4)

    return check


def test_ppmi_and_bow_equal_counts_by_hand(check, sentences, monkeypatch):
    monkeypatch.setattr(windows, "BLOCK_CELLS", 200)
    check(ppmi(near(sentences, 2)), "ppmi")
    check(ppmi(near(sentences, 3), 1, 1.1), "ppmi", window=3, smoothing=1, shift=1.1)
    check(chi_square(near(sentences, 4)), "bow")


def test_context_windows_equal_counts_by_hand(check, sentences, as_text):
    padded = [["", *sentence, ""] for sentence in sentences]
    cells = [
        (word, (*each[place - reach : place], *each[place + 1 : place + reach + 1]))
        for each in padded
        for place, word in enumerate(each)
        for reach in (1, 2)
        if reach <= place < len(each) - reach
    ]
    check(chi_square(as_matrix(cell for cell in cells if len(cell[1]) == 2)), "context_windows")
    text = as_text(sentences)
    assert sorted(windows.whole_window_counts(text, len(text.words), 2).data) == sorted(Counter(cells).values())


@pytest.mark.parametrize("dense_cells", [0, reduction.DENSE_CELLS], ids=["iterated", "whole"])
def test_svd_agrees_with_scikit_learn(check, sentences, monkeypatch, dense_cells):
    monkeypatch.setattr(reduction, "DENSE_CELLS", dense_cells)
    peer = TruncatedSVD(6, algorithm="arpack", random_state=0)
    check(peer.fit_transform(ppmi(near(sentences, 2))) / peer.singular_values_**0.5, "svd", dimensions=6)


def test_lsa_agrees_with_scikit_learn(check, documents):
    counts = as_matrix((word, n) for n, document in enumerate(documents) for each in document for word in each)
    shares = counts / counts.sum(axis=1, keepdims=True)
    focus = 1 + (shares * np.log(shares + (shares == 0))).sum(axis=1, keepdims=True) / np.log(len(documents))
    check(TruncatedSVD(3, algorithm="arpack").fit_transform(np.log1p(counts) * focus), "lsa", dimensions=3)


def test_a_random_projection_keeps_cosines():
    matrix = random_array((20, 3000), density=0.3, format="csr", rng=0)
    assert cosine_similarity(reduction.random_projection(matrix, 2000, 0)) == pytest.approx(
        cosine_similarity(matrix), abs=0.1
    )


def test_symmetric_patterns_join_like_words_and_part_opposites(warehouse, scores):
    lines = ["tea and milk", "coffee or the milk", "hot as well as dry", "dry and cold", "warm and cold"]
    Path("corpus.txt").write_text("\n".join([*lines, "from hot to cold", "tea and", "dry"]))
    warehouse.ingest_corpus("corpus.txt")
    warehouse.train("symmetric_patterns", name="model", min_count=1)
    alike, unrelated, opposed = scores(warehouse, "model", [("tea", "coffee"), ("tea", "hot"), ("warm", "hot")])
    assert alike == pytest.approx(1) and unrelated == 0 and opposed < -0.5


@pytest.mark.parametrize("algorithm", ["glove", "sgns", "cbow", "fasttext"])
def test_trained_vectors_find_the_topics_and_repeat(with_text, scores, algorithm):
    options = {"dimensions": 10, "epochs": 15}
    if algorithm != "glove":
        pytest.importorskip("gensim")
        options |= {"epochs": 5, "threads": 1, "sample": 0}
    with_text.train(algorithm, name="model", **options)
    found = scores(with_text, "model", [("cat", "dog"), ("rice", "soup"), ("cat", "soup"), ("dog", "truck")])
    assert found[:2].min() > found[2:].max() + 0.2
    options["epochs"] = 1
    with_text.train(algorithm, name="model", replace=True, **options)
    assert with_text.train(algorithm, name="model", replace=True, **options).status == "unchanged"
    assert with_text.train(algorithm, name="model", replace=True, seed=1, **options).status == "replaced"


def test_glove_does_not_depend_on_the_order_of_its_threads(monkeypatch):
    counts = random_array((100, 100), density=0.3, format="csr", dtype=np.float32, rng=0)
    expected = glove.fit_glove(counts, 8, 1, 0, lambda done, total: None)
    monkeypatch.setattr(glove, "in_threads", lambda work, items: list(map(work, reversed(items))))
    assert (glove.fit_glove(counts, 8, 1, 0, lambda done, total: None) == expected).all()


def test_fasttext_makes_gensims_vectors_for_new_words(with_text, scores, monkeypatch):
    gensim, made = pytest.importorskip("gensim"), []
    train = gensim.models.FastText.train
    monkeypatch.setattr(
        gensim.models.FastText, "train", lambda model, **given: made.append(model) or train(model, **given)
    )
    with_text.train("fasttext", name="model", dimensions=10, epochs=1)
    pairs = [("cat", "dog"), ("cheeses", "cheese"), ("trück", "minivan")]
    assert scores(with_text, "model", pairs) == pytest.approx(
        [made[0].wv.similarity(*pair) for pair in pairs], abs=1e-5
    )


def test_walks_follow_links_and_name_concepts_by_weight():
    # The chain 0 - 1 - 2, and concept 3 on its own.
    links = csr_array(([True, True], ([0, 1], [1, 2])), shape=(4, 4))
    text = walk_text(links, np.array([0, 1, 1, 2, 3]), list("abBcd"), np.array([1, 3, 1, 1, 1]), 4000, seed=0)
    stream = "".join(text.words[token] if token >= 0 else " " for token in text.stream())
    steps = {step for step in map("".join, zip(stream.lower(), stream.lower()[1:], strict=False)) if " " not in step}
    assert steps == {"ab", "ba", "bc", "cb"}
    assert stream.count("b") / stream.count("B") == pytest.approx(3, rel=0.1)
    assert len(text.tokens) / 4000 == pytest.approx(1 / 0.15, rel=0.05)


def test_random_walks_put_siblings_together(warehouse, scores):
    pytest.importorskip("gensim")
    links = [f"{parent}{child},{parent}" for parent in ("pet", "car") for child in "abcdef"]
    Path("kinds.csv").write_text("\n".join(["child,parent", *links, "pet,thing", "car,thing"]))
    warehouse.ingest_ontology("kinds.csv")
    warehouse.train("random_walks", name="model", taxonomy="kinds", walks=5000, dimensions=8, sample=0, threads=1)
    siblings, cousins = scores(warehouse, "model", [("peta", "petb"), ("peta", "cara")])
    assert siblings > cousins + 0.3


def test_the_recipe_is_recorded_and_settles_a_used_name(with_text):
    command = ["train", "svd", "--corpus", "corpus", "--name", "model", "--dimensions", 4, "--seed", 7]
    assert "model: added; 32 words, 4 dimensions" in run(*command).out
    (recipe,) = rows(with_text, "from trained_models")
    assert (recipe["algorithm"], recipe["seed"], recipe["inputs"]) == ("svd", 7, "corpus:corpus")
    assert rows(with_text, "select citation from methods where method = 'model'") == [{"citation": "Levy et al. 2015"}]
    assert json.loads(recipe["options"]).items() >= {"dimensions": 4, "window": 2}.items()
    assert "unchanged" in run(*command).out
    assert "--replace" in run(*command, "--window", 3).err
    with_text.register_vectors("model", ["cat"], [[1.0]], replace=True)
    assert not len(with_text.list("recipes"))


def test_training_that_is_stopped_stores_nothing(with_text, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(recipes, "forget_outdated", interrupt)
    with pytest.raises(KeyboardInterrupt):
        with_text.train("svd", name="model", dimensions=4)
    assert column(with_text, "select count(distinct model_id) from base_vectors") == [2]
    assert column(with_text, "select count(*) from base_recipes") == [0]


@pytest.mark.parametrize(
    ("algorithm", "given", "message"),
    [
        ("svd", {}, "too small for 300 dimensions: it has 32 words.*--dimensions 31"),
        ("lsa", {"dimensions": 30}, "it has 30 documents"),
        ("bow", {"min_count": 10_000}, "lower --min-count"),
        ("ppmi", {"shift": 1000}, "lower --shift"),
        ("ppmi", {"epochs": 3}, "--epochs does not apply to ppmi"),
        ("ppmi", {"window": 0}, "--window cannot be 0"),
        ("ppmi", {"from_models": "first"}, "--from does not apply"),
        ("ppmi", {"corpus": "corpse"}, "Did you mean 'corpus'"),
        ("ppmi", {"name": "pmi"}, "built-in measure"),
        ("glov", {}, "Did you mean 'glove'"),
        ("sgns", {}, r'pip install "\.\[train\]"'),
    ],
)
def test_refusals(with_text, monkeypatch, algorithm, given, message):
    monkeypatch.setattr(job, "find_spec", lambda name: None)
    with pytest.raises(WsdbError, match=message):
        with_text.train(algorithm, **{"name": "model"} | given)
    assert len(with_text.list("models")) == 2
