"""Reads a file of word vectors as a stream of batches. docs/vectors.md describes the formats."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, compress
from pathlib import Path

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.readers.model_parts import ModelContent, VectorBatch
from wsdb.readers.streams import Progress, Stream, open_stream
from wsdb.readers.vector_fasttext import FASTTEXT_SIGNATURE, open_fasttext
from wsdb.readers.vector_formats import read_rows
from wsdb.readers.vector_npy import NPY_SIGNATURE
from wsdb.readers.vector_rows import Notify, Rows, quote
from wsdb.readers.vector_sparse import read_nasari, read_ppv, read_senses, sparse_layout

__all__ = ["VectorBatch", "VectorOptions", "open_model", "read_vectors"]

_LANGUAGE_PREFIX = re.compile(rb"/c/[a-z-]{2,12}/")


@dataclass(frozen=True)
class VectorOptions:
    """What the user may say about a file. An ordinary one needs none of it."""

    first: int | None = None  # keep only this many words, and stop reading there
    language: str | None = None  # keep the tokens that start with /c/<language>/, without that prefix
    member: str | None = None  # the member of a zip archive
    words: Path | None = None  # the word list of a .npy matrix
    senses: Path | None = None  # NASARI's file of words and their senses


_NO_OPTIONS = VectorOptions()


@contextmanager
def open_model(
    path: Path,
    options: VectorOptions = _NO_OPTIONS,
    notify: Notify = lambda notice: None,
    progress: Progress = lambda done, total: None,
) -> Iterator[ModelContent]:
    """The content of a file in any format: at least one vector, in file order and bounded memory, or a WsdbError.

    A fault can come to light after some batches, so the caller must be able to discard them.
    `notify` is told what was left out or looks doubtful; `progress` gets the bytes read and the file's size.
    """
    if options.first is not None and options.first < 1:
        raise WsdbError(f"--first must be at least 1, not {options.first}.")
    with open_stream(path, options.member, progress) as stream:

        def notify_of_file(notice: str) -> None:
            notify(f"{stream.name}: {notice}")

        layout = _layout(stream.head)
        _check_options(stream, layout, options)
        if layout == "fasttext":
            with open_fasttext(stream) as file:
                words = _usable(stream, file.word_rows(), options, notify_of_file)
                yield ModelContent(layout, chain(words, file.subword_batches()), file.subwords)
        elif layout == "ppv":
            yield ModelContent(layout, read_ppv(stream, options.first, notify_of_file))
        elif layout == "nasari" and options.senses:
            yield ModelContent(layout, chain(read_senses(options.senses, notify), read_nasari(stream, notify_of_file)))
        else:
            rows = read_rows(stream, path, options.words, notify_of_file)
            yield ModelContent("dense", _usable(stream, rows, options, notify_of_file))


def read_vectors(
    path: Path,
    options: VectorOptions = _NO_OPTIONS,
    notify: Notify = lambda notice: None,
    progress: Progress = lambda done, total: None,
) -> Iterator[VectorBatch]:
    """The dense vectors of a file's words, as `open_model` gives them."""
    with open_model(path, options, notify, progress) as content:
        if content.format in ("ppv", "nasari"):
            raise WsdbError(f"{path}: it holds sparse vectors. Give a file of dense ones.")
        yield from (part for part in content.parts if isinstance(part, VectorBatch) and len(part))


def _layout(head: bytes) -> str:
    if head.startswith(FASTTEXT_SIGNATURE):
        return "fasttext"
    return "npy" if head.startswith(NPY_SIGNATURE) else sparse_layout(head) or "dense"


def _check_options(stream: Stream, layout: str, options: VectorOptions) -> None:
    if options.words and layout != "npy":
        raise stream.error("this is not a .npy matrix, so it needs no word list. Leave out --words.")
    if options.senses and layout != "nasari":
        raise stream.error("these are not NASARI's vectors, so they need no senses. Leave out --senses.")
    if layout == "nasari" and not options.senses:
        raise stream.error(
            "these are NASARI's vectors, which belong to senses. Give the file of words and senses with --senses."
        )
    if layout == "nasari" and options.first:
        raise stream.error("NASARI's rows are senses, so it has no first words. Leave out --first, or give --needed.")
    if layout in ("ppv", "nasari") and options.language:
        raise stream.error("sparse vectors have no language prefixes. Leave out --language.")


def _usable(stream: Stream, batches: Iterator[Rows], options: VectorOptions, notify: Notify) -> Iterator[VectorBatch]:
    if options.language is None:
        batches = _point_out_prefixes(batches, notify)
    else:
        batches = _in_language(batches, options.language, stream.name)

    sieve = _Sieve(options.first)
    for rows in batches:
        yield sieve.sift(rows)
        if sieve.kept == options.first:
            break
    if not sieve.kept:
        reasons = "".join(f"{notice} " for notice in sieve.notices())
        raise stream.error(f"{reasons}There is no usable vector. Check that this is the right file.")
    for notice in sieve.notices():
        notify(notice)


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
        yield Rows([token.removeprefix(wanted) for token in compress(tokens, keep)], vectors[keep])
    if wanted not in prefixes:
        languages = ", ".join(sorted(prefix.split(b"/")[2].decode() for prefix in prefixes))
        raise WsdbError(f"{file_name}: no token is in language {language!r}. Give --language one of: {languages}.")
