"""What measures work on: one part of speech's hierarchy, the whole network, or NLTK's view of it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints
from wsdb.measures import IC_MODELS, split_ic
from wsdb.measures.as_nltk import HUGE
from wsdb.network.graph import Network, SynsetPairs, SynsetSetPairs
from wsdb.network.nltk_pairs import NltkGraph, NltkPairs
from wsdb.network.pointers import HYPERNYMS, HYPONYMS, Pointers
from wsdb.readers.counts import Counts
from wsdb.readers.lexicon import Lexicon
from wsdb.scoring.batch import TAGS
from wsdb.scoring.look_up import WordFinder
from wsdb.store.methods import Method
from wsdb.taxonomy.graph import Taxonomy, part_of_speech_taxonomy
from wsdb.taxonomy.index import ConceptValues, TaxonomyIndex
from wsdb.taxonomy.pairs import ConceptPairs
from wsdb.taxonomy.senses import SensePairs
from wsdb.taxonomy.sets import SetPairs


class Space:
    """Its concepts are numbered from the first of `concepts`. All that it holds is built on first use."""

    def __init__(self, lexicon: Lexicon, counts: Mapping[str, Counts], concepts: range) -> None:
        self.lexicon, self.counts, self.concepts = lexicon, counts, concepts
        self._information: dict[str, ConceptValues] = {}

    def pairs(self, origin: SensePairs, path: str) -> Any:
        """What a measure of two concepts takes."""
        raise NotImplementedError

    def sets(self, members: csr_array, left: Ints, right: Ints) -> Any:
        """What a measure of two sets takes."""
        raise NotImplementedError

    def can_score(self, method: Method) -> bool:
        return True

    def information_for(self, method: Method) -> ConceptValues | None:
        if (name := method.settings.get("ic")) and name not in self._information:
            self._information[name] = self._compute_information(name)
        return self._information.get(name or "")

    def _compute_information(self, name: str) -> ConceptValues:
        raise NotImplementedError


class Hierarchy(Space):
    def __init__(self, lexicon: Lexicon, counts: Mapping[str, Counts], pos: str) -> None:
        super().__init__(lexicon, counts, lexicon.concept_ranges[pos])
        self.pos = pos

    @cached_property
    def index(self) -> TaxonomyIndex:
        edges = self.lexicon.hypernym_edges(self.concepts)
        return TaxonomyIndex(part_of_speech_taxonomy(self.pos, len(self.concepts), *edges))

    def pairs(self, origin: SensePairs, path: str) -> ConceptPairs:
        return ConceptPairs(self.index, origin.left, origin.right, origin, is_ancspl=path == "ancspl")

    def sets(self, members: csr_array, left: Ints, right: Ints) -> SetPairs:
        members.resize(members.shape[0], self.index.taxonomy.size)
        return SetPairs(self.index.taxonomy, members, left, right)

    def can_score(self, method: Method) -> bool:
        """Counts may be for the nouns alone."""
        _, name = split_ic(method.settings.get("ic", "seco"))
        return not name or self.pos in self.counts[name].totals

    def _compute_information(self, name: str) -> ConceptValues:
        (model, counts), taxonomy = split_ic(name), self.index.taxonomy
        own = slice(self.concepts.start, self.concepts.stop)
        outside: list[Any] = []
        if counts:
            outside = [
                np.append(self.counts[counts].values[own], self.counts[counts].totals[self.pos])[: taxonomy.size]
            ]
        elif IC_MODELS[model].needs == "relations":
            pointers = _pointers(self.lexicon)
            kinds = [kind for kind in pointers.names if kind not in (*HYPERNYMS, *HYPONYMS)]
            outside = [[pointers.matrix([kind])[own, own] for kind in sorted(kinds)]]
        return ConceptValues(taxonomy, *IC_MODELS[model](taxonomy, *outside))


class NetworkSpace(Space):
    def __init__(self, lexicon: Lexicon, finder: WordFinder) -> None:
        super().__init__(lexicon, {}, range(len(lexicon.synsets)))
        glosses = lexicon.synsets["gloss"].combine_chunks()
        self.network = Network(_pointers(lexicon), glosses, lexicon.lemma_texts, finder.base_form, finder.first_sense)

    def pairs(self, origin: SensePairs, path: str) -> SynsetPairs:
        return SynsetPairs(self.network, origin.left, origin.right, origin)

    def sets(self, members: csr_array, left: Ints, right: Ints) -> SynsetSetPairs:
        return SynsetSetPairs(self.network, members, left, right)


class NltkSpace(Space):
    def __init__(self, lexicon: Lexicon, counts: Mapping[str, Counts]) -> None:
        super().__init__(lexicon, counts, range(len(lexicon.synsets)))
        taxonomy = Taxonomy(len(self.concepts), *lexicon.hypernym_edges(self.concepts), virtual_root=True)
        pos = pc.index_in(lexicon.synsets["pos"], pa.array(TAGS)).to_numpy()
        name_rank = pc.rank(lexicon.synsets["name"]).to_numpy().astype(np.int64)
        self.graph = NltkGraph(TaxonomyIndex(taxonomy), pos, name_rank)

    def pairs(self, origin: SensePairs, path: str) -> NltkPairs:
        return NltkPairs(self.graph, origin.left, origin.right)

    def _compute_information(self, name: str) -> ConceptValues:
        counts = self.counts[name]
        totals: Floats = np.array([counts.totals.get(pos, np.nan) for pos in TAGS])[self.graph.pos]
        with np.errstate(all="ignore"):
            values = np.minimum(-np.log(counts.values / totals), HUGE)
        return ConceptValues(self.graph.index.taxonomy, np.append(values, 0))


def _pointers(lexicon: Lexicon) -> Pointers:
    kinds = lexicon.pointers["relation"].combine_chunks().dictionary_encode()
    source, target = (lexicon.pointers[end].to_numpy() for end in ("source_no", "target_no"))
    return Pointers(len(lexicon.synsets), source, target, kinds.indices.to_numpy(), kinds.dictionary.to_pylist())
