"""The unpacked bytes of a plain, gzip, bzip2, xz or zip file. The content tells which, never the name."""

import bz2
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from isal import igzip, isal_zlib

from wsdb.errors import WsdbError

MB = 1 << 20
BLOCK_BYTES = 8 * MB
MAX_LINE_BYTES = 2 * MB
HEAD_BYTES = 2 * MAX_LINE_BYTES
# Real files shrink about fourfold. A ratio stops an archive bomb early, which a total size could not.
MAX_EXPANSION = 200
EXPANSION_ALLOWANCE = 64 * MB

Progress = Callable[[int, int], None]

_ZIP = re.compile(rb"PK\x03\x04|PK\x05\x06")
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": igzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_SIGNATURE_BYTES = 10
_ACCOMPANYING_FILE = re.compile(
    r"(^|/)(\.[^/.]|__MACOSX/|readme|licen[cs]e|notice|copying)|\.(md|json|pdf|html)$", re.IGNORECASE
)
# zipfile raises ValueError for a garbled name, and RuntimeError for encryption or an unknown method.
_DAMAGE = (OSError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error, isal_zlib.error, lzma.LZMAError)


class Stream:
    """Unpacked content, read once from start to end. `head` holds its first bytes, to tell the format by."""

    def __init__(self, name: str, content: IO[bytes], on_read: Callable[[int], None]) -> None:
        self.name = name
        self._content = content
        self._on_read = on_read
        self._unpacked = 0
        self.head = self._unpack(HEAD_BYTES)
        self._unread_head = io.BytesIO(self.head)

    def read(self, size: int) -> bytes:
        """The next `size` bytes, or fewer at the end."""
        start = self._unread_head.read(size)
        return start + self._unpack(size - len(start))

    def put_back(self, data: bytes) -> None:
        """Make the end of what was just read the next to be read."""
        self._unread_head = io.BytesIO(data + self._unread_head.read())

    def blocks(self) -> Iterator[bytes]:
        """The rest of the content, in pieces."""
        while block := self.read(BLOCK_BYTES):
            yield block

    def lines(self, first_number: int = 1, limit: int | None = None) -> Iterator[tuple[int, list[bytes]]]:
        """The rest of the content as runs of lines, each with the number of its first line.

        Only LF ends a line, and it is kept. A last line without one comes in a run of its own.
        """
        number, unfinished = first_number, b""
        limit = limit or MAX_LINE_BYTES
        for block in self.blocks():
            lines = io.BytesIO(block).readlines()
            lines[0] = unfinished + lines[0]
            if len(longest := max(lines, key=len)) > limit:
                raise self.error(
                    f"line {number + lines.index(longest)} is longer than the limit of "
                    f"{limit // MB} MB. Check that it is the right file, with LF or CRLF line ends."
                )
            unfinished = b"" if block.endswith(b"\n") else lines.pop()
            if lines:
                yield number, lines
            number += len(lines)
        if unfinished:
            yield number, [unfinished]

    def error(self, message: str) -> WsdbError:
        """A refusal that names the file."""
        return WsdbError(f"{self.name}: {message}")

    def _unpack(self, size: int) -> bytes:
        with _refusing_damage(self.name):
            data = self._content.read(size)
        self._unpacked += len(data)
        self._on_read(self._unpacked)
        return data


@contextmanager
def open_stream(
    path: Path, member: str | None = None, progress: Progress = lambda done, total: None
) -> Iterator[Stream]:
    """Open a file, or one member of a zip. `progress` gets the position in the file and its size."""
    name = str(path)
    with ExitStack() as stack:
        with _refusing_damage(name):
            content = file = stack.enter_context(_open_file(path))
            size = path.stat().st_size
            if _ZIP.match(_signature(file)):
                archive = stack.enter_context(zipfile.ZipFile(file))
                member = _choose_member(path, archive, member)
                name = f"{path} ({member})"
                content = stack.enter_context(archive.open(member))
            elif member is not None:
                raise WsdbError(f"{path}: this is not a zip archive. Leave out --member.")
            start = file.tell()
            content = stack.enter_context(_decompressed(content))

        def on_read(unpacked: int) -> None:
            if unpacked > EXPANSION_ALLOWANCE + MAX_EXPANSION * (file.tell() - start):
                raise WsdbError(
                    f"{name}: it unpacks to more than {MAX_EXPANSION} times its size, which is the limit. "
                    "If you trust it, unpack it and give the result."
                )
            progress(file.tell(), size)

        stream = Stream(name, content, on_read)
        if not stream.head:
            raise stream.error("the file is empty. Download or write it again.")
        yield stream
        progress(size, size)


def _open_file(path: Path) -> IO[bytes]:
    if not path.exists():
        raise WsdbError(f"{path}: no such file. Check the path.")
    if not path.is_file():
        kind = "a folder" if path.is_dir() else "a pipe or a device"
        raise WsdbError(f"{path}: this is {kind}. Give the path of a file.")
    return path.open("rb")


def _signature(content: IO[bytes]) -> bytes:
    signature = content.read(_SIGNATURE_BYTES)
    content.seek(0)
    return signature


def _decompressed(content: IO[bytes]) -> IO[bytes]:
    signature = _signature(content)
    for pattern, decompress in _DECOMPRESSORS.items():
        if re.match(pattern, signature):
            return decompress(content)
    return content


def _choose_member(path: Path, archive: zipfile.ZipFile, wanted: str | None) -> str:
    members = [name for name in archive.namelist() if not name.endswith("/")]
    if not members:
        raise WsdbError(f"{path}: the archive is empty. Download or write it again.")
    if wanted is None:
        candidates = [name for name in members if not _ACCOMPANYING_FILE.search(name)] or members
    elif wanted in members:
        candidates = [wanted]
    else:
        candidates = [name for name in members if name.endswith(f"/{wanted}")]
    if len(candidates) == 1:
        return candidates[0]
    problem = "holds several files" if candidates else f"has no member {wanted!r}"
    choices = candidates or members
    listing = ", ".join(map(repr, choices[:20])) + (", ..." if len(choices) > 20 else "")
    raise WsdbError(f"{path}: the archive {problem}. Choose one with --member: {listing}.")


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise WsdbError(f"{name}: permission denied. Make the file readable.") from error
    except EOFError as error:
        raise WsdbError(f"{name}: the compressed data is cut short. Download the file again.") from error
    except _DAMAGE as error:  # type: ignore[misc]  # isal's stubs declare its error as an instance
        raise WsdbError(
            f"{name}: the file is damaged, cut short or cannot be unpacked ({error}). "
            "Download it again, or unpack it and give the result."
        ) from error
