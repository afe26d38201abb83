"""The built-in WordNet 3.0: everything but the glosses, as Parquet files."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wsdb import starter
from wsdb.readers.lexicon import Lexicon

FOLDER = Path(starter.__file__).parent
PARTS = ("synsets", "senses", "pointers", "exceptions")


def read_builtin_wordnet() -> Lexicon:
    synsets, *others = (pq.ParquetFile(FOLDER / f"wordnet_{part}.parquet").read() for part in PARTS)
    return Lexicon("WordNet 3.0", synsets.append_column("gloss", pa.nulls(len(synsets), pa.string())), *others)
