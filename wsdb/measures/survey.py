"""The 21 measures of Lastra-Díaz et al. (2019), each with the IC model that the survey gave it.

The docstrings use the symbols of docs/methods.md. Distances are turned into similarities as in the survey.
"""

from __future__ import annotations

from math import e, inf, log
from typing import TYPE_CHECKING

import numpy as np

from wsdb.arrays import Floats, divide
from wsdb.measures.curves import cosine_curve
from wsdb.measures.declare import measure

if TYPE_CHECKING:
    from wsdb.taxonomy.graph import Taxonomy
    from wsdb.taxonomy.index import ConceptValues
    from wsdb.taxonomy.pairs import ConceptPairs


def normalised(distance: Floats, ic: ConceptValues) -> Floats:
    """An IC distance as a similarity: 1 for none, 0 for that between two of the most specific leaves."""
    return 1 - distance / (2 * ic.largest_leaf)


def farthest_by_ic(taxonomy: Taxonomy, ic: ConceptValues) -> float:
    return 1 - ic.largest


@measure(
    cite="Resnik 1995",
    ic="cond_prob_ref_leaves_subsumers_ratio",
    bounds=(0, inf),
    survey="Resnik+CondProbRefLeavesSubsumersRatio",
)
def resnik(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """The shared information: m."""
    return pairs.shared(ic)


@measure(cite="Lin 1998", ic="seco", survey="Lin+Seco")
def lin(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Shared information over all information: 2m / (IC(a) + IC(b))."""
    return pairs.lin(ic)


@measure(
    cite="Jiang and Conrath 1997",
    ic="sanchez_2011",
    bounds=(-inf, 1),
    fill=farthest_by_ic,
    survey="JiangConrath+Sanchez2011",
)
def jiang_conrath(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Less unshared information is more similar: 1 − jc/2."""
    return 1 - pairs.jc_distance(ic) / 2


@measure(
    cite="Pirró and Seco 2008",
    ic="seco",
    bounds=(-inf, inf),
    fill=lambda taxonomy, ic: -2 * ic.largest,
    survey="PirroSeco+Seco",
)
def pirro_seco(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Shared less unshared information: m − jc, and 1 for a concept with itself."""
    return np.where(pairs.same(), 1, pairs.shared(ic) - pairs.jc_distance(ic))


@measure(cite="Cai et al. 2017", ic="cai", survey="CaiStrategy2+Cai")
def cai_2(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Decay with IC distance and depth: exp(−jc/2 − 0.1·ln((1 + D(a) + D(b)) / (1 + 2K)))."""
    depth_ratio = (1 + pairs.total(pairs.taxonomy.max_depth)) / (1 + 2 * pairs.shared_max_depth())
    return np.exp(-0.5 * pairs.jc_distance(ic) - 0.1 * np.log(depth_ratio))


@measure(
    cite="Lastra-Díaz and García-Serrano 2015a",
    ic="sanchez_2011",
    has_path=True,
    survey="CosineNormWeightedJiangConrath+Sanchez2011",
)
def cos_weighted_jc(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """The IC-weighted shortest path on a cosine curve: cs(nm(wlen))."""
    return cosine_curve(normalised(pairs.weighted_length(ic), ic))


def farthest_by_zhou(taxonomy: Taxonomy, ic: ConceptValues) -> float:
    longest = 2 * max(taxonomy.deepest_min_depth, 1)
    return 1 - (log(longest + 3) / log(longest + 1) + ic.largest) / 2


@measure(
    cite="Zhou et al. 2008a", ic="seco", bounds=(-inf, 1), fill=farthest_by_zhou, has_path=True, survey="Zhou+Seco"
)
def zhou(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Path and IC distance in equal parts: 1 − ln(1 + len) / (2·ln(2d* + 1)) − jc/4."""
    path = np.log1p(pairs.length()) / log(2 * pairs.taxonomy.deepest_min_depth + 1)
    return 1 - path / 2 - pairs.jc_distance(ic) / 4


@measure(
    cite="Gao et al. 2015", ic="cond_prob_ref_hyponyms", has_path=True, survey="Gao2015Strategy3+CondProbRefHyponyms"
)
def gao_3(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Edges count for less under a specific ancestor: exp(−0.15·len·(1 + 1/max(1, m))^2.05)."""
    return np.exp(-0.15 * pairs.length() * (1 + 1 / np.maximum(1, pairs.shared(ic))) ** 2.05)


@measure(cite="Meng et al. 2014", ic="seco", has_path=True, survey="Meng2014+Seco")
def meng_2014(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Lin's measure, lowered by the path: lin^(exp(0.08·len) − 1)."""
    # A root with a slightly negative IC would have no real power.
    return np.maximum(pairs.lin(ic), 0) ** np.expm1(0.08 * pairs.length())


@measure(
    cite="Lastra-Díaz and García-Serrano 2015a",
    ic="sanchez_2011",
    survey="CosineNormJiangConrath+Sanchez2011",
)
def cos_jc(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """The IC distance on a cosine curve: cs(nm(jc))."""
    return cosine_curve(normalised(pairs.jc_distance(ic), ic))


@measure(cite="Meng and Gu 2012", ic="seco", bounds=(0, e - 1), survey="Meng2012+Seco")
def meng_2012(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Lin's measure on an exponential curve: exp(lin) − 1."""
    return np.expm1(pairs.lin(ic))


@measure(cite="Pirró and Euzenat 2010", ic="seco", survey="FaITH+Seco")
def faith(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Shared information over the information in either: m / (IC(a) + IC(b) − m)."""
    shared = pairs.shared(ic)
    return np.where(pairs.same(), 1, divide(shared, shared + pairs.jc_distance(ic), when_zero=1))


@measure(cite="Garla and Brandt 2012", ic="sanchez_2011", survey="Garla+Sanchez2011")
def garla(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """The inverse of the IC distance: 1 / (1 + jc)."""
    return 1 / (1 + pairs.jc_distance(ic))


@measure(cite="Li et al. 2003", has_path=True, survey="Li2003Strategy3")
def li_3(pairs: ConceptPairs) -> Floats:
    """Decay with the path: exp(−len/4)."""
    return np.exp(-0.25 * pairs.length())


@measure(
    cite="Al-Mubaid and Nguyen 2009",
    bounds=(-inf, 1),
    fill=lambda taxonomy, ic: 1 - log(1 + 2 * taxonomy.deepest_min_depth**2) / 2,
    has_path=True,
    survey="Mubaid",
)
def al_mubaid(pairs: ConceptPairs) -> Floats:
    """The path, weighted by how general the common ancestor is: 1 − ln(1 + len·(d* − k))/2."""
    return 1 - np.log1p(pairs.length() * (pairs.taxonomy.deepest_min_depth - pairs.shared_min_depth())) / 2


@measure(cite="Pedersen et al. 2007", has_path=True, survey="PedersenPath")
def pedersen_path(pairs: ConceptPairs) -> Floats:
    """The inverse of the path: 1 / (1 + len)."""
    return 1 / (1 + pairs.length())


@measure(cite="Leacock and Chodorow 1998", bounds=(-inf, inf), has_path=True, survey="LeacockChodorow")
def leacock_chodorow(pairs: ConceptPairs) -> Floats:
    """The path against the taxonomy's depth: −ln((1 + len) / 2d*)."""
    return -np.log((1 + pairs.length()) / (2 * pairs.taxonomy.deepest_min_depth))


@measure(
    cite="Rada et al. 1989",
    bounds=(-inf, 1),
    fill=lambda taxonomy, ic: 1 - taxonomy.deepest_max_depth,
    has_path=True,
    survey="Rada",
)
def rada(pairs: ConceptPairs) -> Floats:
    """The path itself: 1 − len/2."""
    return 1 - pairs.length() / 2


@measure(cite="Wu and Palmer 1994", bounds=(0, inf), survey="WuPalmerFast")
def wu_palmer_fast(pairs: ConceptPairs) -> Floats:
    """Wu and Palmer's measure in its form for trees: 2k / (d(a) + d(b)). It can exceed 1, since a concept
    with several parents can be nearer the root than one of them."""
    return np.where(pairs.same(), 1, 2 * pairs.shared_min_depth() / pairs.total(pairs.taxonomy.min_depth))


@measure(cite="Sánchez et al. 2012", survey="Sanchez2012")
def sanchez(pairs: ConceptPairs) -> Floats:
    """The overlap of the ancestors: 1 − lg(2 − jac)."""
    return 1 - np.log2(2 - pairs.ancestor_overlap())


def hadj_taieb_terms(pairs: ConceptPairs, specificity: ConceptValues) -> tuple[Floats, Floats]:
    by_depth = divide(2 * pairs.shared_max_depth(), pairs.total(pairs.taxonomy.max_depth), when_zero=1)
    by_hyponyms = divide(2 * pairs.at_deepest_ancestor(specificity), pairs.total(specificity.values), when_zero=1)
    return by_depth, by_hyponyms


@measure(cite="Hadj Taieb et al. 2014", ic="hadj_taieb_spec", fixed_ic=True, survey="Taieb2014")
def hadj_taieb(pairs: ConceptPairs, specificity: ConceptValues) -> Floats:
    """Shared depth times shared specificity: 2K / (D(a) + D(b)) · 2σ(LCS) / (σ(a) + σ(b))."""
    by_depth, by_hyponyms = hadj_taieb_terms(pairs, specificity)
    return by_depth * by_hyponyms
