"""Measures over all of WordNet's pointers and glosses. They score any parts of speech, mixed ones too."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from wsdb.arrays import Floats
from wsdb.measures.declare import measure

if TYPE_CHECKING:
    from wsdb.network.graph import SynsetPairs, SynsetSetPairs

OVER_POINTERS: dict[str, Any] = {"space": "network", "method_class": "graph or gloss"}
OVER_GLOSSES = OVER_POINTERS | {"needs_glosses": True}
OVER_WORDS: dict[str, Any] = {"of_sets": True, "senses": ("weighted", "first", "mean", "best")}


@measure(cite="Lesk 1986", bounds=(0, inf), **OVER_GLOSSES)
def lesk(pairs: SynsetPairs) -> Floats:
    """The number of distinct content words that the two glosses share."""
    return pairs.shared_gloss_words()


@measure(cite="Banerjee and Pedersen 2003", bounds=(0, inf), **OVER_GLOSSES)
def extended_lesk(pairs: SynsetPairs) -> Floats:
    """The squared lengths of the runs of words shared by the glosses of the two synsets and of their neighbours."""
    return pairs.extended_overlaps()


@measure(cite="Patwardhan and Pedersen 2006", **OVER_GLOSSES)
def gloss_vector(pairs: SynsetPairs) -> Floats:
    """The cosine of the summed co-occurrence vectors of the words in and around each synset's gloss."""
    return pairs.network.gloss_vectors.cosines(pairs.left, pairs.right)


@measure(cite="Hirst and St-Onge 1998", bounds=(0, 16), symmetric=False, **OVER_POINTERS)
def hirst_st_onge(pairs: SynsetPairs) -> Floats:
    """16 for one synset, one horizontal link, or any one link if one word holds the other; else 8 − length − turns
    of the best allowed path of up to five links; else 0."""
    chains, ends = pairs.network.chains, (pairs.left, pairs.right)
    is_compound = chains.are_linked("UD", *ends) & pairs.origin.one_word_holds_the_other()
    is_strong = (pairs.left == pairs.right) | chains.are_linked("H", *ends) | is_compound
    return np.where(is_strong, 16, np.maximum(8 - chains.costs(*ends), 0))


@measure(cite="Agirre et al. 2009", **OVER_POINTERS, **OVER_WORDS)
def ppr(words: SynsetSetPairs) -> Floats:
    """The cosine of the words' personalised PageRank vectors over all pointers, with damping 0.85."""
    return words.network.pagerank.cosines(words.sets, words.left, words.right)


@measure(cite="Agirre et al. 2009", **OVER_GLOSSES, **OVER_WORDS)
def ppr_gloss(words: SynsetSetPairs) -> Floats:
    """ppr, with each synset also linked to the commonest sense of each content word in its definition."""
    return words.network.pagerank_with_glosses.cosines(words.sets, words.left, words.right)
