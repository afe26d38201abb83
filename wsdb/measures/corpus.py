"""Measures that count in a corpus. H(a) is the number of contexts that have a, and N that of all contexts."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from wsdb.arrays import Floats
from wsdb.measures.declare import measure

if TYPE_CHECKING:
    from wsdb.corpus.index import CountedPairs

CONTEXTS = ("sentence", "document", "span")
IN_A_CORPUS: dict[str, Any] = {
    "space": "corpus",
    "method_class": "text-based",
    "sources": {"corpus": "corpus"},
    "senses": ("best",),
    "options": {"context": CONTEXTS},
}
# Words that share no more contexts than the cutoff score 0. Bollegala et al. take 5, for the Web.
BY_HITS = IN_A_CORPUS | {
    "options": {"context": CONTEXTS, "cutoff": ("0", "1", "2", "5")},
    "cite": "Bollegala et al. 2007",
}


@measure(bounds=(-inf, inf), **BY_HITS)
def pmi(pairs: CountedPairs, context: str, cutoff: str) -> Floats:
    """log₂(N·H(ab) / (H(a)·H(b))): how much more often the words share a context than chance would have it."""
    hits = pairs.hits(context)
    return np.where(hits.both > int(cutoff), np.log2(hits.contexts * hits.both / (hits.left * hits.right)), 0)


@measure(**BY_HITS)
def jaccard(pairs: CountedPairs, context: str, cutoff: str) -> Floats:
    """The contexts that have both words, over those that have either."""
    hits = pairs.hits(context)
    return (hits.both > int(cutoff)) * hits.both / (hits.left + hits.right - hits.both)


@measure(**BY_HITS)
def dice(pairs: CountedPairs, context: str, cutoff: str) -> Floats:
    """The contexts that have both words, over the mean of those that have each."""
    hits = pairs.hits(context)
    return (hits.both > int(cutoff)) * 2 * hits.both / (hits.left + hits.right)


@measure(**BY_HITS)
def simpson(pairs: CountedPairs, context: str, cutoff: str) -> Floats:
    """The contexts that have both words, over those that have the rarer one."""
    hits = pairs.hits(context)
    return (hits.both > int(cutoff)) * hits.both / np.minimum(hits.left, hits.right)


@measure(cite="Sahami and Heilman 2006", **IN_A_CORPUS)
def snippet_kernel(pairs: CountedPairs, context: str) -> Floats:
    """The cosine of the mean TF-IDF vectors of the 200 contexts that a search for each word ranks first."""
    return pairs.snippet_cosines(context)


@measure(cite="Bollegala et al. 2007", **IN_A_CORPUS)
def semsim(pairs: CountedPairs, context: str) -> Floats:
    """The probability that words which share a context are synonyms, from the patterns that join them and the four
    count measures. The classifier learns from WordNet's nouns, never from the pair that it scores."""
    return pairs.synonymy(
        lambda some: np.column_stack([each(some, context, "0") for each in (pmi, jaccard, dice, simpson)]), context
    )
