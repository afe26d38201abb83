"""The batches in which the content of a model passes from its file to the store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsdb.arrays import Ints
from wsdb.readers.vector_rows import as_float32
from wsdb.vectors.subwords import Subwords


class _Columns:
    """A batch is a dataclass of columns of one length."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))


@dataclass(frozen=True)
class VectorBatch(_Columns):
    """Consecutive words of a file, with one row of `vectors` each."""

    words: pa.Array  # strings, as written; a word may repeat
    vectors: NDArray[np.float32]  # C-contiguous and finite, with no row all zeros

    @classmethod
    def of_usable(cls, words: Sequence[str], matrix: NDArray[np.floating]) -> "VectorBatch":
        """The rows of a matrix that can give a cosine."""
        vectors = as_float32(matrix)
        usable = np.isfinite(vectors).all(axis=1) & vectors.any(axis=1)
        return cls(pa.array(words, pa.string()).filter(usable), vectors[usable])


@dataclass(frozen=True)
class SubwordBatch(_Columns):
    """Rows of fastText's n-gram matrix."""

    buckets: Ints
    vectors: NDArray[np.float32]


@dataclass(frozen=True)
class SparseBatch(_Columns):
    words: pa.Array  # in NASARI, senses
    items: pa.Array  # a text of dimension_weight items for each


@dataclass(frozen=True)
class SenseBatch(_Columns):
    """NASARI's words, a row for each sense."""

    words: pa.Array
    senses: pa.Array


Part = VectorBatch | SubwordBatch | SparseBatch | SenseBatch


@dataclass(frozen=True)
class ModelContent:
    format: str  # dense, fasttext, ppv or nasari
    # A part may be empty, so that whoever waits for the next can stop soon. NASARI's senses come first.
    parts: Iterator[Part]
    subwords: Subwords | None = None
