"""Pointers between synsets, by kind."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsdb.arrays import Ints

HYPERNYMS = ("hypernym", "instance hypernym")
HYPONYMS = ("hyponym", "instance hyponym")
MERONYMS = ("member meronym", "substance meronym", "part meronym")
HOLONYMS = ("member holonym", "substance holonym", "part holonym")


@dataclass(frozen=True)
class Pointers:
    concepts: int
    source: Ints
    target: Ints
    # Each pointer's place in `names`.
    relation: Ints
    names: list[str]

    def matrix(self, relations: Collection[str]) -> csr_array:
        """True from source to target, for the pointers of these kinds."""
        kept = np.isin(self.relation, [place for place, name in enumerate(self.names) if name in relations])
        ends = (self.source[kept].astype(np.int32), self.target[kept].astype(np.int32))
        return csr_array((np.ones(len(ends[0]), dtype=bool), ends), shape=(self.concepts, self.concepts))
