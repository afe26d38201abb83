"""Cutting a model down to what some words need, so that they get the same scores as from all of it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Bools
from wsdb.errors import WsdbError
from wsdb.readers.model_parts import ModelContent, Part, SenseBatch, SparseBatch, SubwordBatch
from wsdb.store.model_contents import folded


def needed_parts(content: ModelContent, words: Sequence[str], source: str) -> Iterator[Part]:
    # Every spelling that a look-up could match is kept, so that it chooses among the same ones.
    spellings = folded(pa.array(words, pa.string()))
    buckets = content.subwords.of([word.encode() for word in words])[1] if content.subwords else np.empty(0)
    senses: list[pa.Array] = []
    has_words = False
    for part in content.parts:
        if isinstance(part, SubwordBatch):
            keep = np.isin(part.buckets, buckets)
        elif isinstance(part, SparseBatch) and content.format == "nasari":
            keep = np.asarray(pc.is_in(part.words, pa.chunked_array(senses, pa.string())))
        else:
            keep = np.asarray(pc.is_in(folded(part.words), spellings))
        kept = type(part)(*(_rows(column, keep) for column in vars(part).values()))
        if isinstance(kept, SenseBatch):
            senses.append(kept.senses)
        has_words |= len(kept) > 0
        yield kept
    if not has_words:
        raise WsdbError(f"{source} has none of the words of the loaded datasets. Leave out --needed.")


def _rows(column: pa.Array, keep: Bools) -> pa.Array:
    return column[keep] if isinstance(column, np.ndarray) else column.filter(keep)
