"""Scoring by an encoder's vectors for the words' senses."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wsdb.arrays import Ints
from wsdb.network.encoded_senses import EncodedPairs, EncodedSenses, summed
from wsdb.readers.lexicon import Lexicon
from wsdb.scoring.batch import WordPairs
from wsdb.scoring.by_taxonomy import TaxonomyScorer
from wsdb.scoring.encoding import Encodings, evenly_spread
from wsdb.scoring.look_up import Portion, WordFinder
from wsdb.scoring.spaces import Space
from wsdb.store import taxonomies
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.models import Model
from wsdb.store.taxonomies import StoredTaxonomy
from wsdb.taxonomy.senses import SensePairs
from wsdb.vectors.cosine import CosineSpace

# The last taxonomy. A scorer is made for each encoder and each batch of new words, and indexing takes a second.
_LAST: dict[StoredTaxonomy, tuple[Lexicon, WordFinder]] = {}


def sense_texts(lexicon: Lexicon, concepts: Sequence[int] | Ints) -> list[str]:
    """As in 'car, auto: a motor vehicle with four wheels'. The examples would take as long again to encode."""
    places = pa.array(concepts, pa.int64())
    definitions = pc.replace_substring_regex(lexicon.synsets["gloss"].take(places).fill_null(""), r'[;:,\s]*".*', "")
    return pc.binary_join_element_wise(lexicon.lemma_texts().take(places), definitions, ": ").to_pylist()


class SenseSpace(Space):
    def __init__(self, lexicon: Lexicon, senses: EncodedSenses) -> None:
        super().__init__(lexicon, {}, range(len(lexicon.synsets)))
        self._senses, self._cosines = senses, CosineSpace(senses.vectors)

    def pairs(self, origin: SensePairs, path: str) -> EncodedPairs:
        left, right = (np.searchsorted(self._senses.concepts, side) for side in (origin.left, origin.right))
        return EncodedPairs(self._cosines, left, right)

    def sets(self, members: csr_array, left: Ints, right: Ints) -> EncodedPairs:
        return summed(self._senses, members, left, right)


class SenseScorer(TaxonomyScorer):
    """Holds the vectors of the senses of `words`, and no others."""

    def __init__(self, db: Database, taxonomy: StoredTaxonomy, encoder: Model, words: Sequence[str]) -> None:
        lexicon, finder = _loaded(db, taxonomy)
        super().__init__(lexicon, {})
        self.finder, self._encodings = finder, Encodings(encoder)
        matches = (match for pos in self.finder.parts for match in self.finder.matches(words, pos))
        concepts = np.unique(np.array([concept for match in matches for concept, _ in match.senses], np.int64))
        reference = sense_texts(lexicon, evenly_spread(len(lexicon.synsets)))
        vectors = self._encodings.centred(db, sense_texts(lexicon, concepts), reference)
        # A sense with no vector adds nothing to its word's sum, and has no cosine of its own.
        self._space = SenseSpace(lexicon, EncodedSenses(concepts, np.nan_to_num(vectors, copy=False)))

    def portions(self, pairs: WordPairs, method: Method) -> tuple[list[tuple[Space, Portion]], Ints]:
        first_only = method.settings["senses"] == "first"
        portion, reasons = self.finder.in_whole(pairs, method.settings["pos"], first_only, as_nltk=False)
        return [(self._space, portion)] if len(portion.rows) else [], reasons

    def save_details(self, db: Database, methods: Sequence[Method]) -> None:
        self._encodings.save(db)


def _loaded(db: Database, taxonomy: StoredTaxonomy) -> tuple[Lexicon, WordFinder]:
    if not (found := _LAST.get(taxonomy)):
        lexicon = taxonomies.load(db, taxonomy)
        _LAST.clear()
        found = _LAST[taxonomy] = lexicon, WordFinder(lexicon)
    return found
