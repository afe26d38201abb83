"""Measures of two concepts beyond the survey's 21. The docstrings use the symbols of docs/methods.md."""

from __future__ import annotations

from math import e, inf
from typing import TYPE_CHECKING

import numpy as np

from wsdb.arrays import Floats, divide
from wsdb.measures.curves import cosine_curve, logistic_curve
from wsdb.measures.declare import measure
from wsdb.measures.survey import farthest_by_ic, hadj_taieb_terms, normalised

if TYPE_CHECKING:
    from wsdb.taxonomy.index import ConceptValues
    from wsdb.taxonomy.pairs import ConceptPairs

LASTRA = "Lastra-Díaz and García-Serrano 2015a"


@measure(cite="Wu and Palmer 1994", has_path=True)
def wu_palmer(pairs: ConceptPairs) -> Floats:
    """Shared depth against the ways down from it: 2k / (2k + len(a, lcs) + len(b, lcs))."""
    _, starts, ways_down = pairs.lowest_subsumers()
    depth = 2 * pairs.shared_min_depth()
    return np.where(pairs.same(), 1, depth / (depth + np.minimum.reduceat(ways_down, starts)))


@measure(cite="Pekar and Staab 2002", has_path=True)
def pekar_staab(pairs: ConceptPairs) -> Floats:
    """The shared part of the ways to the root: r / (r + len(a, lcs) + len(b, lcs)), with r = len(lcs, root)."""
    subsumers, starts, ways_down = pairs.lowest_subsumers()
    to_root = pairs.others(subsumers, np.full_like(subsumers, pairs.taxonomy.root)).length()
    return np.where(pairs.same(), 1, np.maximum.reduceat(to_root / (to_root + ways_down), starts))


@measure(cite="Hao et al. 2011", has_path=True, bounds=(0, 2))
def hao(pairs: ConceptPairs) -> Floats:
    """Path and depth: (1 − len / (len + k + 1))·k / (len + k/2), and 2 for a concept with itself."""
    length, depth = pairs.length(), pairs.shared_min_depth()
    return np.where(pairs.same(), 2, (1 - length / (length + depth + 1)) * depth / (length + depth / 2))


@measure(cite="Liu et al. 2007", has_path=True)
def liu_1(pairs: ConceptPairs) -> Floats:
    """What is common against what differs: 0.5k / (0.5k + 0.55·len)."""
    common = 0.5 * pairs.shared_min_depth()
    return np.where(pairs.same(), 1, common / (common + 0.55 * pairs.length()))


@measure(cite="Liu et al. 2007", has_path=True)
def liu_2(pairs: ConceptPairs) -> Floats:
    """The same on exponential curves: (exp(k/4) − 1) / (exp(k/4) + exp(len/4) − 2)."""
    common = np.expm1(pairs.shared_min_depth() / 4)
    return np.where(pairs.same(), 1, common / (common + np.expm1(pairs.length() / 4)))


@measure(cite="Li et al. 2003", has_path=True)
def li_4(pairs: ConceptPairs) -> Floats:
    """Decay with the path, growth with the depth: exp(−0.2·len)·tanh(0.6k)."""
    return np.exp(-0.2 * pairs.length()) * np.tanh(0.6 * pairs.shared_min_depth())


@measure(cite="Li et al. 2003", ic="seco", has_path=True)
def li_9(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """li_4 with the shared information: li_4·tanh(0.4m)."""
    return li_4(pairs) * np.tanh(0.4 * pairs.shared(ic))


@measure(cite="Stojanovic et al. 2001")
def stojanovic(pairs: ConceptPairs) -> Floats:
    """The overlap of the ancestors: jac."""
    return pairs.ancestor_overlap()


@measure(cite="Cai et al. 2017", ic="cai", has_path=True)
def cai_1(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Decay with IC distance and path: exp(−jc/2 − 0.1·len / 2D*)."""
    return np.exp(-0.5 * pairs.jc_distance(ic) - 0.1 * pairs.length() / (2 * pairs.taxonomy.deepest_max_depth))


@measure(cite=LASTRA, ic="sanchez_2011", has_path=True, bounds=(-inf, 1), fill=farthest_by_ic)
def weighted_jc(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """The IC-weighted shortest path: 1 − wlen/2."""
    return 1 - pairs.weighted_length(ic) / 2


@measure(cite=LASTRA, ic="seco")
def cos_lin(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Lin's measure on a cosine curve: cs(lin)."""
    return cosine_curve(pairs.lin(ic))


@measure(cite=LASTRA, ic="seco")
def logistic_lin(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """Lin's measure on a logistic curve: lo(lin)."""
    return logistic_curve(pairs.lin(ic))


@measure(cite=LASTRA, ic="sanchez_2011", bounds=(0, e - 1))
def exp_jc(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """The IC distance on an exponential curve: exp(nm(jc)) − 1."""
    return np.expm1(normalised(pairs.jc_distance(ic), ic))


@measure(cite=LASTRA, ic="sanchez_2011")
def logistic_jc(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """The IC distance on a logistic curve: lo(nm(jc))."""
    return logistic_curve(normalised(pairs.jc_distance(ic), ic))


@measure(cite="Hadj Taieb et al. 2014", ic="hadj_taieb_spec", fixed_ic=True)
def hadj_taieb_2(pairs: ConceptPairs, specificity: ConceptValues) -> Floats:
    """hadj_taieb, less for words with many senses: abs(2K / (D(a) + D(b)) − λ) · 2σ(LCS) / (σ(a) + σ(b))."""
    by_depth, by_hyponyms = hadj_taieb_terms(pairs, specificity)
    return np.abs(by_depth - pairs.polysemy()) * by_hyponyms


@measure(cite="Pirró and Euzenat 2010", ic="extended", fixed_ic=True)
def extended_faith(pairs: ConceptPairs, ic: ConceptValues) -> Floats:
    """FaITH with the extended IC, taken at the common ancestor with the fewest descendants and capped at the
    lesser of IC(a) and IC(b), since that IC can fall from parent to child."""
    _, ancestors, starts = pairs.top_ancestors(pairs.index.narrowness)
    cap = np.minimum(ic.values[pairs.left], ic.values[pairs.right])
    shared = np.minimum(np.maximum.reduceat(ic.values[ancestors], starts), cap)
    return np.where(pairs.same(), 1, divide(shared, pairs.total(ic.values) - shared, when_zero=0))
