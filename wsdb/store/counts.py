"""Corpus counts of a taxonomy's concepts. They belong to a graph, and serve any taxonomy that has that graph."""

import json
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.readers.counts import Counts
from wsdb.store import runs
from wsdb.store.database import Database


@dataclass(frozen=True)
class CountSet:
    name: str
    source: str
    graph_hash: str
    content_hash: str
    # JSON: the total of each part of speech.
    totals: str

    @property
    def as_input(self) -> dict[str, str]:
        return {f"counts:{self.name}": self.content_hash}


def stored(db: Database) -> dict[str, CountSet]:
    return {row["name"]: CountSet(**row) for row in db.rows("select * from base_count_sets order by name")}


def save(db: Database, record: CountSet, counts: Counts) -> None:
    _delete(db, record)
    db.insert("base_count_sets", [vars(record)])
    rows = pa.table({"concept_no": np.arange(len(counts.values)), "count": counts.values})
    db.append("base_counts", rows, count_set=record.name)
    runs.retire_outdated(db, record.as_input)


def load(db: Database, record: CountSet) -> Counts:
    rows = db.table("select count from base_counts where count_set = $name order by concept_no", name=record.name)
    return Counts(rows["count"].to_numpy(), json.loads(record.totals))


def remove(db: Database, record: CountSet) -> None:
    runs.delete(db, runs.using(db, *record.as_input))
    _delete(db, record)


def _delete(db: Database, record: CountSet) -> None:
    for table, column in (("base_count_sets", "name"), ("base_counts", "count_set"), ("base_ic", "count_set")):
        db.execute(f"delete from {table} where {column} = $name", name=record.name)
