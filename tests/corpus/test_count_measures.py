from collections import Counter
from itertools import combinations
from math import log, log2
from pathlib import Path

import numpy as np
import pytest
from support import rows, run

from wsdb.corpus import snippets, synonymy
from wsdb.corpus.index import CorpusIndex, CountedPairs
from wsdb.measures import MEASURES

PAIRS = [("cat", "dog"), ("dog", "truck"), ("the", "soup"), ("cat", "cat")]


def test_the_formulas_on_round_numbers(warehouse):
    lines = ["cup mug"] * 20 + ["cup cup"] * 80 + ["mug"] * 30 + ["owl"] * 870
    Path("corpus.txt").write_text("\n".join(lines))
    warehouse.ingest_corpus("corpus.txt")
    names = ["pmi", "jaccard", "dice", "simpson"]
    assert list(warehouse.similarity("Cup", "mug", names).scores.values()) == pytest.approx([2, 2 / 13, 4 / 15, 0.4])
    assert list(warehouse.similarity("cup", "owl", names).scores.values()) == [0] * 4
    assert warehouse.score_pairs([("cup", "hen")], "pmi")["reason"].to_pylist() == ["word2 is unknown"]


@pytest.mark.parametrize("context", ["sentence", "document", "span"])
def test_pmi_equals_a_count_by_hand(with_text, documents, sentences, scores, context):
    contexts = {
        "sentence": sentences,
        "document": [[word for sentence in document for word in sentence] for document in documents],
        "span": [sentence[start : start + 10] for sentence in sentences for start in range(0, len(sentence), 10)],
    }[context]

    def pmi(pair, cutoff):
        both, left, right = (sum(set(words) <= set(each) for each in contexts) for words in (pair, pair[:1], pair[1:]))
        return log2(len(contexts) * both / (left * right)) if both > cutoff else 0

    for cutoff in (0, 5):
        found = scores(with_text, f"pmi:context={context},cutoff={cutoff}", PAIRS)
        assert found == pytest.approx([pmi(pair, cutoff) for pair in PAIRS])


def test_the_snippet_kernel_equals_its_definition(with_text, sentences, scores, monkeypatch):
    monkeypatch.setattr(snippets, "SNIPPETS", 15)
    monkeypatch.setattr(snippets, "TERMS", 4)
    words = [word for word, _ in Counter(word for sentence in sentences for word in sentence).most_common()]
    counts = np.array([[sentence.count(word) for word in words] for sentence in sentences])
    weights = counts * [log(len(counts) / hits) for hits in (counts > 0).sum(axis=0)]
    for row in weights:
        row[np.argsort(-row, kind="stable")[4:]] = 0

    def vector(word):
        own, lengths = counts[:, words.index(word)], counts.sum(axis=1)
        bm25 = own * 2.2 / (own + 1.2 * (0.25 + 0.75 * lengths / lengths.mean()))
        total = sum(row / np.linalg.norm(row) for row in weights[np.argsort(-bm25.round(12), kind="stable")[:15]])
        return total / np.linalg.norm(total)

    assert scores(with_text, "snippet_kernel", PAIRS) == pytest.approx([vector(a) @ vector(b) for a, b in PAIRS])


def test_a_stemmed_corpus_stems_what_is_looked_up(with_text, scores):
    Path("stems.txt").write_text("dogs running\ndog runs\ncats sleeping\ncat runs\n")
    with_text.ingest_corpus("stems.txt", stem=True)
    assert rows(with_text, "select count, forms from corpus_words where corpus = 'stems' and word = 'run'") == [
        {"count": 3, "forms": ["runs", "running"]}
    ]
    assert scores(with_text, "jaccard:corpus=stems", [("Dogs", "run"), ("sleeps", "cat")]) == pytest.approx(
        [2 / 3, 0.5]
    )
    with_text.train("ppmi", corpus="stems", name="model", min_count=1)
    found = scores(with_text, "model", [("dogs", "cats"), ("dog", "cat"), ("running", "run")])
    assert found[0] == found[1] > 0 and found[2] == 1
    assert sorted(with_text.neighbours("dogs", "model")["word"].to_pylist()) == ["cats", "runs", "sleeping"]


def test_patterns_have_each_word_once_and_stay_in_the_sentence(as_text):
    text = as_text([["a", "x", "or", "y", "b"], ["y", "or", "x"], ["x", "x", "y"], ["x"], ["y"]])
    found = synonymy.find_patterns(text, np.array([[text.words.index("x")], [text.words.index("y")]]))
    # 'X or Y' twice; once each with a before, b after and both; and 'X Y'.
    assert sorted(Counter(found.patterns.tolist()).values()) == [1, 1, 1, 1, 2]


def test_semsim_learns_patterns_but_never_from_the_pair_it_scores(as_text, monkeypatch):
    words = [f"w{number}" for number in range(24)]
    pairs = list(combinations(words, 2))
    is_alike = np.arange(len(pairs)) % 3 == 0
    text = as_text([[a, "aka" if alike else "with", b] for (a, b), alike in zip(pairs, is_alike, strict=True)])
    numbers = np.array([[text.words.index(word) for word in pair] for pair in pairs]).T

    # A last feature names the pair, so that the classifiers can say what they were shown.
    class Witness(type(synonymy._new_classifier())):
        def fit(self, features, labels):
            self.seen = set(features[:, -1])
            return super().fit(features[:, :-1], labels)

        def predict_proba(self, features):
            assert self.seen and not self.seen & set(features[:, -1])
            return super().predict_proba(features[:, :-1])

    index = CorpusIndex(text, lambda: numbers[:, is_alike])
    assert np.isfinite(MEASURES["semsim"](CountedPairs(index, *numbers), None)).all()
    monkeypatch.setattr(synonymy, "_new_classifier", Witness)
    index.classifiers.clear()

    def names(some):
        return (np.minimum(some.left, some.right) * 100 + np.maximum(some.left, some.right))[:, None]

    found = CountedPairs(index, *numbers[::-1]).synonymy(names, "sentence")
    assert found[is_alike].min() > 0.5 > found[~is_alike].max()


def test_the_group_is_stored_and_semsim_says_why_it_has_no_scores(with_text):
    outcome = run("score", "counts")
    assert "too few English synonyms" in outcome.err
    found = {row["method"]: row["n_scored"] for row in rows(with_text, "from correlations")}
    assert found == {"pmi": 5, "jaccard": 5, "dice": 5, "simpson": 5, "snippet_kernel": 5, "semsim": 0}
    assert "pmi:corpus=corpus" in run("score", "pmi:corpus=news").err
