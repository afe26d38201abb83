"""The extended gloss overlap of Banerjee and Pedersen (2003)."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from scipy.sparse import csr_array, vstack

from wsdb.arrays import Bools, Floats, Ints, ragged_range
from wsdb.network.glosses import Texts

# Stands after each gloss, and matches nothing.
SEPARATOR = -1


def extended_overlaps(glosses: Texts, neighbours: Sequence[csr_array], left: Ints, right: Ints) -> Floats:
    """Each synset has a text for each matrix of `neighbours`. Sums the overlaps of all pairs of their texts."""
    # Of equally long runs the first is taken, so the lower concept always goes first, which makes it symmetric.
    concepts, places = np.unique(np.r_[np.minimum(left, right), np.maximum(left, right)], return_inverse=True)
    members = vstack([matrix[concepts] for matrix in neighbours], format="csr")
    sizes = np.diff(glosses.starts)[members.indices]
    gloss, place = ragged_range(sizes + 1)
    tokens = np.append(glosses.tokens, SEPARATOR)[
        np.where(place < sizes[gloss], glosses.starts[members.indices][gloss] + place, -1)
    ]
    is_content = (tokens != SEPARATOR) & ~glosses.is_stop[tokens]

    # Where each text's content words stand, sorted by word, so that merging two texts finds all their matches.
    positions = np.flatnonzero(is_content)
    text = ragged_range(np.diff(members.indptr))[0][gloss[positions]]
    by_word = positions[np.argsort(text * len(glosses.is_stop) + tokens[positions], kind="stable")]
    starts = np.searchsorted(text, np.arange(members.shape[0] + 1))
    return _sum_overlaps(tokens, is_content, by_word, tokens[by_word], starts, len(concepts), *np.split(places, 2))


@njit(cache=True, nogil=True)
def _sum_overlaps(
    tokens: Ints, is_content: Bools, by_word: Ints, words: Ints, starts: Ints, concepts: int, left: Ints, right: Ints
) -> Floats:
    totals = np.zeros(len(left))
    # A word is taken if it bears the number of the present pair of texts.
    taken, round_no = np.zeros((2, len(tokens)), dtype=np.int64), 0
    matches = [(0, 0)]
    for pair in range(len(left)):
        for text_a in range(left[pair], len(starts) - 1, concepts):
            for text_b in range(right[pair], len(starts) - 1, concepts):
                matches.clear()
                a, b = starts[text_a], starts[text_b]
                while a < starts[text_a + 1] and b < starts[text_b + 1]:
                    same = b
                    while same < starts[text_b + 1] and words[same] == words[a]:
                        matches.append((by_word[a], by_word[same]))
                        same += 1
                    a, b = (a + 1, b) if words[a] <= words[b] else (a, b + 1)
                if matches:
                    round_no += 1
                    matches.sort()
                    totals[pair] += _take_runs(tokens, is_content, matches, taken, round_no)
    return totals


@njit(cache=True, nogil=True)
def _take_runs(tokens: Ints, is_content: Bools, matches: list[tuple[int, int]], taken: Ints, round_no: int) -> int:
    """Take shared runs, the longest first, and sum their squared lengths. A run starts and ends on a content word."""
    total, wanted = 0, len(tokens)
    while wanted:
        longest_left = 0
        for a, b in matches:
            length = step = 0
            while tokens[a + step] == tokens[b + step] != SEPARATOR:
                if taken[0, a + step] == round_no or taken[1, b + step] == round_no:
                    break
                step += 1
                length = step if is_content[a + step - 1] else length
            if length == wanted:
                taken[0, a : a + length] = taken[1, b : b + length] = round_no
                total += length * length
            else:
                longest_left = max(longest_left, length)
        wanted = longest_left
    return total
