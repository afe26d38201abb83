"""A tokenised corpus as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wsdb.arrays import Ints, ragged_range

# Stands between sentences in a stream of tokens.
BREAK = -1
# NumPy copies indices to 64 bits, so work on all tokens goes by blocks.
BLOCK_TOKENS = 4_000_000


@dataclass(frozen=True)
class Text:
    """Words are numbered by falling frequency, so those that reach a count are the first so many."""

    words: list[str]
    counts: Ints
    tokens: NDArray[np.int32]
    # Where each sentence starts in `tokens`, and lastly where they end.
    sentence_starts: Ints
    # Of each sentence.
    documents: Ints

    @classmethod
    def of(cls, words: list[str], tokens: NDArray[np.int32], sentence_starts: Ints, documents: Ints) -> "Text":
        """From tokens that are places in `words`, which may repeat. They are renumbered where they are."""
        distinct = {word: number for number, word in enumerate(dict.fromkeys(words))}
        merged = np.array([distinct[word] for word in words])
        counts = np.zeros(len(distinct), np.int64)
        np.add.at(counts, merged, count_numbers(tokens, len(words)))
        order = np.argsort(-counts, kind="stable")
        numbers = np.argsort(order).astype(np.int32)[merged]
        for block in blocks(len(tokens)):
            tokens[block] = numbers[tokens[block]]
        names = list(distinct)
        return cls([names[place] for place in order.tolist()], counts[order], tokens, sentence_starts, documents)

    def frequent(self, min_count: int) -> int:
        """The number of words with at least that many tokens."""
        return int(np.count_nonzero(self.counts >= min_count))

    def stream(self, words: int | None = None) -> NDArray[np.int32]:
        """The tokens with a BREAK around every sentence. With `words`, all rarer ones are left out."""
        stream = np.insert(self.tokens, self.sentence_starts, BREAK)
        return stream if words is None else stream[stream < words]


def blocks(size: int, block_size: int = BLOCK_TOKENS) -> Iterator[slice]:
    return (slice(start, min(start + block_size, size)) for start in range(0, size, block_size))


def count_numbers(numbers: Ints, size: int) -> Ints:
    counts = np.zeros(size, np.int64)
    for block in blocks(len(numbers)):
        counts += np.bincount(numbers[block], minlength=size)
    return counts


def cut_long(starts: Ints, longest: int) -> Ints:
    """The starts and the end of stretches of tokens, with further cuts so that none is longer than that."""
    stretch, piece = ragged_range(-(-np.diff(starts) // longest))
    return np.append(starts[stretch] + piece * longest, starts[-1])


def narrowed(starts: Ints) -> Ints:
    """A copy in 32 bits if they fit. SciPy widens all of a sparse matrix's columns to match its row starts."""
    return starts.astype(np.int32 if starts[-1] < 2**31 else np.int64)
