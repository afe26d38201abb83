"""WordNet with all that gloss and graph measures need of it, each part built when first asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, eye_array

from wsdb.arrays import Floats, Ints
from wsdb.network.gloss_vectors import GlossVectors
from wsdb.network.glosses import Texts, number_words
from wsdb.network.lexical_chains import LexicalChains
from wsdb.network.overlaps import extended_overlaps
from wsdb.network.pagerank import PageRank
from wsdb.network.pointers import HOLONYMS, HYPERNYMS, HYPONYMS, MERONYMS, Pointers
from wsdb.taxonomy.senses import SensePairs

# Whose glosses extend a synset's own.
GLOSS_NEIGHBOURS = (HYPERNYMS, HYPONYMS, MERONYMS, HOLONYMS, ["also see"], ["attribute"], ["similar to"], ["pertainym"])


@dataclass
class Network:
    pointers: Pointers
    glosses: pa.Array
    # Each synset's lemmas as one text.
    lemmas: Callable[[], pa.Array]
    base_form: Callable[[str], str]
    # A word's commonest concept, or -1.
    first_sense: Callable[[str], int]

    @cached_property
    def texts(self) -> list[Texts]:
        """The glosses and the lemmas."""
        return number_words([self.glosses, self.lemmas()], self.base_form)[0]

    @cached_property
    def neighbours(self) -> list[csr_array]:
        """Each synset itself, and then its neighbours of each kind."""
        itself = eye_array(self.pointers.concepts, dtype=bool, format="csr")
        return [itself, *map(self.pointers.matrix, GLOSS_NEIGHBOURS)]

    @cached_property
    def gloss_vectors(self) -> GlossVectors:
        glosses, lemmas = self.texts
        return GlossVectors(glosses.bags, lemmas.bags, sum(self.neighbours[1:], self.neighbours[0]))

    @cached_property
    def chains(self) -> LexicalChains:
        return LexicalChains(self.pointers)

    @cached_property
    def pagerank(self) -> PageRank:
        return PageRank(self.pointers.matrix(self.pointers.names))

    @cached_property
    def pagerank_with_glosses(self) -> PageRank:
        """Each synset is also linked to the commonest sense of each content word in its definition."""
        definitions = pc.replace_substring_regex(self.glosses, '".*', "")
        (texts,), words = number_words([definitions], self.base_form)
        synset, word = texts.bags.nonzero()
        target = np.array(list(map(self.first_sense, words)))[word]
        ends, size = (synset[target >= 0], target[target >= 0]), self.pointers.concepts
        links = csr_array((np.ones(len(ends[0]), dtype=bool), ends), shape=(size, size))
        return PageRank(self.pointers.matrix(self.pointers.names) + links)


@dataclass(frozen=True)
class SynsetPairs:
    network: Network
    left: Ints
    right: Ints
    # The word pairs that these are senses of.
    origin: SensePairs

    def shared_gloss_words(self) -> Floats:
        bags = self.network.texts[0].bags
        return bags[self.left].multiply(bags[self.right]).sum(axis=1).astype(float)

    def extended_overlaps(self) -> Floats:
        return extended_overlaps(self.network.texts[0], self.network.neighbours, self.left, self.right)


@dataclass(frozen=True)
class SynsetSetPairs:
    network: Network
    # A row of weighted synsets for each word.
    sets: csr_array
    left: Ints
    right: Ints
