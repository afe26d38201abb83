"""IC models that need more than the taxonomy: corpus counts F, which include the descendants', or other pointers."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wsdb.arrays import Floats
from wsdb.measures.declare import Information, ic_model
from wsdb.measures.ic_closed import seco
from wsdb.measures.ic_probability import handed_down

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from wsdb.taxonomy.graph import Taxonomy


@ic_model(cite="Resnik 1995", needs="counts")
def resnik_corpus(t: Taxonomy, counts: Floats) -> Floats:
    """−lg(max(1, F) / F(root))"""
    return -np.log2(np.maximum(counts, 1) / counts[t.root])


@ic_model(cite="Lastra-Díaz and García-Serrano 2015b", needs="counts")
def cond_prob_corpus(t: Taxonomy, counts: Floats) -> Information:
    """−lg P; children share by max(1, F)"""
    return handed_down(t, np.maximum(counts, 1), None, refined=False)


@ic_model(cite="Lastra-Díaz and García-Serrano 2016", needs="counts")
def cond_prob_ref_corpus(t: Taxonomy, counts: Floats) -> Information:
    """−lg of the leaves' summed P; children share by max(1, F)"""
    return handed_down(t, np.maximum(counts, 1), None, refined=True)


@ic_model(cite="Pirró and Euzenat 2010", needs="relations")
def extended(t: Taxonomy, relations: list[csr_array]) -> Floats:
    """0.9·seco + 0.1·Σ, over the other kinds of pointer within the part of speech, of the targets' mean seco"""
    own, related = seco(t), np.zeros(t.size)
    for targets in relations:
        related[: t.real_size] += targets @ own[: t.real_size] / np.maximum(np.diff(targets.indptr), 1)
    return 0.9 * own + 0.1 * related
