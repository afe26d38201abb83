"""NLTK's six measures with all their quirks, over noun-noun and verb-verb pairs of the senses that NLTK finds.

dist is the fewest edges through a common ancestor, which for verbs may be a simulated root.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from wsdb.arrays import Floats, divide
from wsdb.measures.declare import measure

if TYPE_CHECKING:
    from wsdb.network.nltk_pairs import NltkPairs
    from wsdb.taxonomy.index import ConceptValues

# What NLTK writes for infinity.
HUGE = 1e300
# Under the rules of 2015, which Lofi's table needs, all parts of speech are paired with each other.
WITH_RULES: dict[str, Any] = {
    "space": "nltk",
    "options": {"rules": ("current", "2015")},
    "symmetric_under": {"rules": "current"},
}
WITH_COUNTS: dict[str, Any] = {"space": "nltk", "ic": "brown"}


def where_defined(pairs: NltkPairs, values: Floats, rules: str) -> Floats:
    return pairs.if_nouns_or_verbs(values) if rules == "current" else np.where(values > 0, values, np.nan)


@measure(cite="Rada et al. 1989", **WITH_RULES)
def nltk_path(pairs: NltkPairs, rules: str) -> Floats:
    """NLTK's path_similarity: 1 / (1 + dist)."""
    return where_defined(pairs, 1 / (1 + pairs.distance(rules)), rules)


@measure(cite="Leacock and Chodorow 1998", space="nltk", bounds=(-inf, inf))
def nltk_lch(pairs: NltkPairs) -> Floats:
    """NLTK's lch_similarity: −ln((dist + 1) / 2D*), D* being 19 for the nouns of WordNet 3.0 and 13 for its verbs."""
    depth = pairs.graph.depth_of_pos[pairs.graph.pos[pairs.left]]
    return pairs.if_nouns_or_verbs(-np.log((pairs.distance("current") + 1) / (2 * depth)))


@measure(cite="Wu and Palmer 1994", symmetric=False, **WITH_RULES)
def nltk_wup(pairs: NltkPairs, rules: str) -> Floats:
    """NLTK's wup_similarity: 2(D(L) + 1) / (dist(a, L) + dist(b, L) + 2(D(L) + 1)). L is the common ancestor of
    greatest d; of several, a itself, else the first by name."""
    depth, ways = pairs.subsumer(rules)
    return where_defined(pairs, 2 * depth / (ways + 2 * depth), rules)


@measure(cite="Resnik 1995", bounds=(0, inf), **WITH_COUNTS)
def nltk_res(pairs: NltkPairs, ic: ConceptValues) -> Floats:
    """NLTK's res_similarity: m, in natural logarithms. A concept that the corpus lacks has an IC of 1e300."""
    return pairs.if_nouns_or_verbs(pairs.shared(ic))


@measure(cite="Jiang and Conrath 1997", bounds=(0, inf), **WITH_COUNTS)
def nltk_jcn(pairs: NltkPairs, ic: ConceptValues) -> Floats:
    """NLTK's jcn_similarity: 1/jc; 1e300 where jc is 0, and 0 where either IC is."""
    has_none = (ic.values[pairs.left] == 0) | (ic.values[pairs.right] == 0)
    inverse = divide(np.ones(len(has_none)), pairs.jc_distance(ic), when_zero=HUGE)
    return pairs.if_nouns_or_verbs(np.where(pairs.same(), HUGE, np.where(has_none, 0, inverse)))


@measure(cite="Lin 1998", **WITH_COUNTS)
def nltk_lin(pairs: NltkPairs, ic: ConceptValues) -> Floats:
    """NLTK's lin_similarity: 2m / (IC(a) + IC(b))."""
    return pairs.if_nouns_or_verbs(2 * pairs.shared(ic) / pairs.total(ic.values))
