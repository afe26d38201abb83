"""Wn as a peer. It ships no WordNet, so it is given the same hierarchy as a lexicon of its own kind."""

from pathlib import Path

import wn
import wn.similarity

from benchmarks.harness import Timing, time_call
from wsdb.arrays import Ints
from wsdb.taxonomy.graph import Taxonomy


def time_paths(taxonomy: Taxonomy, left: Ints, right: Ints, folder: Path) -> Timing:
    synsets = [{"id": f"c{number}", "ili": "", "partOfSpeech": "n", "relations": []} for number in range(taxonomy.size)]
    for child, parent in zip(taxonomy.child, taxonomy.parent, strict=True):
        synsets[child]["relations"].append({"target": f"c{parent}", "relType": "hypernym", "meta": None})
    about = dict.fromkeys(("id", "label", "email", "license", "version"), "nouns")
    lexicon = {**about, "language": "en", "meta": None, "synsets": [{**each, "meta": None} for each in synsets]}
    wn.config.data_directory = folder / "wn"
    wn.add_lexical_resource({"lmf_version": "1.0", "lexicons": [lexicon]}, progress_handler=None)
    nouns = wn.Wordnet("nouns", expand="")
    pairs = [(nouns.synset(f"c{a}"), nouns.synset(f"c{b}")) for a, b in zip(left, right, strict=True)]
    return time_call(lambda: [wn.similarity.path(a, b) for a, b in pairs], 1)
