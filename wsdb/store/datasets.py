"""Datasets: their rows, and the suites that they form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.errors import unknown
from wsdb.hashing import hash_values
from wsdb.readers.pairs import PairFile
from wsdb.store import runs
from wsdb.store.database import Database, Row


@dataclass(frozen=True)
class Dataset:
    dataset_id: int
    name: str
    source: str
    pairs: int
    rated: int
    words_hash: str
    tags_hash: str
    content_hash: str
    family: str
    declared_family: str | None = None
    kind: str | None = None
    citation: str | None = None
    scale_low: float | None = None
    scale_high: float | None = None

    @property
    def words_input(self) -> dict[str, str]:
        return {f"words:{self.dataset_id}": self.words_hash}

    @property
    def tags_input(self) -> dict[str, str]:
        return {f"tags:{self.dataset_id}": self.tags_hash}

    @property
    def kind_input(self) -> dict[str, str]:
        return {f"kind:{self.dataset_id}": self.kind or "unknown"}


def stored(db: Database) -> dict[str, Dataset]:
    return {row["name"]: Dataset(**row) for row in db.rows("select * from base_datasets order by dataset_id")}


def named(db: Database, names: Iterable[str]) -> list[Dataset]:
    known, names = stored(db), list(dict.fromkeys(names))
    for name in names:
        if name not in known:
            raise unknown("dataset", name, known, "`wsdb list datasets` shows what is loaded.")
    return [known[name] for name in names]


def save(db: Database, dataset: Dataset) -> None:
    db.execute("delete from base_datasets where dataset_id = $id", id=dataset.dataset_id)
    db.insert("base_datasets", [vars(dataset)])
    runs.retire_outdated(db, dataset.kind_input | ratings_input(db))


def ratings_input(db: Database) -> dict[str, str]:
    """All rated datasets, with their kinds and families, as one input of whatever learns from them."""
    rated = [(each.content_hash, each.kind, each.family) for each in stored(db).values() if each.rated]
    return {"ratings": hash_values(rated)}


def save_rows(db: Database, dataset: Dataset, file: PairFile) -> None:
    _delete(db, dataset, "base_pairs", "base_attributes")
    pair_no = pa.array(np.arange(1, dataset.pairs + 1, dtype=np.int32))
    pairs = file.pairs.append_column("pair_no", pair_no)
    if file.raters is not None:
        pairs = pairs.append_column("ratings", file.raters)
    db.append("base_pairs", pairs, dataset_id=dataset.dataset_id)
    for attribute, values in zip(file.extras.column_names, file.extras.columns, strict=True):
        column = pa.table({"pair_no": pair_no, "value": values})
        db.append("base_attributes", column, dataset_id=dataset.dataset_id, attribute=attribute)
    runs.retire_outdated(db, dataset.words_input | dataset.tags_input)


def remove(db: Database, dataset: Dataset) -> None:
    runs.delete(db, [run.run_id for run in runs.all_runs(db).values() if run.dataset_id == dataset.dataset_id])
    _delete(db, dataset, "base_datasets", "base_pairs", "base_attributes", "base_suites", "base_lookups")
    runs.retire_outdated(db, ratings_input(db))


def rows(db: Database, dataset: Dataset, chosen: range | None = None) -> pa.Table:
    """All rows, or the chosen ones, counted from 0."""
    chosen = chosen or range(dataset.pairs)
    return db.table(
        """select pair_no, word1, word2, pos1, pos2, gold from base_pairs
        where dataset_id = $id and pair_no > $skip and pair_no <= $last order by pair_no""",
        id=dataset.dataset_id,
        skip=chosen.start,
        last=chosen.stop,
    )


def pair_numbers(db: Database) -> pa.Table:
    """The rows of the rated datasets in order, each with a number that it shares with all rows of the same words."""
    return db.table(
        """select dataset_id, gold,
            dense_rank() over (order by pair_key(replace(word1, '_', ' '), replace(word2, '_', ' '))) as pair
        from base_pairs join base_datasets using (dataset_id) where rated > 0 order by dataset_id, pair_no"""
    )


def words(db: Database, datasets: Iterable[Dataset]) -> list[str]:
    return db.column(
        "select distinct unnest([word1, word2]) from base_pairs where dataset_id in (select unnest($ids))",
        ids=[dataset.dataset_id for dataset in datasets],
    )


def save_lookups(db: Database, source: str, datasets: Iterable[Dataset], lookups: pa.Table) -> None:
    """Record what the words of these datasets matched in a taxonomy or a model."""
    ids = [dataset.dataset_id for dataset in datasets]
    chosen = "dataset_id in (select unnest($ids))"
    db.execute(f"delete from base_lookups where source = $source and {chosen}", source=source, ids=ids)
    db.execute(
        f"""insert into base_lookups by name
        select dataset_id, $source as source, found.*
        from (select distinct dataset_id, unnest([word1, word2]) as word from base_pairs where {chosen})
        join found using (word)""",
        found=lookups,
        source=source,
        ids=ids,
    )


def delete_lookups(db: Database, source: str) -> None:
    db.execute("delete from base_lookups where source = $source", source=source)


def audit_summary(db: Database, names: Sequence[str]) -> list[Row]:
    query = "select * from audit_summary where list_contains($names, dataset) order by all"
    return db.rows(query, names=list(names)) if names else []


def own_suites(db: Database) -> list[str]:
    return db.column("select distinct suite from base_suites")


def save_suite(db: Database, suite: str, datasets: Iterable[Dataset]) -> None:
    """A suite with no datasets ceases to exist."""
    db.execute("delete from base_suites where suite = $suite", suite=suite)
    db.insert("base_suites", [{"suite": suite, "dataset_id": dataset.dataset_id} for dataset in datasets])


def _delete(db: Database, dataset: Dataset, *tables: str) -> None:
    for table in tables:
        db.execute(f"delete from {table} where dataset_id = $id", id=dataset.dataset_id)
