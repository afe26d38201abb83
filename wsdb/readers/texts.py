"""Running text, from files, folders and archives, as passages in which only punctuation ends a sentence."""

import codecs
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wsdb.corpus.tokeniser import SENTENCE_END, Passage
from wsdb.errors import WsdbError
from wsdb.progress import Progress
from wsdb.readers.streams import EXPANSION_ALLOWANCE, MAX_EXPANSION, MB, Stream, open_stream
from wsdb.wording import count_of

LINE_MEANINGS = ("auto", "wrapped", "sentences", "documents")
SAMPLE_BYTES = 32_768
MAX_RECORD_BYTES = 256 * MB
# Text that is cut into passages at no line end or space is cut after this many characters.
MAX_PASSAGE = 16 * MB

_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_STOP = r"""[.!?]["')]?"""
_STOP_IN_A_LINE, _STOP_AT_A_LINE_END = re.compile(_STOP + r" +\w"), re.compile(_STOP + r" *\r?\n *\S")
# Word and OpenDocument files are zips too, but of markup. They are left packed, and so count as binary.
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_HIDDEN = re.compile(r"(^|/)(\.|__MACOSX/)")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Collections of old text mix the two encodings, even within a file.
codecs.register_error("wsdb.cp1252", _as_windows_1252)


@dataclass(frozen=True)
class TextOptions:
    # One of LINE_MEANINGS.
    lines: str = "auto"
    # The field of a JSON Lines record that holds its text.
    field: str = "text"
    # It may lie in a folder that is read, and closing it here would release the lock that this process has on it.
    warehouse: Path | None = None


def read_passages(
    paths: Sequence[Path], options: TextOptions, warn: Callable[[str], None], progress: Progress
) -> Iterator[Passage]:
    """A file that is no text is refused if it was named, and passed over if it was found in a folder or a zip."""
    files = {file: file.stat().st_size for path in paths for file in _files(path) if not _is_ours(file, options)}
    done, total, skipped = 0, sum(files.values()), []
    for file, size in files.items():
        for stream in _streams(file, lambda place, _, done=done: progress(done + place, total)):  # type: ignore[misc]
            if _is_text(stream.head):
                yield from _passages(stream, options)
            elif Path(stream.name) in paths:
                raise stream.error("this is binary data, not text. Give plain text or JSON Lines; unpack a tar first.")
            else:
                skipped.append(stream.name)
        done += size
    if skipped:
        warn(f"Passed over {count_of(len(skipped), 'file')} of binary data, such as {skipped[0]}.")


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise WsdbError(f"{path}: no such file or folder. Check the path.")
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if not _HIDDEN.search(file.relative_to(path).as_posix()))
    return sorted((file for file in found if file.is_file() and file.stat().st_size), key=str)


def _is_ours(file: Path, options: TextOptions) -> bool:
    ours = options.warehouse
    return ours is not None and file.name.removesuffix(".wal") == ours.name and file.parent.samefile(ours.parent)


def _streams(file: Path, progress: Callable[[int, int], None]) -> Iterator[Stream]:
    """The file, or each member of a zip."""
    if not (file.is_file() and zipfile.is_zipfile(file)):
        with open_stream(file, progress=progress) as stream:
            yield stream
        return
    try:
        with zipfile.ZipFile(file) as archive:
            if _OFFICE_PARTS.intersection(archive.namelist()):
                with file.open("rb") as packed:
                    yield Stream(str(file), packed, lambda unpacked: None)
                return
            members = [each for each in archive.infolist() if each.file_size and not _HIDDEN.search(each.filename)]
            if sum(each.file_size for each in members) > EXPANSION_ALLOWANCE + MAX_EXPANSION * file.stat().st_size:
                raise zipfile.BadZipFile(f"it unpacks to more than {MAX_EXPANSION} times its size")
            for member in sorted(members, key=lambda each: each.filename):
                progress(member.header_offset, 0)
                with archive.open(member) as content:
                    yield Stream(f"{file} ({member.filename})", content, lambda unpacked: None)
    # zipfile raises RuntimeError for encryption or an unknown method.
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise WsdbError(f"{file}: the archive cannot be read ({error}). Unpack it and give the folder.") from error


def _encoding(head: bytes) -> str:
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def _sample(head: bytes) -> str:
    return head[:SAMPLE_BYTES].decode(_encoding(head), "replace")


def _is_text(head: bytes) -> bool:
    sample = _sample(head)
    return not sample.startswith("%PDF") and "\0" not in sample and len(_NOT_TEXT.findall(sample)) <= len(sample) / 50


def _passages(stream: Stream, options: TextOptions) -> Iterator[Passage]:
    sample = _sample(stream.head)
    if re.match(r'\s*(\[\s*)?\{\s*"', sample):
        for text in _records(stream, options.field):
            yield Passage(_unwrapped(text.replace("\r\n", "\n"), _meaning(options, text[:SAMPLE_BYTES])), True)
        return
    meaning, starts_document = _meaning(options, sample), True
    for text in _blocks(stream):
        if meaning == "documents":
            for line in text.split("\n"):
                yield Passage(line, starts_document)
                starts_document = True
            starts_document = text.endswith("\n")
        else:
            yield Passage(_unwrapped(text, meaning), starts_document)
            starts_document = False


def _meaning(options: TextOptions, sample: str) -> str:
    """Text is taken as wrapped if more of its sentences end within a line than at the end of one."""
    if options.lines != "auto":
        return options.lines
    is_wrapped = "\n" in sample and len(_STOP_IN_A_LINE.findall(sample)) > len(_STOP_AT_A_LINE_END.findall(sample))
    return "wrapped" if is_wrapped else "sentences"


def _unwrapped(text: str, meaning: str) -> str:
    return _BLANK_LINE.sub(SENTENCE_END, text) if meaning == "wrapped" else text.replace("\n", SENTENCE_END)


def _blocks(stream: Stream) -> Iterator[str]:
    """Each ends with a paragraph if it can, else with a line, else with a word."""
    encoding = _encoding(stream.head)
    decoder = codecs.getincrementaldecoder(encoding)("replace" if encoding == "utf-16" else "wsdb.cp1252")
    waiting = ""
    for block in stream.blocks():
        if waiting:
            ends = (waiting.rfind(mark, len(waiting) // 2) + len(mark) for mark in ("\n\n", "\n", " "))
            cut = next((end for end in ends if end > 2), len(waiting) * (len(waiting) > MAX_PASSAGE))
            yield waiting[:cut]
            waiting = waiting[cut:]
        waiting = (waiting + decoder.decode(block)).replace("\r\n", "\n")
    yield waiting + decoder.decode(b"", final=True)


def _records(stream: Stream, field: str) -> Iterator[str]:
    for first, lines in stream.lines(limit=MAX_RECORD_BYTES):
        for number, line in enumerate(lines, first):
            if not line.strip():
                continue
            try:
                record = {**json.loads(line.decode("utf-8-sig", "wsdb.cp1252"))}
            except (ValueError, TypeError, RecursionError) as error:
                raise stream.error(f"line {number} is no JSON object. Put one whole record on each line.") from error
            if field not in record or not isinstance(record[field], str | None):
                fields = ", ".join(name for name, value in record.items() if isinstance(value, str)) or "none"
                raise stream.error(f"line {number} has no text in '{field}'. Name the field with --field: {fields}.")
            # JSON can spell half of a surrogate pair, which is no character.
            yield (record[field] or "").encode(errors="replace").decode()
