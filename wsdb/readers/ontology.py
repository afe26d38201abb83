"""Taxonomies other than WordNet's database files. The format comes from the content."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers.lexicon import Lexicon
from wsdb.readers.ontology_edges import read_edge_list
from wsdb.readers.ontology_lmf import read_lmf
from wsdb.readers.ontology_obo import read_obo
from wsdb.readers.pairs import read_pairs
from wsdb.readers.streams import open_stream

Notify = Callable[[str], None]


def read_ontology(path: Path, notify: Notify) -> Lexicon:
    with open_stream(path) as stream:
        head = stream.read(1 << 16)
    if b"<LexicalResource" in head:
        return read_lmf(path, notify)
    if re.search(rb"(?m)^(\xef\xbb\xbf)?(format-version:|\[Term\])", head):
        return read_obo(path, notify)
    if re.search(rb"<rdf:RDF|<Ontology|@prefix|\"graphs\"", head[:4096]) or head[257:262] == b"ustar":
        raise WsdbError(f"{path} is OWL, RDF or an archive. Give an OBO file, a WN-LMF file or a child-parent list.")
    return read_edge_list(path, notify)


def with_annotations(lexicon: Lexicon, path: Path, columns: list[str] | None, notify: Notify) -> Lexicon:
    """Make each thing in a file of things and concepts, such as a gene, a word whose senses are its concepts."""
    rows = read_pairs(path, columns or ["1", "2"]).pairs
    concepts = pc.index_in(rows["word2"], lexicon.synsets["id"])
    if concepts.null_count == len(rows):
        raise WsdbError(
            f"{path} names no concept of {lexicon.title}, such as {lexicon.synsets['id'][0]}, in its second column. "
            "Give the columns of the things and of the concepts with --columns."
        )
    if concepts.null_count:
        example = rows["word2"].filter(concepts.is_null())[0]
        notify(
            f"{path}: left out {concepts.null_count:,} rows whose concept is unknown or obsolete, such as {example}."
        )
    added = pa.table({"concept_no": concepts, "lemma": rows["word1"]}).drop_null()
    added = added.group_by(["concept_no", "lemma"], use_threads=False).aggregate([])
    # A gene may be spelt like a term's synonym, and must not take that term as one of its own.
    own = lexicon.senses.filter(pc.invert(pc.is_in(lexicon.senses["lemma"], added["lemma"].combine_chunks())))
    after = np.arange(len(added)) + 1 + pc.max(lexicon.senses["word_no"]).as_py()
    for name, values in {"word_no": after, "sense_no": np.ones_like(after), "tag_count": np.zeros_like(after)}.items():
        added = added.append_column(name, [values])
    senses = pa.concat_tables([own, added], promote_options="permissive")
    return replace(lexicon, senses=senses.sort_by([("concept_no", "ascending"), ("word_no", "ascending")]))
