"""A corpus with all that its measures need of it, each part built when first asked for."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from wsdb.arrays import Floats, Ints
from wsdb.corpus.contexts import Contexts, Hits, distinct_words, pair_dots
from wsdb.corpus.snippets import snippet_vectors
from wsdb.corpus.synonymy import SynonymClassifier
from wsdb.corpus.text import Text


@dataclass
class CorpusIndex:
    text: Text
    # Gives known synonyms, as two rows of word numbers.
    synonyms: Callable[[], Ints]
    classifiers: dict[str, SynonymClassifier] = field(default_factory=dict)
    _contexts: dict[str, Contexts] = field(default_factory=dict)

    def contexts(self, kind: str) -> Contexts:
        # Each kind takes twice the memory of the text, so only the latest is kept.
        if kind not in self._contexts:
            self._contexts.clear()
            self._contexts[kind] = Contexts(self.text, kind)
        return self._contexts[kind]


@dataclass(frozen=True)
class CountedPairs:
    """Pairs of word numbers. A `context` is a sentence, a document or a span."""

    index: CorpusIndex
    left: Ints
    right: Ints
    _hits: dict[str, Hits] = field(default_factory=dict)

    def hits(self, context: str) -> Hits:
        if context not in self._hits:
            self._hits[context] = self.index.contexts(context).hits(self.left, self.right)
        return self._hits[context]

    def snippet_cosines(self, context: str) -> Floats:
        words, places = distinct_words(self.left, self.right)
        vectors = snippet_vectors(self.index.contexts(context), words)
        has_terms = (np.diff(vectors.indptr)[places] > 0).all(axis=0)
        return np.where(has_terms, pair_dots(vectors, *places), np.nan)

    def synonymy(self, measures: Callable[["CountedPairs"], Floats], context: str) -> Floats:
        """`measures` gives the features besides the patterns, a column each."""
        index = self.index
        if context not in index.classifiers:
            index.classifiers[context] = SynonymClassifier(
                index.text,
                index.synonyms(),
                meet=lambda pairs: CountedPairs(index, pairs[0], pairs[1]).hits(context).both > 0,
                measures=lambda pairs: measures(CountedPairs(index, pairs[0], pairs[1])),
            )
        return index.classifiers[context].probabilities(np.stack([self.left, self.right]))
