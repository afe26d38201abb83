"""The record that every source of a taxonomy is read into."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import Ints

HYPERNYM_RELATIONS = ("hypernym", "instance hypernym")


@dataclass(frozen=True)
class Lexicon:
    """Concepts are numbered by their row in `synsets`, where those of one part of speech stand together."""

    title: str
    # id, name, pos, lexicographer_file, gloss
    synsets: pa.Table
    # concept_no, word_no, lemma, sense_no, tag_count; in the order of the first two
    senses: pa.Table
    # source_no, relation, target_no, source_word_no, target_word_no (0 for the whole synset)
    pointers: pa.Table
    # pos, form, base, line_no: irregular inflections
    exceptions: pa.Table
    language: str = "en"

    @cached_property
    def concept_ranges(self) -> dict[str, range]:
        """The concept numbers of each part of speech."""
        runs = pc.run_end_encode(self.synsets["pos"].combine_chunks())
        ends = runs.run_ends.to_pylist()
        return dict(zip(runs.values.to_pylist(), map(range, [0, *ends], ends), strict=False))

    def hypernym_edges(self, concepts: range) -> tuple[Ints, Ints]:
        """Child and parent of the edges among these concepts, numbered from the first of them."""
        edges = self.pointers.filter(pc.is_in(self.pointers["relation"], pa.array(HYPERNYM_RELATIONS)))
        ends = np.stack([edges["source_no"].to_numpy(), edges["target_no"].to_numpy()]) - concepts.start
        child, parent = ends[:, ((ends >= 0) & (ends < len(concepts))).all(axis=0)]
        return child, parent

    def lemma_texts(self) -> pa.Array:
        """Each concept's lemmas as one text."""
        starts = np.searchsorted(self.senses["concept_no"].to_numpy(), np.arange(len(self.synsets) + 1))
        lemmas = pa.ListArray.from_arrays(starts.astype(np.int32), self.senses["lemma"].combine_chunks())
        return pc.binary_join(lemmas, ", ")
