"""Synsets as the vectors that an encoder makes of their lemmas and definitions."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsdb.arrays import Floats, Ints
from wsdb.vectors.cosine import CosineSpace
from wsdb.vectors.pooling import Vectors


@dataclass(frozen=True)
class EncodedSenses:
    """A row of `vectors` for each of `concepts`, which are in ascending order."""

    concepts: Ints
    vectors: Vectors


@dataclass(frozen=True)
class EncodedPairs:
    space: CosineSpace
    left: Ints
    right: Ints

    def cosines(self) -> Floats:
        return self.space.cosines(self.left, self.right)


def summed(senses: EncodedSenses, sets: csr_array, left: Ints, right: Ints) -> EncodedPairs:
    """`sets` has a row of weighted synsets for each word."""
    sums = sets[:, senses.concepts].astype(np.float32) @ senses.vectors
    return EncodedPairs(CosineSpace(sums), left, right)
