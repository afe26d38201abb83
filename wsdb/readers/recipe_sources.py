"""What the best recipe takes from registries: spaCy's English vectors, and synonyms from the Paraphrase Database."""

import io
import re
import tarfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.readers.downloads import Download
from wsdb.vectors.pooling import Vectors

SPACY = Download(
    "https://conda.anaconda.org/conda-forge/noarch/spacy-model-en_core_web_lg-3.8.0-pyhd8ed1ab_0.conda",
    "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
)
PPDB_PACKAGE, PPDB_FILE = "mwa_ppdb", "ppdb-1.0-xxxl-lexical.extended.synonyms.uniquepairs"

# spaCy's key2row is a MessagePack map of unsigned integers, after a header of five bytes.
_INTEGER = re.compile(rb"[\x00-\x7f]|\xcc.|\xcd.{2}|\xce.{4}|\xcf.{8}", re.DOTALL)
_MULTIPLIER, _BITS = 0xC6A4A7935BD1E995, 2**64 - 1


def spacy_vectors(package: Path, words: Iterable[str]) -> tuple[list[str], Vectors]:
    """Those of the words that the conda package has, and their vectors. None of its code is run."""
    files = _unpacked(package, ["vocab/key2row", "vocab/vectors"])
    numbers = [int.from_bytes(each[1:] or each) for each in _INTEGER.findall(files["vocab/key2row"], 5)]
    row_of_key, rows = dict(zip(numbers[::2], numbers[1::2], strict=True)), {}
    for word in words:
        # Words that are also spaCy's symbols, such as 'number', have no hash; with a capital they have the same row.
        keys = (spacy_key(form) for form in (word, word.capitalize()))
        if (key := next((key for key in keys if key in row_of_key), None)) is not None:
            rows[word] = row_of_key[key]
    return list(rows), np.load(io.BytesIO(files["vocab/vectors"]), allow_pickle=False)[list(rows.values())]


def spacy_key(word: str) -> int:
    """MurmurHash64A with the seed 1."""
    data = word.encode()
    whole, state = len(data) // 8 * 8, (1 ^ len(data) * _MULTIPLIER) & _BITS
    for start in range(0, whole, 8):
        block = int.from_bytes(data[start : start + 8], "little") * _MULTIPLIER & _BITS
        state = (state ^ (block ^ block >> 47) * _MULTIPLIER) * _MULTIPLIER & _BITS
    if whole < len(data):
        state = (state ^ int.from_bytes(data[whole:], "little")) * _MULTIPLIER & _BITS
    state = (state ^ state >> 47) * _MULTIPLIER & _BITS
    return state ^ state >> 47


def ppdb_synonyms() -> list[list[str]]:
    """The pairs of plain words in NLTK's file, which it downloads if need be. The rest are numbers and marks."""
    import nltk

    def installed() -> Path | None:
        places = (Path(root, "misc", PPDB_PACKAGE, PPDB_FILE) for root in nltk.data.path)
        return next(filter(Path.is_file, places), None)

    if path := installed() or (nltk.download(PPDB_PACKAGE, quiet=True) and installed()):
        pairs = (line.split("\t") for line in path.read_text("utf-8", "replace").splitlines())
        return [pair for pair in pairs if len(pair) == 2 and all(word.replace("-", "").isalpha() for word in pair)]
    raise WsdbError(
        f"NLTK has no '{PPDB_PACKAGE}' here and could not download it. Set NLTK_DATA to the folder that has it."
    )


def _unpacked(package: Path, endings: list[str]) -> dict[str, bytes]:
    """A conda package is a zip that holds its files as one tar, compressed by zstd."""
    files = {}
    with zipfile.ZipFile(package) as outer:
        packed = outer.open(next(name for name in outer.namelist() if name.startswith("pkg-")))
        with pa.CompressedInputStream(packed, "zstd") as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                for ending in filter(member.name.endswith, endings):
                    if file := tar.extractfile(member):
                        files[ending] = file.read()
    return files
