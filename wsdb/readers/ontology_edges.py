"""A plain list of edges: a child, its parent, and perhaps the child's labels."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers.formats import read_bytes, text_lines
from wsdb.readers.lexicon import Lexicon
from wsdb.readers.ontology_parts import assemble
from wsdb.readers.rows import COMMENT, Rows, split_rows

HEADERS = {
    "child": r"(child|concept|term|node|hyponym|sub(class|type)?|narrower|id|code)[ _-]?(id|code)?",
    "parent": r"(parent|hypernym|super(class|type)?|broader|is[ _-]?a)[ _-]?(id|code)?",
    "label": r"(child[ _-]?)?(labels?|names?|words?|lemmas?|synonyms?)",
}
# A title may stand above the header.
HEADER_WITHIN_ROWS = 10


def read_edge_list(path: Path, notify: Callable[[str], None]) -> Lexicon:
    lines = text_lines(path, read_bytes(path))
    rows = split_rows(lines)
    is_comment = pc.match_substring_regex(lines, f"^(?:{COMMENT})").to_numpy(zero_copy_only=False)
    body = np.flatnonzero((rows.filled_counts() > 0) & ~is_comment)
    places, first = _layout(rows, body[:HEADER_WITHIN_ROWS].tolist())
    body = body[first:]
    child, parent, *label_columns = (
        pc.if_else(pc.equal(c, ""), None, c) for c in (rows.column(at, body) for at in places)
    )
    if (
        row := pc.index(pc.match_substring_regex(lines.take(body), '^[^"]*("[^"]*"[^"]*)*[,;\t]"[^"]*$'), True).as_py()
    ) >= 0:
        raise WsdbError(f"{path}, line {body[row] + 1}: a quote is not closed. A cell cannot span lines.")
    if child.null_count:
        line = body[pc.index(child.is_null(), True).as_py()] + 1
        raise WsdbError(f"{path}, line {line}: the child is missing. Each row needs a child, then its parent.")
    if parent.null_count == len(parent):
        raise WsdbError(f"{path} has no edges. Each row needs a child, then its parent.")
    # Where roots have rows of their own every concept has one, and so a parent without a row is a slip.
    is_root = pc.and_(parent.is_null(), pc.is_in(child, parent))
    ids = (child if parent.null_count else pa.concat_arrays([child, parent]).drop_null()).unique()
    if len(alone := np.flatnonzero(pc.invert(pc.or_(parent.is_valid(), is_root)))):
        notify(f"{path}: {len(alone):,} concepts have no parent and no child, such as '{child[alone[0]]}'.")

    labels = pa.concat_tables(
        [*(_labels(child, column) for column in label_columns), pa.table({"id": ids, "lemma": ids})]
    )
    names = labels["lemma"].take(pc.index_in(ids, labels["id"]))
    concepts = pa.table({"id": ids, "name": names, "gloss": pa.nulls(len(ids), pa.string())})
    edges = pa.table({"source": child, "relation": pa.repeat("hypernym", len(child)), "target": parent}).drop_null()
    return assemble(path, path.name, concepts, labels, edges)


def _layout(rows: Rows, top: list[int]) -> tuple[list[int], int]:
    """The columns of the child, the parent and the labels, and how many rows come before the edges."""
    for skipped, index in enumerate(top, 1):
        found = {
            role: [place for place, cell in enumerate(rows.row(index)) if re.fullmatch(pattern, cell, re.IGNORECASE)]
            for role, pattern in HEADERS.items()
        }
        if found["parent"] and (child := found["child"] or found["label"]):
            return [child[0], found["parent"][0], *found["label"]], skipped
    return list(range(max([2, *(len(rows.row(index)) for index in top)]))), 0


def _labels(child: pa.Array, cells: pa.Array) -> pa.Table:
    """A cell may hold several, with | between."""
    lists = pc.split_pattern(cells, "|")
    labels = pa.table(
        {"id": child.take(pc.list_parent_indices(lists)), "lemma": pc.utf8_trim_whitespace(lists.flatten())}
    )
    return labels.filter(pc.not_equal(labels["lemma"], ""))
