"""fastText's .bin models: settings, a dictionary, a matrix of words and n-gram buckets, and an output matrix."""

import re
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from wsdb.errors import WsdbError
from wsdb.readers import streams
from wsdb.readers.model_parts import SubwordBatch
from wsdb.readers.streams import Stream
from wsdb.readers.vector_binary import MAX_TOKEN_BYTES
from wsdb.readers.vector_rows import Rows, check_dimensions
from wsdb.vectors.subwords import Subwords, mean_rows

FASTTEXT_SIGNATURE = b"\xba\x16\x4f\x2f"
MAX_NGRAM_LENGTH = 64

# Version, dimensions, kind of model, buckets, n-gram lengths; then entries, words, labels and pruned buckets.
_HEADER = struct.Struct("<4x2i24x4i12x3i8xq")
# Whether it is quantised, its rows and its columns.
_MATRIX_HEADER = struct.Struct("<?2q")
# A token, its count, and 0 for a word or 1 for a label.
_ENTRY = re.compile(rb"([^\0]{0,%d})\0.{8}([\0\1])" % MAX_TOKEN_BYTES, re.DOTALL)
_SUPERVISED = 3
_USE_VEC = "Give the .vec file made with it."


class FastTextFile:
    def __init__(self, tokens: list[bytes], subwords: Subwords, matrix: NDArray[np.float32]) -> None:
        self.subwords = subwords
        self._tokens, self._matrix = tokens, matrix
        # Hashing takes a few hundred bytes a word, which counts where the vectors are short.
        self._batch_rows = max(1, streams.BLOCK_BYTES // (4 * max(100, matrix.shape[1])))

    def word_rows(self) -> Iterator[Rows]:
        """A word's vector is the mean of its own row and those of its n-grams."""
        for start in range(0, len(self._tokens), self._batch_rows):
            tokens = self._tokens[start : start + self._batch_rows]
            owners, buckets = self.subwords.of(tokens)
            own = np.arange(len(tokens))
            rows = np.append(start + own, len(self._tokens) + buckets)
            yield Rows(tokens, mean_rows(self._matrix, np.append(own, owners), rows, len(tokens)))

    def subword_batches(self) -> Iterator[SubwordBatch]:
        vectors = self._matrix[len(self._tokens) :]
        for start in range(0, len(vectors), self._batch_rows):
            batch = np.array(vectors[start : start + self._batch_rows])
            yield SubwordBatch(start + np.arange(len(batch)), batch)


@contextmanager
def open_fasttext(stream: Stream) -> Iterator[FastTextFile]:
    """A word draws on rows all over a matrix of gigabytes, so the matrix is mapped from a temporary file."""
    header = _HEADER.unpack(_read_exactly(stream, _HEADER.size, "header"))
    version, dimensions, kind, buckets, shortest, longest, entries, words, labels, pruned = header
    if version not in (11, 12):
        raise stream.error(f"this fastText model has version {version}; wsdb reads 11 and 12. Give its .vec file.")
    check_dimensions(stream, dimensions)
    if min(buckets, shortest, longest, labels, words - 1) < 0 or entries != words + labels:
        raise _damaged(stream, "header")
    if longest > MAX_NGRAM_LENGTH:
        raise stream.error(f"its n-grams have {longest} characters, over the limit of {MAX_NGRAM_LENGTH}. {_USE_VEC}")
    if version == 11 and kind == _SUPERVISED:
        longest = 0  # those classifiers were trained without n-grams, whatever their settings say

    tokens = _read_dictionary(stream, words, labels)
    is_quantised, *shape = _MATRIX_HEADER.unpack(_read_exactly(stream, _MATRIX_HEADER.size, "dictionary"))
    if is_quantised or pruned > 0:
        raise stream.error(f"this fastText model is quantised (.ftz), or damaged. {_USE_VEC}")
    if shape != [words + buckets, dimensions]:
        raise _damaged(stream, "matrix header")
    with tempfile.TemporaryFile() as spool:
        try:
            spool.writelines(_pieces(stream, 4 * dimensions * (words + buckets), "matrix"))
            spool.flush()
        except OSError as error:
            raise stream.error(
                f"cannot unpack its matrix in {tempfile.gettempdir()} ({error.strerror}). "
                "Free some space there, or set TMPDIR to another folder."
            ) from error
        _check_output_matrix(stream, dimensions)
        matrix = np.asarray(np.memmap(spool, "<f4", "r", shape=(words + buckets, dimensions)))
        yield FastTextFile(tokens, Subwords(shortest, longest, buckets), matrix)


def _read_dictionary(stream: Stream, words: int, labels: int) -> list[bytes]:
    tokens: list[bytes] = []
    data, place = b"", 0
    while len(tokens) < words + labels:
        if entry := _ENTRY.match(data, place):
            if entry[2][0] != (len(tokens) >= words):
                raise _damaged(stream, f"dictionary entry {len(tokens) + 1}")
            tokens.append(entry[1])
            place = entry.end()
        elif len(data) - place > MAX_TOKEN_BYTES + 10:
            raise _damaged(stream, f"dictionary entry {len(tokens) + 1}")
        elif more := stream.read(streams.BLOCK_BYTES):
            data, place = data[place:] + more, 0
        else:
            raise _cut_short(stream, "dictionary")
    stream.put_back(data[place:])
    return tokens[:words]


def _check_output_matrix(stream: Stream, dimensions: int) -> None:
    """It is of no use here, but only its place and size show that no byte before it was lost or added."""
    _, rows, columns = _MATRIX_HEADER.unpack(_read_exactly(stream, _MATRIX_HEADER.size, "output matrix"))
    if columns != dimensions or rows < 0:
        raise _damaged(stream, "matrix")
    if sum(map(len, stream.blocks())) < 4 * rows * columns:
        raise _cut_short(stream, "output matrix")


def _pieces(stream: Stream, size: int, part: str) -> Iterator[bytes]:
    while size:
        if not (piece := stream.read(min(size, streams.BLOCK_BYTES))):
            raise _cut_short(stream, part)
        size -= len(piece)
        yield piece


def _read_exactly(stream: Stream, size: int, part: str) -> bytes:
    return b"".join(_pieces(stream, size, part))


def _cut_short(stream: Stream, part: str) -> WsdbError:
    return stream.error(f"the fastText model is cut short: it ends in its {part}. Download it again.")


def _damaged(stream: Stream, part: str) -> WsdbError:
    return stream.error(f"the fastText model is damaged in its {part}. Download it again, or give its .vec file.")
