"""Intrinsic IC models with a closed form. The docstrings use the symbols of docs/methods.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wsdb.arrays import Floats, Ints
from wsdb.measures.declare import ic_model

if TYPE_CHECKING:
    from wsdb.taxonomy.graph import Taxonomy


def relative_depth(t: Taxonomy) -> Floats:
    return np.log1p(t.min_depth) / np.log1p(t.deepest_min_depth)


def sparseness(t: Taxonomy, weights: Floats) -> Floats:
    """1 for a leaf, falling with the summed weights of the descendants."""
    return 1 - np.log1p(t.sum_below(weights) - weights) / np.log(t.size)


def ancestor_scores(t: Taxonomy, depth: Ints) -> Floats:
    by_edge = depth[t.parent] * (t.hyponyms[t.child] + 1) / (t.hyponyms[t.parent] + 1)
    return t.sum_above(np.bincount(t.child, weights=by_edge, minlength=t.size))


@ic_model(cite="Seco et al. 2004")
def seco(t: Taxonomy) -> Floats:
    """1 − ln(h + 1) / ln N"""
    return 1 - np.log(t.hyponyms + 1) / np.log(t.size)


@ic_model(cite="Zhou et al. 2008b")
def zhou(t: Taxonomy) -> Floats:
    """(seco + δ) / 2"""
    return (seco(t) + relative_depth(t)) / 2


@ic_model(cite="Blanchard et al. 2008")
def blanchard(t: Taxonomy) -> Floats:
    """−lg(max(1, lv) / L)"""
    return -np.log2(np.maximum(t.leaves, 1) / t.leaf_total)


@ic_model(cite="Sánchez et al. 2011")
def sanchez_2011(t: Taxonomy) -> Floats:
    """−lg((lv/s + 1) / (L + 1))"""
    return -np.log2((t.leaves / t.subsumers + 1) / (t.leaf_total + 1))


@ic_model(cite="Sánchez and Batet 2012")
def sanchez_2012(t: Taxonomy) -> Floats:
    """−lg(u / u(root)), where u sums 1/s over the leaves at or below the concept"""
    commonness = t.sum_below(t.is_leaf / t.subsumers)
    return -np.log2(commonness / commonness[t.root])


@ic_model(cite="Harispe 2014")
def harispe(t: Taxonomy) -> Floats:
    """−lg((lv + 1/s) / L), as HESML computes it; its author's form is harispe_sml"""
    return -np.log2((t.leaves + 1 / t.subsumers) / t.leaf_total)


@ic_model(cite="Harispe 2014")
def harispe_sml(t: Taxonomy) -> Floats:
    """−lg(max(1, lv) / s / L), as the Semantic Measures Library documents it"""
    return -np.log2(np.maximum(t.leaves, 1) / t.subsumers / t.leaf_total)


@ic_model(cite="Meng et al. 2012")
def meng(t: Taxonomy) -> Floats:
    """δ·(1 − ln(1 + Σ 1/(d + 1)) / ln N), summed over the descendants"""
    return relative_depth(t) * sparseness(t, 1 / (t.min_depth + 1))


@ic_model(cite="Yuan et al. 2013")
def yuan(t: Taxonomy) -> Floats:
    """δ·(1 − ln(lv + 1) / ln(L + 1)) + ln s / ln N"""
    few_leaves = 1 - np.log1p(t.leaves) / np.log1p(t.leaf_total)
    return relative_depth(t) * few_leaves + np.log(t.subsumers) / np.log(t.size)


@ic_model(cite="Adhikari et al. 2015")
def adhikari(t: Taxonomy) -> Floats:
    """δ·(1 − ln(1 + lv·parents / (L·s)))·(1 − ln(1 + Σ 1/d) / ln N), summed over the descendants"""
    few_leaves = 1 - np.log1p(t.leaves * t.parent_count / t.leaf_total / t.subsumers)
    # The root is nobody's descendant, so its depth of 0 may be replaced.
    return relative_depth(t) * few_leaves * sparseness(t, 1 / np.maximum(t.min_depth, 1))


@ic_model(cite="Cai et al. 2017")
def cai(t: Taxonomy) -> Floats:
    """seco·tanh(0.4·D)"""
    return seco(t) * np.tanh(0.4 * t.max_depth)


@ic_model(cite="Hadj Taieb et al. 2013")
def hadj_taieb(t: Taxonomy) -> Floats:
    """The mean d of the ancestors, times the sum over their edges y → p of d(p)·(h(y) + 1) / (h(p) + 1)"""
    return ancestor_scores(t, t.min_depth) * t.sum_above(t.min_depth) / t.subsumers


@ic_model(cite="Ben Aouicha and Hadj Taieb 2016")
def aouicha_asgic(t: Taxonomy) -> Floats:
    """The sum over the ancestors' edges y → p of D(p)·(h(y) + 1) / (h(p) + 1)"""
    return ancestor_scores(t, t.max_depth)


@ic_model(cite="Hadj Taieb et al. 2014")
def hadj_taieb_spec(t: Taxonomy) -> Floats:
    """σ = 1 − ln v / ln v(root), where v sums, at and below the concept, the share of concepts with each D"""
    mass = t.sum_below(np.bincount(t.max_depth)[t.max_depth] / t.size)
    return 1 - np.log(mass) / np.log(mass[t.root])
