"""Words that fill the two gaps of a pattern such as 'X and Y' (Schwartz et al. 2015). The patterns are English."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from wsdb.corpus.text import BREAK, Text

ALIKE = (
    "X and Y",
    "X or Y",
    "X and the Y",
    "X or the Y",
    "X as well as Y",
    "X rather than Y",
    "X nor Y",
    "X and one Y",
)
OPPOSED = ("from X to Y", "either X or Y")
GAPS = ("X", "Y")


def pattern_counts(text: Text, words: int, patterns: Sequence[str]) -> csr_array:
    """For the first `words` words, how often two fill a pattern, in either order."""
    stream, numbers = text.stream(), {word: number for number, word in enumerate(text.words)}
    # 'cats and the dogs' also fits 'X and Y', which says nothing about 'the'.
    no_fillers = [BREAK, *(numbers.get(word, BREAK) for pattern in ALIKE + OPPOSED for word in pattern.split())]
    found = [np.empty((2, 0), np.int32)]
    for pattern in map(str.split, patterns):
        fixed = [(place, numbers.get(word)) for place, word in enumerate(pattern) if word not in GAPS]
        if any(number is None for _, number in fixed):
            continue
        starts = np.flatnonzero(stream == fixed[0][1]) - fixed[0][0]
        starts = starts[starts + len(pattern) <= len(stream)]
        for place, number in fixed[1:]:
            starts = starts[stream[starts + place] == number]
        pairs = np.stack([stream[starts + pattern.index(gap)] for gap in GAPS])
        found.append(pairs[:, (~np.isin(pairs, no_fillers) & (pairs < words)).all(axis=0)])
    cells = np.hstack(found)
    counts = csr_array((np.ones(cells.shape[1], np.float32), tuple(cells)), shape=(words, words))
    return counts + counts.T
