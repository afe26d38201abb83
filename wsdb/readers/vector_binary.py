"""word2vec's binary records: a token, a space, little-endian floats and, from some writers, a line feed."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wsdb.errors import WsdbError
from wsdb.readers.streams import Stream
from wsdb.readers.vector_rows import Rows, as_float32, quote

MAX_TOKEN_BYTES = 10_000
# Floats read at the wrong offset have random exponents, and no trained model has values this large.
MAX_VALUE = 1e20

_TOKEN = rb"[^ \n\0]{0,%d}" % MAX_TOKEN_BYTES
# In "new car", the second word and its space would pass for a tiny float and leave the rest aligned.
_NOT_A_SECOND_WORD = rb"(?!\w{3} )"


def read_binary(stream: Stream, count: int, dimensions: int) -> Iterator[Rows]:
    """The records that follow the header, which has been read."""
    vector_bytes = 4 * dimensions
    record = rb"(%b )%b.{%d}" % (_TOKEN, _NOT_A_SECOND_WORD, vector_bytes)
    # Holding every record to the first one's ending shows at once when the records are out of step.
    ending = b"\n" if re.match(rb"[^\n]*\n%b\n" % record, stream.head, re.DOTALL) else b""
    # The second branch swallows all that follows the last whole record, so that nothing is skipped over.
    records = re.compile(record + ending + rb"|.+", re.DOTALL)

    done, rest = 0, b""
    for block in stream.blocks():
        data = rest + block
        labels = list(filter(None, records.findall(data)))
        rows, used = _gather(data, labels, vector_bytes, len(ending))
        if not ending and (stray := _first_implausible(rows)) is not None:
            raise _out_of_step(stream, done + stray + 1, dimensions)
        if labels:
            yield rows
        done, rest = done + len(labels), data[used:]
        if len(rest) > MAX_TOKEN_BYTES + 1 + vector_bytes:
            raise _out_of_step(stream, done + 1, dimensions)

    if last := re.fullmatch(record, rest, re.DOTALL):  # it lacks only its line feed
        yield _gather(rest, [last[1]], vector_bytes, 0)[0]
    elif rest.strip():
        token, _, values = rest.partition(b" ")
        if len(values) >= vector_bytes:
            raise _out_of_step(stream, done + 1, dimensions)
        raise stream.error(
            f"the file is cut short: it ends in record {done + 1} of {count} ({quote(token)}). Download it again."
        )


def _gather(data: bytes, labels: list[bytes], vector_bytes: int, ending_bytes: int) -> tuple[Rows, int]:
    """The rows of the records that open `data`, and the bytes they take. A label is a token and its space."""
    if not labels:
        return Rows([], np.empty((0, vector_bytes // 4), np.float32)), 0
    after_label = vector_bytes + ending_bytes
    ends = np.cumsum(np.fromiter(map(len, labels), np.int64) + after_label)
    windows = sliding_window_view(np.frombuffer(data, np.uint8), vector_bytes)
    vectors = as_float32(windows[ends - after_label].view("<f4"))
    return Rows([label[:-1] for label in labels], vectors), int(ends[-1])


def _first_implausible(rows: Rows) -> int | None:
    if rows.vectors.max(initial=0) < MAX_VALUE and rows.vectors.min(initial=0) > -MAX_VALUE:
        return None
    implausible = (np.isfinite(rows.vectors) & (np.abs(rows.vectors) > MAX_VALUE)).any(axis=1)
    return int(implausible.argmax()) if implausible.any() else None


def _out_of_step(stream: Stream, record: int, dimensions: int) -> WsdbError:
    return stream.error(
        f"record {record} is not a word followed by {dimensions} 32-bit floats. The file is damaged, "
        "its header is wrong or a word holds a space. Download it again, or save the vectors as text."
    )
