"""Reads a file of dense word vectors as a stream of batches. docs/vectors.md describes the formats."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wsdb.errors import WsdbError
from wsdb.readers.streams import Progress, open_stream
from wsdb.readers.vector_formats import read_rows
from wsdb.readers.vector_rows import Notify, Rows, quote

_LANGUAGE_PREFIX = re.compile(rb"/c/[a-z-]{2,12}/")


@dataclass(frozen=True)
class VectorBatch:
    """Consecutive words of a file, with one row of `vectors` each."""

    words: pa.Array  # strings, as written; a word may repeat
    vectors: NDArray[np.float32]  # C-contiguous and finite, with no row all zeros


@dataclass(frozen=True)
class VectorOptions:
    """What the user may say about a file. An ordinary one needs none of it."""

    first: int | None = None  # keep only this many words, and stop reading there
    language: str | None = None  # keep the tokens that start with /c/<language>/, without that prefix
    member: str | None = None  # the member of a zip archive
    words: Path | None = None  # the word list of a .npy matrix


_NO_OPTIONS = VectorOptions()


def read_vectors(
    path: Path,
    options: VectorOptions = _NO_OPTIONS,
    notify: Notify = lambda notice: None,
    progress: Progress = lambda done, total: None,
) -> Iterator[VectorBatch]:
    """Yield at least one vector, in file order and bounded memory, or raise WsdbError.

    A fault can come to light after some batches, so the caller must be able to discard them.
    `notify` is told what was left out or looks doubtful; `progress` gets the bytes read and the file's size.
    """
    if options.first is not None and options.first < 1:
        raise WsdbError(f"--first must be at least 1, not {options.first}.")
    with open_stream(path, options.member, progress) as stream:

        def notify_of_file(notice: str) -> None:
            notify(f"{stream.name}: {notice}")

        batches = read_rows(stream, path, options.words, notify_of_file)
        if options.language is None:
            batches = _point_out_prefixes(batches, notify_of_file)
        else:
            batches = _in_language(batches, options.language, stream.name)

        sieve = _Sieve(options.first)
        for rows in batches:
            batch = sieve.sift(rows)
            if len(batch.words):
                yield batch
            if sieve.kept == options.first:
                break
        if not sieve.kept:
            reasons = "".join(f"{notice} " for notice in sieve.notices())
            raise stream.error(f"{reasons}There is no usable vector. Check that this is the right file.")
        for notice in sieve.notices():
            notify_of_file(notice)


class _Sieve:
    """Keeps the rows that can give a cosine, up to a limit, and an account of the others."""

    def __init__(self, limit: int | None) -> None:
        self.kept = 0
        self._limit = limit
        self._left_out: Counter[str] = Counter()
        self._examples: dict[str, bytes] = {}

    def sift(self, rows: Rows) -> VectorBatch:
        words = list(map(_decode, rows.tokens))
        magnitudes = np.maximum(rows.vectors.max(axis=1), -rows.vectors.min(axis=1))
        usable = np.isfinite(magnitudes) & (magnitudes != 0) & np.fromiter(map(bool, words), bool)
        if self._limit is not None:
            last_wanted = np.searchsorted(np.cumsum(usable), self._limit - self.kept)
            usable = usable[: last_wanted + 1]
        for index in np.flatnonzero(~usable).tolist():
            fault = _fault(words[index], magnitudes[index])
            self._left_out[fault] += 1
            self._examples.setdefault(fault, rows.tokens[index])
        self.kept += int(usable.sum())
        vectors = rows.vectors[: len(usable)]
        if usable.all():  # the usual case, which needs no copy
            return VectorBatch(pa.array(words[: len(usable)], pa.string()), vectors)
        return VectorBatch(pa.array(compress(words, usable), pa.string()), vectors[usable])

    def notices(self) -> list[str]:
        return [
            f"left out {count} row{'s' * (count > 1)} {fault} (first: {quote(self._examples[fault])})."
            for fault, count in self._left_out.items()
        ]


def _decode(token: bytes) -> str | None:
    """Dropping only the bad bytes could turn a damaged token into another word."""
    try:
        return token.decode()
    except UnicodeDecodeError:
        return None


def _fault(word: str | None, magnitude: float) -> str:
    if word is None:
        return "whose word is not valid UTF-8"
    if not word:
        return "whose word is blank"
    return "whose vector is all zeros" if magnitude == 0 else "whose vector holds NaN or infinity"


def _point_out_prefixes(batches: Iterator[Rows], notify: Notify) -> Iterator[Rows]:
    for number, rows in enumerate(batches):
        if number == 0 and _LANGUAGE_PREFIX.match(rows.tokens[0]):
            notify(
                f"the tokens are prefixed with a language, as in {quote(rows.tokens[0])}, so plain words "
                "will not be found. Choose a language, for example with --language en."
            )
        yield rows


def _in_language(batches: Iterator[Rows], language: str, file_name: str) -> Iterator[Rows]:
    wanted = f"/c/{language}/".encode(errors="replace")
    prefixes: set[bytes] = set()
    for tokens, vectors in batches:
        prefixes.update(prefix[0] for prefix in map(_LANGUAGE_PREFIX.match, tokens) if prefix)
        if not prefixes:
            raise WsdbError(f"{file_name}: its tokens have no prefix such as /c/en/. Leave out --language.")
        keep = [token.startswith(wanted) for token in tokens]
        if any(keep):
            yield Rows([token.removeprefix(wanted) for token in compress(tokens, keep)], vectors[keep])
    if wanted not in prefixes:
        languages = ", ".join(sorted(prefix.split(b"/")[2].decode() for prefix in prefixes))
        raise WsdbError(f"{file_name}: no token is in language {language!r}. Give --language one of: {languages}.")
