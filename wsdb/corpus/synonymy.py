"""SemSim (Bollegala et al. 2007): a classifier of synonyms, from the patterns that join two words.

Every possible pair belongs to one of a few folds, by a hash of its words. A pair is scored by the classifier whose
patterns and weights were learnt from the other folds, so no pair is ever scored by one that has seen it.
"""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wsdb.arrays import Bools, Floats, Ints
from wsdb.corpus.text import BREAK, Text, blocks
from wsdb.corpus.weights import chi_square
from wsdb.corpus.windows import hash_on
from wsdb.progress import log

FOLDS, PATTERNS, LONGEST_PATTERN = 5, 200, 5
FEWEST_EXAMPLES, MOST_EXAMPLES = 10, 5_000
# The tries at finding, for each pair of synonyms, two other words that meet.
TRIES = 40
GAP = -2


class Occurrences(NamedTuple):
    """For each time that a pattern joins a pair, the pair's place and the pattern's hash."""

    pairs: Ints
    patterns: NDArray[np.uint64]


class SynonymClassifier:
    """Pairs are two rows of word numbers. `meet` says which share a context; it learns and scores only those."""

    def __init__(
        self, text: Text, synonyms: Ints, meet: Callable[[Ints], Bools], measures: Callable[[Ints], Floats]
    ) -> None:
        self._text, self._meet, self._measures = text, meet, measures
        self.examples, labels = _examples(synonyms, meet)
        folds = folds_of(self.examples)
        self._by_fold: list[tuple[NDArray[np.uint64], Any]] = []
        fewest = min(np.bincount(labels[folds != fold], minlength=2).min() for fold in range(FOLDS))
        if fewest < FEWEST_EXAMPLES:
            log.warning("semsim scores nothing: too few English synonyms share a context for it to learn from.")
            return
        found, others = find_patterns(text, self.examples), measures(self.examples)
        for fold in range(FOLDS):
            patterns = _telling_patterns(found, labels, folds != fold)
            features = _features(found, patterns, others)
            self._by_fold.append((patterns, _new_classifier().fit(features[folds != fold], labels[folds != fold])))

    def probabilities(self, pairs: Ints) -> Floats:
        values, rows = np.full(pairs.shape[1], np.nan), np.flatnonzero(self._meet(pairs))
        if not self._by_fold or not len(rows):
            return values
        keys, places = np.unique(_keys(pairs[:, rows]), return_inverse=True)
        distinct, scores = _pairs(keys), np.empty(len(keys))
        found, others, folds = find_patterns(self._text, distinct), self._measures(distinct), folds_of(distinct)
        for fold in np.unique(folds):
            patterns, classifier = self._by_fold[fold]
            scores[folds == fold] = classifier.predict_proba(_features(found, patterns, others)[folds == fold])[:, 1]
        values[rows] = scores[places]
        return values


def folds_of(pairs: Ints) -> Ints:
    mixed = hash_on(_keys(pairs).astype(np.uint64), np.zeros(1, np.int64))
    return (mixed >> np.uint64(32)).astype(np.int64) % FOLDS


def find_patterns(text: Text, pairs: Ints) -> Occurrences:
    """Runs of 2 to 5 words with each word of a pair once, both blanked. The pairs are distinct and unordered."""
    keys, is_wanted = _keys(pairs), np.zeros(len(text.words) + 1, bool)
    order, is_wanted[pairs] = np.argsort(keys), True
    stream, found = np.pad(text.stream(), LONGEST_PATTERN, constant_values=BREAK), []
    for block, distance in product(blocks(len(stream) - LONGEST_PATTERN), range(1, LONGEST_PATTERN)):
        first = block.start + np.flatnonzero(is_wanted[stream[block]])
        first = first[is_wanted[stream[first + distance]]]
        met = _keys(np.stack([stream[first], stream[first + distance]]))
        pair = order[np.searchsorted(keys, met, sorter=order).clip(max=len(keys) - 1)]
        first, pair = first[keys[pair] == met], pair[keys[pair] == met]
        spare = LONGEST_PATTERN - distance - 1
        for before, after in (each for each in product(range(spare + 1), repeat=2) if sum(each) <= spare):
            words = stream[first + np.arange(-before, distance + after + 1)[:, None]]
            words[[before, before + distance]] = GAP
            is_clean = ((words != BREAK) & (words != pairs[0, pair]) & (words != pairs[1, pair])).all(axis=0)
            pattern = np.ones(is_clean.sum(), np.uint64)
            for column in words[:, is_clean]:
                pattern = hash_on(pattern, column)
            found.append((pair[is_clean], pattern))
    return Occurrences(*map(np.concatenate, zip(*found, strict=True)))


def _examples(synonyms: Ints, meet: Callable[[Ints], Bools]) -> tuple[Ints, Ints]:
    """Synonyms, labelled 1, and as many other pairs of the same words, so that frequency alone tells nothing."""
    random, known = np.random.default_rng(0), np.unique(_keys(synonyms[:, synonyms[0] != synonyms[1]]))
    alike = random.permutation(known[meet(_pairs(known))])[:MOST_EXAMPLES]
    tried = random.choice(_pairs(alike).ravel(), (2, TRIES * len(alike)))
    unlike = np.setdiff1d(_keys(tried[:, tried[0] != tried[1]]), known)
    unlike = random.permutation(unlike[meet(_pairs(unlike))])[: len(alike)]
    return _pairs(np.append(alike, unlike)), np.repeat([1, 0], [len(alike), len(unlike)])


def _telling_patterns(found: Occurrences, labels: Ints, is_used: Bools) -> NDArray[np.uint64]:
    """Those with the largest χ² between synonyms and other pairs, in the order of their hashes."""
    used = is_used[found.pairs]
    patterns, columns = np.unique(found.patterns[used], return_inverse=True)
    counts = csr_array((np.ones(len(columns)), (labels[found.pairs[used]], columns)), shape=(2, len(patterns)))
    return np.sort(patterns[np.argsort(-chi_square(counts).sum(axis=0), kind="stable")[:PATTERNS]])


def _features(found: Occurrences, patterns: NDArray[np.uint64], others: Floats) -> Floats:
    kept, counts = np.isin(found.patterns, patterns), np.zeros((len(others), len(patterns)))
    np.add.at(counts, (found.pairs[kept], np.searchsorted(patterns, found.patterns[kept])), 1)
    return np.hstack([counts / counts.sum(axis=1, keepdims=True).clip(min=1), others])


def _new_classifier() -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(solver="newton-cholesky")


def _keys(pairs: Ints) -> Ints:
    """One number for each pair, whichever word comes first."""
    return pairs.min(axis=0).astype(np.int64) << 32 | pairs.max(axis=0)


def _pairs(keys: Ints) -> Ints:
    return np.stack([keys >> 32, keys & 0xFFFFFFFF])
