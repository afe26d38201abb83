"""Corpus counts of WordNet's synsets, in the files of Pedersen's WordNet-InfoContent."""

import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Floats
from wsdb.errors import WsdbError
from wsdb.readers.formats import read_bytes, text_lines
from wsdb.readers.wordnet_files import NLTK_PREFIX, nltk_corpus, read_file

LINE = r"(?i)^\s*(?P<offset>\d{1,8})(?P<pos>[nv])\s+(?P<count>\d{1,30}\.?\d*(?:e[-+]?\d\d?)?)(?P<root>\s+ROOT)?\s*$"
# Pedersen's files lack the 59 verbs below WordNet 3.0's cycle, which then count 0.
MAY_BE_ABSENT = 0.005


@dataclass(frozen=True)
class Counts:
    # For each concept; a count includes the descendants'.
    values: Floats
    # For each part of speech that was counted.
    totals: dict[str, float]


def read_count_files(source: str) -> dict[str, pa.Table]:
    """By file name, the rows id, pos, count and is_root. `source` is a file, a folder or zip of them, or nltk:NAME."""
    wanted = source.removeprefix(NLTK_PREFIX).removeprefix("ic-").removesuffix(".dat")
    is_nltk = source.startswith(NLTK_PREFIX)
    path = nltk_corpus("wordnet_ic") if is_nltk else Path(source)
    if not path.is_dir() and not zipfile.is_zipfile(path):
        return {path.name: _rows(path, read_bytes(path))}
    top: Path | zipfile.Path = path if path.is_dir() else zipfile.Path(path)
    files = [
        (folder, file.name)
        for folder in [top, *(inner for inner in top.iterdir() if inner.is_dir())]
        for file in folder.iterdir()
        if re.fullmatch(f"ic-{re.escape(wanted) if is_nltk and wanted != 'wordnet_ic' else '.*'}\\.dat", file.name)
    ]
    if not files:
        raise WsdbError(
            f"{path} has no file named ic-{wanted if is_nltk else '*'}.dat. Give one, such as ic-brown.dat."
        )
    return {name: _rows(path / name, read_file(folder, name)) for folder, name in sorted(files, key=lambda f: f[1])}


def _rows(path: Path, data: bytes) -> pa.Table:
    lines = text_lines(path, data)
    parts = pc.extract_regex(lines, LINE)
    is_other = pc.and_(parts.is_null(), pc.invert(pc.match_substring_regex(lines, r"^\s*(wnver::.*)?$")))
    if (line := pc.index(is_other, True).as_py()) >= 0:
        raise WsdbError(
            f"{path}, line {line + 1}: expected an offset and a count, such as '1930n 69661'. "
            "Give a whole count file, such as ic-brown.dat."
        )
    offset, pos, count, root = parts.drop_null().flatten()
    if not len(offset):
        raise WsdbError(f"{path} has no counts. Give a count file, such as ic-brown.dat.")
    pos = pc.utf8_lower(pos)
    ids = pc.binary_join_element_wise(pc.utf8_lpad(offset, 8, "0"), pos, "-")
    return pa.table({"id": ids, "pos": pos, "count": count.cast(pa.float64()), "is_root": pc.not_equal(root, "")})


def fit_counts(rows: pa.Table, synsets: pa.Table) -> tuple[Counts, dict[str, str]]:
    """The counts of each part of speech whose synsets are this WordNet's, and what is wrong with the others."""
    counts, faults = Counts(np.zeros(len(synsets)), {}), {}
    for pos in rows["pos"].unique().to_pylist():
        own = rows.filter(pc.equal(rows["pos"], pos))
        concepts, expected = pc.index_in(own["id"], synsets["id"]), pc.sum(pc.equal(synsets["pos"], pos)).as_py()
        total = pc.sum(own["count"].filter(own["is_root"])).as_py()
        if concepts.null_count:
            faults[pos] = f"{concepts.null_count:,} of its {len(own):,} synsets are not in it"
        elif not (1 - MAY_BE_ABSENT) * expected <= len(concepts.unique()) == len(own):
            faults[pos] = f"it has {len(own):,} lines for {expected:,} synsets"
        elif not total:
            faults[pos] = "no line marked ROOT has a count"
        else:
            counts.values[concepts.to_numpy()], counts.totals[pos] = own["count"].to_numpy(), total
    return counts, faults
