"""From passages of text to sentences of numbered forms.

Text is split at white space into chunks such as `"Well,`. Only the distinct chunks of a batch, a small part of
them all, are searched for words and sentence ends.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Bools, Ints
from wsdb.corpus.text import cut_long
from wsdb.corpus.words import folded

# Ends a sentence wherever it is put, and adds no word.
SENTENCE_END = " . "
BATCH_CHARACTERS = 8_000_000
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
        self.forms = pa.array([], pa.string())
        self.sentences = self.documents = 0
        # The documents begun so far, and the place among them of the last that had a word.
        self._begun = self._last_with_words = 0

    def sentences_of(self, passages: Iterable[Passage]) -> Iterator[pa.RecordBatch]:
        """Rows of sentence_no, document_no and form_nos."""
        # Splitting is half of the work, so another thread splits the next batch while this one is used.
        with ThreadPoolExecutor(1) as splitter:
            coming = (splitter.submit(_split, batch) for batch in _batches(passages))
            for this, _ in pairwise(chain(coming, [None])):
                assert this
                yield self._tokenise(*this.result())

    def _tokenise(self, encoded: pa.DictionaryArray, first_chunk: Ints, starts_document: list[bool]) -> pa.RecordBatch:
        form_nos, first_form, ends_sentence = self._analyse(encoded.dictionary)
        chunks = encoded.indices.to_numpy()
        tokens = pa.ListArray.from_arrays(first_form.astype(np.int32), form_nos).take(chunks)

        tokens_before = tokens.offsets.to_numpy()
        starts = cut_long(np.append(0, tokens_before[1:][ends_sentence[chunks]]), LONGEST_SENTENCE)
        passage = np.searchsorted(tokens_before[first_chunk], starts[:-1], side="right") - 1
        begun = self._begun + np.cumsum(starts_document)
        documents = self.documents + np.cumsum(np.diff(begun[passage], prepend=self._last_with_words) > 0)
        sentences = self.sentences + 1 + np.arange(len(passage))
        self._begun = begun[-1]
        if len(passage):
            self.sentences, self.documents = int(sentences[-1]), int(documents[-1])
            self._last_with_words = begun[passage[-1]]
        rows = pa.ListArray.from_arrays(starts.astype(np.int32), tokens.values)
        return pa.record_batch({"sentence_no": sentences, "document_no": documents, "form_nos": rows})

    def _analyse(self, chunks: pa.Array) -> tuple[Ints, Ints, Bools]:
        """The forms of all chunks, where those of each start among them, and whether each ends a sentence."""
        # Most chunks are a word already, and need none of the slower work.
        is_marked = pc.invert(pc.ascii_is_alnum(chunks))
        marked, ends = folded(chunks.filter(is_marked)), np.zeros(len(chunks), bool)
        stops = (pc.match_substring_regex(marked, each) for each in (_ENDS_SENTENCE, _ABBREVIATION))
        ends[np.asarray(is_marked)] = pc.and_not(*stops)
        spaced = pc.replace_substring_regex(marked, _BETWEEN_WORDS, " ")
        pieces = pc.split_pattern(pc.replace_with_mask(pc.ascii_lower(chunks), is_marked, spaced), " ")
        forms = pc.utf8_trim(pieces.values, "_'-")
        forms = pc.if_else(pc.ends_with(forms, "'s"), pc.utf8_slice_codeunits(forms, 0, -2), forms)
        is_word = pc.not_equal(forms, "")
        first_form = np.append(0, np.cumsum(np.asarray(is_word)))[pieces.offsets.to_numpy()]
        # Encoded after the known forms, new ones get the next numbers.
        encoded = pa.concat_arrays([self.forms, forms.filter(is_word)]).dictionary_encode()
        numbers, self.forms = encoded.indices.to_numpy()[len(self.forms) :], encoded.dictionary
        return numbers, first_form, ends


def _batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 1
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _split(passages: Sequence[Passage]) -> tuple[pa.DictionaryArray, Ints, list[bool]]:
    """The chunks, where those of each passage start among them, and whether each passage starts a document."""
    split = pc.utf8_split_whitespace(pa.array([each.text + SENTENCE_END for each in passages], pa.string()))
    return split.values.dictionary_encode(), split.offsets.to_numpy(), [each.starts_document for each in passages]
