"""A NumPy .npy matrix with a separate list of its words. Nothing is ever unpickled."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsdb.readers import streams
from wsdb.readers.streams import MB, Stream, open_stream
from wsdb.readers.vector_rows import Rows, as_float32, check_dimensions

NPY_SIGNATURE = b"\x93NUMPY"
# A matrix stored column by column cannot be streamed by rows, so it is held whole.
MAX_COLUMN_MAJOR_BYTES = 1024 * MB

# NumPy's own header reader evaluates the text, and fails in many ways on a damaged one.
_HEADER = re.compile(
    rb"\x93NUMPY(\x01\x00..|[\x02\x03]\x00....)\{'descr': '(?P<type>[<>|](f[248]|[iu][1248]))', "
    rb"'fortran_order': (?P<column_major>True|False), "
    rb"'shape': \((?P<count>\d{1,18})L?, ?(?P<dimensions>\d{1,18})L?,? ?\),? ?\} *\n",
    re.DOTALL,
)
_WORD_LIST_ENDINGS = (".vocab", ".words", ".vocab.txt", ".words.txt", "_vocab.txt", "_words.txt", ".txt")
_VECTOR_ROW = re.compile(rb"([ \t]-?\d\.\d{2,}){2}")
_WORD_AND_COUNT = re.compile(rb"(.+)[ \t]\d+")


class _Matrix(NamedTuple):
    rows: int
    dimensions: int
    dtype: np.dtype[np.generic]
    column_major: bool


def read_npy(stream: Stream, path: Path, word_list: Path | None) -> Iterator[Rows]:
    """The rows of the matrix at `path`, each with the word on the same line of the list."""
    matrix = _read_header(stream)
    word_list = word_list or _find_word_list(stream, path)
    tokens = _read_word_list(word_list)
    if len(tokens) != matrix.rows:
        raise stream.error(
            f"the matrix has {matrix.rows} rows, but {word_list} has {len(tokens)} lines. "
            "Give a list with one word for each row with --words."
        )
    row_bytes = matrix.dimensions * matrix.dtype.itemsize
    batch_rows = max(1, streams.BLOCK_BYTES // (4 * matrix.dimensions))
    read_rows = max(1, matrix.rows) if matrix.column_major else batch_rows
    for start in range(0, matrix.rows, read_rows):
        count = min(read_rows, matrix.rows - start)
        data = stream.read(count * row_bytes)
        if len(data) < count * row_bytes:
            raise stream.error(
                f"the file is cut short: it has data for {start + len(data) // row_bytes} of its "
                f"{matrix.rows} rows. Download it again."
            )
        values = np.frombuffer(data, matrix.dtype).reshape(count, -1, order="F" if matrix.column_major else "C")
        for offset in range(0, count, batch_rows):
            vectors = as_float32(values[offset : offset + batch_rows])
            yield Rows(tokens[start + offset : start + offset + len(vectors)], vectors)
    if stream.read(1):
        raise stream.error(f"more data follows the {matrix.rows} rows of the matrix. Save it again, alone.")


def _read_header(stream: Stream) -> _Matrix:
    header = _HEADER.match(stream.head)
    if not header or header.end() != header.end(1) + int.from_bytes(header[1][2:], "little"):
        raise stream.error(
            "this .npy file is damaged or is not a matrix of numbers (pickled objects are never loaded). "
            "Save a two-dimensional array, one row a word, with numpy.save."
        )
    stream.read(header.end())
    rows, dimensions, dtype = (
        int(header["count"]),
        int(header["dimensions"]),
        np.dtype(header["type"].decode()),
    )
    check_dimensions(stream, dimensions)
    column_major = header["column_major"] == b"True"
    if column_major and rows * dimensions * dtype.itemsize > MAX_COLUMN_MAJOR_BYTES:
        raise stream.error(
            f"the matrix is in Fortran order, for which the limit is {MAX_COLUMN_MAJOR_BYTES // MB} MB. "
            "Save numpy.ascontiguousarray(matrix) instead."
        )
    return _Matrix(rows, dimensions, dtype, column_major)


def _find_word_list(stream: Stream, path: Path) -> Path:
    stem = re.sub(r"(\.npy)?(\.\w+)?$", "", path.name, count=1)
    for name in [*(stem + ending for ending in _WORD_LIST_ENDINGS), "vocab.txt", "words.txt"]:
        if (candidate := path.with_name(name)).is_file():
            return candidate
    raise stream.error(
        f"a .npy matrix holds no words, and there is no {stem}.vocab or vocab.txt beside it. "
        "Give a list with one word a line with --words."
    )


def _read_word_list(path: Path) -> list[bytes]:
    with open_stream(path) as stream:
        # The same vectors as text, or a pickled list, may lie beside the matrix under a likely name.
        if b"\0" in stream.head or _VECTOR_ROW.search(stream.head):
            raise stream.error("this is not a word list. Give UTF-8 text with one word a line with --words.")
        tokens = [line.rstrip(b"\r\n") for _, lines in stream.lines() for line in lines]
    tokens[0] = tokens[0].removeprefix(codecs.BOM_UTF8)
    while tokens and not tokens[-1]:
        tokens.pop()
    # word2vec, GloVe and gensim write their vocabularies with a count after each word.
    if all(map(_WORD_AND_COUNT.fullmatch, tokens)):
        return [token.rstrip(b"0123456789")[:-1] for token in tokens]
    return tokens
