"""WordNets and other taxonomies."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats
from wsdb.errors import WsdbError, unknown
from wsdb.readers.lexicon import Lexicon
from wsdb.store import datasets, runs
from wsdb.store.database import Database

PARTS = ("base_synsets", "base_senses", "base_pointers", "base_exceptions", "base_ancestors", "base_ic")


@dataclass(frozen=True)
class StoredTaxonomy:
    taxonomy_id: int
    name: str
    title: str
    language: str
    graph_hash: str
    gloss_hash: str | None

    @property
    def source(self) -> str:
        return f"taxonomy:{self.name}"

    @property
    def graph_input(self) -> dict[str, str]:
        return {self.source: self.graph_hash}

    @property
    def gloss_input(self) -> dict[str, str]:
        return {f"glosses:{self.name}": self.gloss_hash or ""}


def stored(db: Database) -> dict[str, StoredTaxonomy]:
    return {row["name"]: StoredTaxonomy(**row) for row in db.rows("select * from base_taxonomies")}


def named(db: Database, name: str) -> StoredTaxonomy:
    known = stored(db)
    if name in known:
        return known[name]
    if name != "wordnet":
        raise unknown("taxonomy", name, known, "`wsdb list taxonomies` shows what is loaded.")
    others = f" For the taxonomy that is loaded, name it, as in lin:taxonomy={min(known)}." if known else ""
    raise WsdbError(f"WordNet is not loaded. Run `wsdb ingest wordnet` first.{others}")


def save(db: Database, taxonomy: StoredTaxonomy, lexicon: Lexicon, ancestors: pa.Table) -> None:
    """Store a lexicon whose synsets have their numbers and depths, in place of any under the same number."""
    delete(db, taxonomy)
    db.insert("base_taxonomies", [vars(taxonomy)])
    parts = (lexicon.synsets, lexicon.senses, lexicon.pointers, lexicon.exceptions, ancestors)
    for table, rows in zip(PARTS, parts, strict=False):
        db.append(table, rows, taxonomy_id=taxonomy.taxonomy_id)
    runs.retire_outdated(db, taxonomy.graph_input | taxonomy.gloss_input)


def save_ic(
    db: Database, taxonomy: StoredTaxonomy, model: str, first_concept: int, values: Floats, counts: str | None = None
) -> None:
    # Adding 0 turns the root's -0.0 into 0.
    ic = pa.array(values + 0.0, mask=~np.isfinite(values))
    rows = pa.table({"concept_no": first_concept + np.arange(len(values)), "ic": ic})
    db.append("base_ic", rows, taxonomy_id=taxonomy.taxonomy_id, ic_model=model, count_set=counts)


def stored_ic_models(db: Database, taxonomy: StoredTaxonomy) -> list[str]:
    return db.column("select distinct ic_model from base_ic where taxonomy_id = $id", id=taxonomy.taxonomy_id)


def remove(db: Database, taxonomy: StoredTaxonomy) -> None:
    runs.delete(db, runs.using(db, taxonomy.source))
    datasets.delete_lookups(db, taxonomy.source)
    delete(db, taxonomy)


def load(db: Database, taxonomy: StoredTaxonomy) -> Lexicon:
    queries = [
        "select id, name, pos, lexicographer_file, gloss from base_synsets where {} order by concept_no",
        "select * exclude (taxonomy_id) from base_senses where {} order by concept_no, word_no",
        "select * exclude (taxonomy_id) from base_pointers where {}",
        "select * exclude (taxonomy_id) from base_exceptions where {} order by pos, line_no, base",
    ]
    synsets, *others = (db.table(query.format("taxonomy_id = $id"), id=taxonomy.taxonomy_id) for query in queries)
    return Lexicon(taxonomy.title, synsets, *others, language=taxonomy.language)  # type: ignore[misc]


def delete(db: Database, taxonomy: StoredTaxonomy) -> None:
    """Its rows alone; the runs that used it stay."""
    for table in ("base_taxonomies", *PARTS):
        db.execute(f"delete from {table} where taxonomy_id = $id", id=taxonomy.taxonomy_id)
