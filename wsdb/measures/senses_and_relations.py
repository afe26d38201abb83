"""Measures from encoded glosses, and from single lexical relations."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING, Any

from wsdb.arrays import Floats
from wsdb.measures.declare import measure
from wsdb.measures.gloss_and_graph import OVER_POINTERS, OVER_WORDS

if TYPE_CHECKING:
    from wsdb.network.encoded_senses import EncodedPairs
    from wsdb.network.graph import SynsetPairs

DEFAULT_ENCODER = "all-MiniLM-L6-v2"
PROMPTS = {"none": "{}", "meaning": "It means {}.", "mention": 'the word "{}"'}

BY_ENCODER: dict[str, Any] = {"space": "senses", "bounds": (-1, 1), "cite": "Reimers and Gurevych 2019"}
OVER_SENSES = BY_ENCODER | {
    "method_class": "graph or gloss",
    "needs_glosses": True,
    "sources": {"encoder": DEFAULT_ENCODER, "taxonomy": "wordnet"},
}
RELATION: dict[str, Any] = OVER_POINTERS | {"cite": "Miller 1995"}


@measure(**OVER_SENSES, senses=("best", "first", "mean", "weighted", "best_match"))
def encoded_sense(pairs: EncodedPairs) -> Floats:
    """The cosine of an encoder's centred vectors for two synsets, each read as its lemmas and its definition."""
    return pairs.cosines()


@measure(**OVER_SENSES, **OVER_WORDS)
def encoded_senses(words: EncodedPairs) -> Floats:
    """The cosine of the sums of the words' encoded senses."""
    return words.cosines()


@measure(
    **BY_ENCODER,
    method_class="text-based",
    sources={"encoder": DEFAULT_ENCODER},
    senses=("best",),
    options={"prompt": tuple(PROMPTS), "layer": ("last", *map(str, range(13)))},
)
def encoded_word(words: EncodedPairs, prompt: str, layer: str) -> Floats:
    """The cosine of an encoder's vectors for the words, alone or in a prompt, less its mean for WordNet's words."""
    return words.cosines()


@measure(**RELATION)
def synonym(pairs: SynsetPairs) -> Floats:
    """1 for one and the same synset, else 0."""
    return (pairs.left == pairs.right).astype(float)


@measure(**RELATION)
def antonym(pairs: SynsetPairs) -> Floats:
    """1 for synsets that hold antonyms, or are similar to such synsets, as 'tiny' and 'huge' are; else 0."""
    return _relations().are_opposed(pairs)


@measure(**RELATION)
def hypernym(pairs: SynsetPairs) -> Floats:
    """1 if one synset is directly a kind or an instance of the other, else 0."""
    return _relations().are_linked(pairs, "hypernym")


@measure(**RELATION)
def sister(pairs: SynsetPairs) -> Floats:
    """1 for two synsets with a direct hypernym in common, else 0."""
    return _relations().are_sisters(pairs)


@measure(**RELATION)
def meronym(pairs: SynsetPairs) -> Floats:
    """1 if one synset is a part, a member or the substance of the other, else 0."""
    return _relations().are_linked(pairs, "part")


@measure(**RELATION)
def derivation(pairs: SynsetPairs) -> Floats:
    """1 if a word of one synset is derived from, or pertains to, a word of the other, else 0."""
    return _relations().are_linked(pairs, "derivation")


@measure(**RELATION)
def similar_to(pairs: SynsetPairs) -> Floats:
    """1 for synsets that WordNet marks as similar, as 'see also' or as one group of verbs, else 0."""
    return _relations().are_linked(pairs, "similar_to")


@measure(**RELATION)
def entailment(pairs: SynsetPairs) -> Floats:
    """1 if one verb entails or causes the other, else 0."""
    return _relations().are_linked(pairs, "entailment")


def _relations() -> ModuleType:
    # It needs SciPy, which reading these declarations should not wait for.
    from wsdb.network import relations

    return relations
