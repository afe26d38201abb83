"""Real text for the corpus benchmarks: NLTK's Brown, Reuters and Gutenberg corpora, a document on each line."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from wsdb.readers.wordnet_files import nltk_corpus

# The names of each corpus's documents, which leave out its notes and lists.
DOCUMENTS = {"brown": r"c[a-r]\d\d", "reuters": r"\d+", "gutenberg": r".*\.txt"}


def write_real_text(path: Path) -> Path:
    with path.open("w") as file:
        for name, pattern in DOCUMENTS.items():
            found = nltk_corpus(name)
            for text in _texts(found if found.is_dir() else zipfile.Path(found), pattern):
                # Brown has a tag after every word.
                print(json.dumps({"text": re.sub(r"/\S+", "", text) if name == "brown" else text}), file=file)
    return path


def _texts(folder: Path | zipfile.Path, pattern: str) -> Iterator[str]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _texts(entry, pattern)
        elif re.fullmatch(pattern, entry.name):
            yield entry.read_bytes().decode("latin-1")
