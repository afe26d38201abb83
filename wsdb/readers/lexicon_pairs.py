"""A wordnet's synonyms and antonyms, as pairs of lemmas."""

import pyarrow as pa
import pyarrow.compute as pc

from wsdb.readers.lexicon import Lexicon

Pairs = list[tuple[str, str]]


def synonym_pairs(lexicon: Lexicon, concepts: range | None = None) -> Pairs:
    """The lemmas that share a synset, of all concepts or of these."""
    senses = _senses(lexicon)
    if concepts is not None:
        senses = senses.filter((pc.field("concept_no") >= concepts.start) & (pc.field("concept_no") < concepts.stop))
    both = senses.join(senses, "concept_no", left_suffix="1", right_suffix="2")
    return _pairs(both.filter(pc.field("word_no1") < pc.field("word_no2")))


def antonym_pairs(lexicon: Lexicon) -> Pairs:
    pairs, senses = lexicon.pointers.filter(pc.field("relation") == "antonym"), _senses(lexicon)
    for end, lemma in (("source", "lemma1"), ("target", "lemma2")):
        keys = [f"{end}_no", f"{end}_word_no"]
        ends = senses.rename_columns([*keys, lemma])
        ends = ends.cast(pa.schema([*map(pairs.schema.field, keys), ends.schema.field(lemma)]))
        pairs = pairs.join(ends, keys, join_type="inner")
    return _pairs(pairs)


def _senses(lexicon: Lexicon) -> pa.Table:
    return lexicon.senses.select(["concept_no", "word_no", "lemma"])


def _pairs(table: pa.Table) -> Pairs:
    # A join's order changes from run to run.
    table = table.sort_by([("lemma1", "ascending"), ("lemma2", "ascending")])
    return list(zip(table["lemma1"].to_pylist(), table["lemma2"].to_pylist(), strict=True))
