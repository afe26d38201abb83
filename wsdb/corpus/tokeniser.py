"""From passages of text to sentences of numbered forms.

Text is split at white space into chunks such as `"Well,`. Only the distinct chunks of a batch, a small part of
them all, are searched for words and sentence ends.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Bools, Ints, ragged_range
from wsdb.corpus.text import cut_long
from wsdb.corpus.words import folded

# Ends a sentence wherever it is put, and adds no word.
SENTENCE_END = " . "
BATCH_CHARACTERS = 4_000_000
# Text without punctuation or line ends must not become one context.
LONGEST_SENTENCE = 1_000

# Hyphens, apostrophes and underscores stay where they are inside a word.
_BETWEEN_WORDS = r"[^\pL\pN\pM_'-]+|[-']{2,}"
_ENDS_SENTENCE = r"""[.!?。।؟]["'”»)\]]*$"""
_ABBREVIATION = r"""^["'“(\[]*(\pL|(\pL\.)+\pL|mrs?|ms|dr|prof|st|jr|sr|vs|inc|corp|co|ltd|fig|gen|sen|rep|gov)\.$"""


class Passage(NamedTuple):
    """A sentence never goes on into the next one."""

    text: str
    starts_document: bool


class Tokeniser:
    """Numbers the forms from 0, and sentences and documents from 1, as it meets them. One without words gets none."""

    def __init__(self) -> None:
        self.forms: dict[str, int] = {}
        self.sentences = self.documents = 0
        # The documents begun so far, and the place among them of the last that had a word.
        self._begun = self._last_with_words = 0

    def sentences_of(self, passages: Iterable[Passage]) -> Iterator[pa.RecordBatch]:
        """Rows of sentence_no, document_no and form_nos."""
        batch, size = [], 0
        for passage in passages:
            batch.append(passage)
            size += len(passage.text) + 1
            if size >= BATCH_CHARACTERS:
                yield self._tokenise(batch)
                batch, size = [], 0
        if batch:
            yield self._tokenise(batch)

    def _tokenise(self, passages: Sequence[Passage]) -> pa.RecordBatch:
        split = pc.utf8_split_whitespace(pa.array([each.text + SENTENCE_END for each in passages], pa.string()))
        encoded = split.values.dictionary_encode()
        form_nos, first_form, ends_sentence = self._analyse(encoded.dictionary)
        chunks = encoded.indices.to_numpy()
        sizes = np.diff(first_form)[chunks]
        chunk, place = ragged_range(sizes)
        tokens = form_nos[first_form[chunks[chunk]] + place]

        tokens_before = np.append(0, np.cumsum(sizes))
        starts = cut_long(np.append(0, tokens_before[1:][ends_sentence[chunks]]), LONGEST_SENTENCE)
        passage = np.searchsorted(tokens_before[split.offsets.to_numpy()], starts[:-1], side="right") - 1
        begun = self._begun + np.cumsum([each.starts_document for each in passages])
        documents = self.documents + np.cumsum(np.diff(begun[passage], prepend=self._last_with_words) > 0)
        sentences = self.sentences + 1 + np.arange(len(passage))
        self._begun = begun[-1]
        if len(passage):
            self.sentences, self.documents = int(sentences[-1]), int(documents[-1])
            self._last_with_words = begun[passage[-1]]
        rows = pa.ListArray.from_arrays(starts.astype(np.int32), tokens)
        return pa.record_batch({"sentence_no": sentences, "document_no": documents, "form_nos": rows})

    def _analyse(self, chunks: pa.Array) -> tuple[Ints, Ints, Bools]:
        """The forms of all chunks, where those of each start among them, and whether each ends a sentence."""
        chunks = folded(chunks)
        pieces = pc.split_pattern_regex(chunks, _BETWEEN_WORDS)
        forms = pc.replace_substring_regex(pc.utf8_trim(pieces.values, "_'-"), "'s$", "")
        is_word = pc.not_equal(forms, "")
        first_form = np.append(0, np.cumsum(np.asarray(is_word)))[pieces.offsets.to_numpy()]
        distinct = forms.filter(is_word).dictionary_encode()
        numbers = [self.forms.setdefault(form, len(self.forms)) for form in distinct.dictionary.to_pylist()]
        ends = pc.and_not(*(pc.match_substring_regex(chunks, each) for each in (_ENDS_SENTENCE, _ABBREVIATION)))
        return np.array(numbers, np.int32)[distinct.indices.to_numpy()], first_form, np.asarray(ends)
