"""From concepts, labels and edges that go by identifier, to a `Lexicon`."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.arrays import ragged_range
from wsdb.errors import WsdbError
from wsdb.readers.lexicon import Lexicon

INVERSES = {"hypernym": "hyponym", "instance hypernym": "instance hyponym"}
INVERSES |= {below: above for above, below in INVERSES.items()}
NO_EXCEPTIONS = pa.schema({"pos": pa.string(), "form": pa.string(), "base": pa.string(), "line_no": pa.int32()})


def text_table(rows: list[tuple[str | None, ...]], *names: str) -> pa.Table:
    return pa.table({name: pa.array([row[place] for row in rows], pa.string()) for place, name in enumerate(names)})


def assemble(path: Path, title: str, concepts: pa.Table, labels: pa.Table, edges: pa.Table) -> Lexicon:
    """`concepts` has id, name and gloss, and perhaps pos; `edges` has source, relation and target.

    `labels` has id and lemma, a lemma's commonest concept first, and perhaps tag_count.
    """
    if not len(concepts):
        raise WsdbError(f"{path} has no concepts. Check that it is the right file, and complete.")
    if "pos" not in concepts.column_names:
        concepts = concepts.append_column("pos", pa.repeat("n", len(concepts)))
    ids = concepts["id"].combine_chunks()
    if len(repeated := np.flatnonzero(pc.index_in(ids, ids).to_numpy() != np.arange(len(ids)))):
        raise WsdbError(f"{path} defines the concept {ids[repeated[0]]} twice. Remove one of them.")
    synsets = concepts.append_column("lexicographer_file", pa.nulls(len(ids), pa.int32()))
    synsets = synsets.select(["id", "name", "pos", "lexicographer_file", "gloss"])
    return Lexicon(
        title, synsets, numbered_senses(path, ids, labels), _pointers(path, ids, edges), NO_EXCEPTIONS.empty_table()
    )


def numbered_senses(path: Path, ids: pa.Array, labels: pa.Table) -> pa.Table:
    concept_no = _numbers(path, ids, labels["id"], labels["lemma"])
    counts = labels["tag_count"] if "tag_count" in labels.column_names else np.zeros(len(labels), dtype=np.int32)
    senses = pa.table(
        {"concept_no": concept_no, "lemma": labels["lemma"], "count": counts, "row": np.arange(len(labels))}
    )
    senses = senses.group_by(["concept_no", "lemma"]).aggregate([("count", "sum"), ("row", "min")]).sort_by("row_min")
    lemma_no = senses["lemma"].combine_chunks().dictionary_encode().indices.to_numpy()
    by_lemma, by_concept = (np.argsort(group, kind="stable") for group in (lemma_no, senses["concept_no"].to_numpy()))
    sense_no = np.empty(len(senses), dtype=np.int64)
    sense_no[by_lemma] = ragged_range(np.bincount(lemma_no))[1] + 1
    senses = senses.take(by_concept)
    return pa.table(
        {
            "concept_no": senses["concept_no"],
            "word_no": ragged_range(np.bincount(senses["concept_no"].to_numpy()))[1] + 1,
            "lemma": senses["lemma"],
            "sense_no": sense_no[by_concept],
            "tag_count": senses["count_sum"],
        }
    )


def _pointers(path: Path, ids: pa.Array, edges: pa.Table) -> pa.Table:
    """Each edge of the hierarchy runs both ways, as in WordNet."""
    source, target = (_numbers(path, ids, edges[a], edges[b]) for a, b in [("source", "target"), ("target", "source")])
    inverse = pa.array(INVERSES.values()).take(pc.index_in(edges["relation"], pa.array(INVERSES)))
    names = ["source_no", "relation", "target_no"]
    both = [
        pa.table([source, edges["relation"], target], names),
        pa.table([target, inverse, source], names).drop_null(),
    ]
    pointers = pa.concat_tables(both).group_by(names).aggregate([]).sort_by([(name, "ascending") for name in names])
    whole_synset = pa.array(np.zeros(len(pointers), dtype=np.int32))
    return pointers.append_column("source_word_no", whole_synset).append_column("target_word_no", whole_synset)


def _numbers(path: Path, ids: pa.Array, wanted: pa.ChunkedArray, asking: pa.ChunkedArray) -> pa.ChunkedArray:
    numbers = pc.index_in(wanted, ids)
    if numbers.null_count:
        first = pc.index(numbers.is_null(), True).as_py()
        raise WsdbError(
            f"{path} links {asking[first]} to the unknown concept {wanted[first]}. "
            "Define that concept, or remove the link."
        )
    return numbers
