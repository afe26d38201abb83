"""Wordnets in WN-LMF, such as Open English WordNet and those of the Open Multilingual Wordnet."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError
from wsdb.readers.lexicon import Lexicon
from wsdb.readers.ontology_parts import NO_EXCEPTIONS, assemble, numbered_senses, text_table
from wsdb.readers.starter import read_builtin_wordnet
from wsdb.readers.streams import open_stream

PARTS_OF_SPEECH = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
# Where the name differs from WordNet's by more than underscores.
RELATIONS = {"also": "also see", "similar": "similar to", "entails": "entailment", "causes": "cause"} | {
    f"{prefix}_{part}": f"{part} {kind}"
    for prefix, kind in (("mero", "meronym"), ("holo", "holonym"))
    for part in ("member", "part", "substance")
}


def read_lmf(path: Path, notify: Callable[[str], None]) -> Lexicon:
    source = _only_lexicon(path)
    title, every = f"{source['label']} {source['version']}", source.get("synsets", [])
    synsets = [each for pos in "nvar" for each in every if PARTS_OF_SPEECH.get(each.get("partOfSpeech")) == pos]
    left_out = {each["id"] for each in every} - {each["id"] for each in synsets}
    if left_out:
        notify(f"{path}: left out {len(left_out):,} synsets that are no noun, verb, adjective or adverb.")
    senses = [(entry, sense) for entry in source.get("entries", []) for sense in entry.get("senses", [])]
    synset_of = {sense["id"]: sense["synset"] for _, sense in senses}
    senses = [(entry, sense) for entry, sense in senses if sense["synset"] not in left_out]
    labels = text_table([(sense["synset"], entry["lemma"]["writtenForm"]) for entry, sense in senses], "id", "lemma")
    counts = [sum(count["value"] for count in sense.get("counts", [])) for _, sense in senses]
    labels = labels.append_column("tag_count", pa.array(counts, pa.int64()))
    edges: list[tuple[str | None, ...]] = [
        (owner, RELATIONS.get(link["relType"], link["relType"].replace("_", " ")), target)
        for owner, item in [*((each["id"], each) for each in synsets), *((each["synset"], each) for _, each in senses)]
        for link in item.get("relations", [])
        if (target := synset_of.get(link["target"], link["target"])) not in left_out
    ]
    if synsets and not any(relation in ("hypernym", "hyponym") for _, relation, _ in edges):
        lexicon = _on_princeton_graph(path, title, labels)
        notify(f"{path} has no hypernyms of its own, so it takes the graph of WordNet 3.0, whose synsets it names.")
    else:
        concepts = text_table([_concept(each) for each in synsets], "id", "name", "pos", "gloss")
        lexicon = _named(assemble(path, title, concepts, labels, text_table(edges, "source", "relation", "target")))
    return replace(lexicon, exceptions=_exceptions(source), language=source["language"].lower())


def _only_lexicon(path: Path) -> Any:
    from wn import lmf

    # The library reads only a plain file.
    with TemporaryDirectory() as folder, open_stream(path) as stream, warnings.catch_warnings(action="ignore"):
        with (plain := Path(folder, "plain.xml")).open("wb") as out:
            out.writelines(stream.blocks())
        try:
            lexicons = lmf.load(plain, progress_handler=None)["lexicons"]
        except (lmf.LMFError, AssertionError, KeyError, ValueError) as error:
            cause = error.__cause__ or error
            raise WsdbError(
                f"{path} is not valid WN-LMF ({cause or 'an attribute is missing'}). Get it again."
            ) from error
    if len(lexicons) != 1 or lexicons[0].get("extends"):
        raise WsdbError(f"{path} holds {len(lexicons)} lexicons, or an extension. Give a file with one whole wordnet.")
    return lexicons[0]


def _concept(synset: Any) -> tuple[str | None, ...]:
    texts = [each["text"] for each in synset.get("definitions", [])]
    texts += [f'"{each["text"]}"' for each in synset.get("examples", [])]
    return synset["id"], synset["id"], PARTS_OF_SPEECH[synset["partOfSpeech"]], "; ".join(texts) or None


def _named(lexicon: Lexicon) -> Lexicon:
    """Synsets with names such as dog.n.01, where they have a lemma."""
    names, parts = lexicon.synsets["id"].to_pylist(), lexicon.synsets["pos"].to_pylist()
    numbers: dict[tuple[str, str], int] = {}
    rows = lexicon.senses.to_pylist()
    for sense in sorted(rows, key=lambda row: (not row["lemma"].islower(), row["sense_no"])):
        # Senses are numbered within a part of speech, over all spellings of the lemma.
        lemma, pos = key = sense["lemma"].lower().replace(" ", "_"), parts[sense["concept_no"]]
        sense["sense_no"] = numbers[key] = numbers.get(key, 0) + 1
        if sense["word_no"] == 1:
            names[sense["concept_no"]] = f"{lemma}.{pos}.{sense['sense_no']:02}"
    synsets = lexicon.synsets.set_column(1, "name", pa.array(names))
    return replace(lexicon, synsets=synsets, senses=pa.Table.from_pylist(rows, lexicon.senses.schema))


def _on_princeton_graph(path: Path, title: str, labels: pa.Table) -> Lexicon:
    wordnet = read_builtin_wordnet()
    ids = wordnet.synsets["id"].combine_chunks()
    offsets = pc.replace_substring(pc.utf8_slice_codeunits(labels["id"], -len("00001740-n")), "-s", "-a")
    if not pc.all(pc.is_in(offsets, ids)).as_py():
        raise WsdbError(f"{path} has no hypernyms, and its synsets are not WordNet 3.0's, so it gives no taxonomy.")
    senses = numbered_senses(path, ids, labels.set_column(0, "id", offsets))
    # A pointer between two English words says nothing about this language's.
    pointers = wordnet.pointers.filter(pc.equal(wordnet.pointers["source_word_no"], 0))
    return replace(wordnet, title=title, senses=senses, pointers=pointers)


def _exceptions(source: Any) -> pa.Table:
    rows = [
        {"pos": pos, "form": form["writtenForm"], "base": entry["lemma"]["writtenForm"], "line_no": 0}
        for entry in source.get("entries", [])
        if (pos := PARTS_OF_SPEECH.get(entry["lemma"]["partOfSpeech"]))
        for form in entry.get("forms", [])
    ]
    return pa.Table.from_pylist(rows, NO_EXCEPTIONS)
