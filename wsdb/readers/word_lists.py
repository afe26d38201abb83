"""A list of words or concepts, one a line."""

from pathlib import Path

from wsdb.readers.formats import read_bytes, text_lines


def read_word_list(path: Path) -> list[str]:
    return [word for line in text_lines(path, read_bytes(path)).to_pylist() if (word := line.strip())]
