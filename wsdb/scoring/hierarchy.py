"""One part of speech of a stored taxonomy, loaded for scoring."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from wsdb.arrays import Bools, ragged_range
from wsdb.measures import IC_MODELS
from wsdb.store import taxonomies
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.taxonomies import StoredTaxonomy
from wsdb.taxonomy.graph import part_of_speech_taxonomy
from wsdb.taxonomy.index import ConceptValues, TaxonomyIndex
from wsdb.taxonomy.senses import WordSenses
from wsdb.taxonomy.vocabulary import Match, Vocabulary


class Hierarchy:
    """Reads all that it needs at once, so that it outlives the connection. The rest is built on first use."""

    def __init__(self, db: Database, stored: StoredTaxonomy, pos: str, concepts: range) -> None:
        self.pos, self.concepts = pos, concepts
        self._edges = taxonomies.edges(db, stored, concepts)
        senses = taxonomies.senses(db, stored, concepts)
        self._sense_concepts, self._tag_counts = senses["concept"].to_numpy(), senses["tag_count"].to_numpy()
        by_lemma = pc.run_end_encode(senses["lemma"].combine_chunks())
        self._lemma_starts = np.r_[0, by_lemma.run_ends.to_numpy()]
        self._vocabulary = Vocabulary(pos, by_lemma.values.to_pylist(), taxonomies.exceptions(db, stored, pos))
        self._matches: dict[str, Match] = {}
        self._information: dict[str, ConceptValues] = {}

    @cached_property
    def index(self) -> TaxonomyIndex:
        child, parent = (column.to_numpy() for column in self._edges.columns)
        return TaxonomyIndex(part_of_speech_taxonomy(self.pos, len(self.concepts), child, parent))

    def information(self, model: str) -> ConceptValues:
        if model not in self._information:
            self._information[model] = ConceptValues(self.index.taxonomy, *IC_MODELS[model](self.index.taxonomy))
        return self._information[model]

    def information_for(self, method: Method) -> ConceptValues | None:
        return self.information(method.settings["ic"]) if "ic" in method.settings else None

    def match(self, word: str) -> Match:
        if word not in self._matches:
            self._matches[word] = self._vocabulary.look_up(word)
        return self._matches[word]

    def senses(self, words: Sequence[str]) -> tuple[WordSenses, Bools]:
        """The words' senses, and which of the words were found only by a fallback."""
        matches = [self.match(word) for word in words]
        numbers = self._vocabulary.lemma_numbers
        lemmas = np.array([numbers[lemma] for match in matches for lemma in match.lemmas], dtype=int)
        word_of_lemma, _ = ragged_range(np.array([len(match.lemmas) for match in matches]))
        lemma, place = ragged_range(self._lemma_starts[lemmas + 1] - self._lemma_starts[lemmas])
        rows = self._lemma_starts[lemmas][lemma] + place
        counts = np.bincount(word_of_lemma[lemma], minlength=len(words))
        senses = WordSenses(counts, np.cumsum(counts) - counts, self._sense_concepts[rows], self._tag_counts[rows])
        return senses, np.array([match.is_fallback for match in matches])
