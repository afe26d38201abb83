"""The record that every source of a taxonomy is read into."""

from dataclasses import dataclass

import pyarrow as pa

HYPERNYM_RELATIONS = ("hypernym", "instance hypernym")


@dataclass(frozen=True)
class Lexicon:
    """Concepts are numbered by their row in `synsets`, where those of one part of speech stand together."""

    title: str
    # id, name, pos, lexicographer_file, gloss
    synsets: pa.Table
    # concept_no, word_no, lemma, sense_no, tag_count
    senses: pa.Table
    # source_no, relation, target_no, source_word_no, target_word_no (0 for the whole synset)
    pointers: pa.Table
    # pos, form, base: irregular inflections
    exceptions: pa.Table
