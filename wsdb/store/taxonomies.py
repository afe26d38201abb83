"""WordNets and other taxonomies."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats
from wsdb.readers.lexicon import Lexicon
from wsdb.store import datasets, runs
from wsdb.store.database import Database

PARTS = ("base_synsets", "base_senses", "base_pointers", "base_exceptions", "base_ancestors", "base_ic")


@dataclass(frozen=True)
class StoredTaxonomy:
    taxonomy_id: int
    name: str
    title: str
    graph_hash: str
    gloss_hash: str | None

    @property
    def source(self) -> str:
        return f"taxonomy:{self.name}"

    @property
    def graph_input(self) -> dict[str, str]:
        return {self.source: self.graph_hash}


def stored(db: Database) -> dict[str, StoredTaxonomy]:
    return {row["name"]: StoredTaxonomy(**row) for row in db.rows("select * from base_taxonomies")}


def save(db: Database, taxonomy: StoredTaxonomy, lexicon: Lexicon, ancestors: pa.Table) -> None:
    """Store a lexicon whose synsets have their numbers and depths, in place of any under the same number."""
    _delete(db, taxonomy)
    db.insert("base_taxonomies", [vars(taxonomy)])
    parts = (lexicon.synsets, lexicon.senses, lexicon.pointers, lexicon.exceptions, ancestors)
    for table, rows in zip(PARTS, parts, strict=False):
        db.append(table, rows, taxonomy_id=taxonomy.taxonomy_id)
    runs.retire_outdated(db, taxonomy.graph_input)


def save_ic(db: Database, taxonomy: StoredTaxonomy, model: str, first_concept: int, values: Floats) -> None:
    # Adding 0 turns the root's -0.0 into 0.
    ic = pa.array(values + 0.0, mask=~np.isfinite(values))
    rows = pa.table({"concept_no": first_concept + np.arange(len(values)), "ic": ic})
    db.append("base_ic", rows, taxonomy_id=taxonomy.taxonomy_id, ic_model=model)


def stored_ic_models(db: Database, taxonomy: StoredTaxonomy) -> list[str]:
    return db.column("select distinct ic_model from base_ic where taxonomy_id = $id", id=taxonomy.taxonomy_id)


def remove(db: Database, taxonomy: StoredTaxonomy) -> None:
    runs.delete(db, runs.using(db, taxonomy.source))
    datasets.delete_lookups(db, taxonomy.source)
    _delete(db, taxonomy)


def concept_ranges(db: Database, taxonomy: StoredTaxonomy) -> dict[str, range]:
    """The concept numbers of each part of speech."""
    rows = db.rows(
        """select pos, min(concept_no) as first, max(concept_no) as last
        from base_synsets where taxonomy_id = $id group by pos""",
        id=taxonomy.taxonomy_id,
    )
    return {row["pos"]: range(row["first"], row["last"] + 1) for row in rows}


def edges(db: Database, taxonomy: StoredTaxonomy, concepts: range) -> pa.Table:
    """Child and parent, numbered from the first of `concepts`."""
    return db.table(
        """select concept_no - $first as child, ancestor_no - $first as parent from base_ancestors
        where taxonomy_id = $id and distance = 1 and concept_no between $first and $last""",
        **_within(taxonomy, concepts),
    )


def senses(db: Database, taxonomy: StoredTaxonomy, concepts: range) -> pa.Table:
    """Grouped by lemma, commonest sense first, and numbered from the first of `concepts`."""
    return db.table(
        """select lemma, concept_no - $first as concept, tag_count from base_senses
        where taxonomy_id = $id and concept_no between $first and $last order by lemma, sense_no, concept_no""",
        **_within(taxonomy, concepts),
    )


def exceptions(db: Database, taxonomy: StoredTaxonomy, pos: str) -> dict[str, list[str]]:
    rows = db.rows(
        """select form, list(base order by base) as bases from base_exceptions
        where taxonomy_id = $id and pos = $pos group by form""",
        id=taxonomy.taxonomy_id,
        pos=pos,
    )
    return {row["form"]: row["bases"] for row in rows}


def _within(taxonomy: StoredTaxonomy, concepts: range) -> dict[str, int]:
    return {"id": taxonomy.taxonomy_id, "first": concepts.start, "last": concepts.stop - 1}


def _delete(db: Database, taxonomy: StoredTaxonomy) -> None:
    for table in ("base_taxonomies", *PARTS):
        db.execute(f"delete from {table} where taxonomy_id = $id", id=taxonomy.taxonomy_id)
