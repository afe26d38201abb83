"""Hashes of content: the same values give the same hash, however they were stored or batched."""

import hashlib
import json

import numpy as np
import pyarrow as pa


class TextHash:
    """A running hash of strings. Lengths and bytes are hashed apart, so batch boundaries leave no trace."""

    def __init__(self) -> None:
        self._lengths, self._bytes = hashlib.sha256(), hashlib.sha256()

    def update(self, texts: pa.Array) -> None:
        texts = texts.cast(pa.large_string()).fill_null("")
        _, offsets, data = texts.buffers()
        ends = np.frombuffer(offsets, np.int64)[texts.offset : texts.offset + len(texts) + 1]
        self._lengths.update(np.diff(ends).data)
        self._bytes.update(data[ends[0] : ends[-1]])

    def hexdigest(self) -> str:
        return hash_values(self._lengths.hexdigest(), self._bytes.hexdigest())


def hash_values(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def hash_columns(*columns: pa.Array | pa.ChunkedArray) -> str:
    return hash_values(*map(_hash_column, columns))


def _hash_column(column: pa.Array | pa.ChunkedArray) -> str:
    if isinstance(column, pa.ChunkedArray):
        column = column.combine_chunks()
    if pa.types.is_list(column.type):
        return hash_columns(column.value_lengths(), column.flatten())
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        numbers = column.cast(pa.float64()).fill_null(np.nan).to_numpy()
        return hashlib.sha256(numbers.data).hexdigest()
    texts = TextHash()
    if len(column):
        texts.update(column)
    return texts.hexdigest()
