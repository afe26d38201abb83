"""Vectors as the rows of a word2vec file."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.vectors.pooling import Vectors


def word2vec_rows(words: pa.Array, vectors: Vectors, as_text: bool) -> Iterator[bytes]:
    """A space ends a word, so white space within one becomes an underscore. Text has the digits that lose nothing."""
    names = pc.replace_substring_regex(words, r"\s", "_").cast(pa.binary()).to_pylist()
    if as_text:
        starts = np.arange(len(vectors) + 1, dtype=np.int32) * vectors.shape[1]
        numbers = pa.ListArray.from_arrays(starts, pa.array(vectors.ravel()).cast(pa.string()))
        rows = pc.binary_join(numbers, " ").cast(pa.binary()).to_pylist()
    else:
        rows = map(np.ndarray.tobytes, vectors)
    return (b"%b %b\n" % row for row in zip(names, rows, strict=True))
