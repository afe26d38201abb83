"""Glosses as numbered words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from wsdb.arrays import Bools, Ints

# Function words, and the words that dictionaries use in every other definition.
STOP_WORDS = frozenset(
    """a about above across after again against all along also although always am among an and another any are around
    as at be because been before being below between both but by can cannot could did do does doing done down during
    e each eg either else especially etc even ever every few for from g had has have having he her here hers herself
    him himself his how i if in into is it its itself just may me might more most much must my myself neither no nor
    not of off often on once one only onto or other others our ours out over own s same several shall she should so
    some somebody someone something sometimes such t than that the their theirs them themselves then there these they
    this those though through to too toward towards typically under until up upon us use used using usually various
    very was we were what when where whether which while who whom whose why will with within without would you your
    yours yourself""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Texts:
    """A text for each synset, as the numbers of its words' base forms, one text after another."""

    tokens: Ints
    starts: Ints
    is_stop: Bools

    @cached_property
    def bags(self) -> csr_array:
        """True where a text has a word that is no stop word."""
        shape = (len(self.starts) - 1, len(self.is_stop))
        bags = csr_array((~self.is_stop[self.tokens], self.tokens, self.starts), shape, copy=True)
        bags.sum_duplicates()
        bags.eliminate_zeros()
        return bags


def number_words(columns: list[pa.Array], base_form: Callable[[str], str]) -> tuple[list[Texts], list[str]]:
    """Each column of texts as `Texts` over one list of words, and that list."""
    texts = pc.utf8_lower(pa.concat_arrays([column.fill_null("") for column in columns]))
    pieces = pc.split_pattern_regex(texts, r"[^\pL\pN]+")
    is_word = pc.not_equal(pieces.values, "")
    starts = np.append(0, np.cumsum(is_word.to_numpy(zero_copy_only=False)))[pieces.offsets.to_numpy()]
    written = pieces.values.filter(is_word).dictionary_encode()
    forms = [word if word in STOP_WORDS else base_form(word) for word in written.dictionary.to_pylist()]
    bases = pa.array(forms, pa.string()).dictionary_encode()
    tokens, words = bases.indices.take(written.indices).to_numpy(), bases.dictionary.to_pylist()
    is_stop, size = np.array([word in STOP_WORDS for word in words], dtype=bool), len(columns[0])
    own_starts = [starts[column * size : (column + 1) * size + 1] for column in range(len(columns))]
    return [Texts(tokens[own[0] : own[-1]], own - own[0], is_stop) for own in own_starts], words
