"""Files of synonyms or antonyms: a word and its partners on each line, or the Paraphrase Database."""

import re
from collections.abc import Iterator
from pathlib import Path

from wsdb.readers.streams import Stream, open_stream

# PPDB 2.0 ends each line with one of these. Only the first two say that a pair is of one kind or the other.
PPDB_RELATIONS = {"Equivalence": "synonym", "Exclusion": "antonym"} | dict.fromkeys(
    ["ForwardEntailment", "ReverseEntailment", "OtherRelated", "Independent"], "neither"
)
NUMBER = re.compile(r"[-+]?[\d.]+")


def read_constraints(path: Path, relation: str) -> list[tuple[str, str]]:
    """The file's pairs. `relation` is synonym or antonym."""
    with open_stream(path) as stream:
        pairs = []
        for number, line in numbered_lines(stream):
            word, *partners = _ppdb_words(line, relation) if "|||" in line else _words(line)
            if word and not partners:
                raise stream.error(f"line {number} has one word. Give two or more on each line, such as 'cup mug'.")
            pairs += [(word, partner) for partner in partners]
        if not pairs:
            raise stream.error(f"it has no {relation}s. Give a file with two words on each line, or one of PPDB's.")
    return pairs


def numbered_lines(stream: Stream) -> Iterator[tuple[int, str]]:
    """The lines of a UTF-8 file that are neither blank nor comments, stripped."""
    for first, lines in stream.lines():
        for number, data in enumerate(lines, first):
            line = data.decode("utf-8", "replace").strip("\ufeff \t\r\n")
            if "\0" in line or ("\ufffd" in line and "\ufffd".encode() not in data):
                raise stream.error(f"line {number} is not UTF-8 text. Save the file as plain text in UTF-8.")
            if line and not line.startswith("#"):
                yield number, line


def _words(line: str) -> list[str]:
    """Tabs or commas let a word have spaces. A number after the first two is a weight, and is passed over."""
    separator = next((mark for mark in "\t," if mark in line), None)
    words = list(filter(None, (word.strip(' "') for word in line.split(separator)))) or [""]
    return words[:2] + [word for word in words[2:] if not NUMBER.fullmatch(word)]


def _ppdb_words(line: str, relation: str) -> list[str]:
    fields = [field.strip() for field in line.split("|||")]
    return fields[1:3] if PPDB_RELATIONS.get(fields[-1], relation) == relation else [""]
