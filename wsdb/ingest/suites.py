"""Suites that users define."""

from collections.abc import Sequence

from wsdb.errors import WsdbError, check_name
from wsdb.ingest.datasets import KINDS
from wsdb.store import datasets
from wsdb.store.database import Database


def define(db: Database, name: str, dataset_names: Sequence[str], replace: bool) -> None:
    if check_name(name).lower() in (*KINDS, "all"):
        raise WsdbError(f"The suite '{name}' follows from the datasets' --kind. Choose another name.")
    members = datasets.named(db, dataset_names)
    if not members:
        raise WsdbError("A suite needs at least one dataset.")
    usable = db.column("select dataset from suite_datasets where suite = 'all'")
    for dataset in members:
        if dataset.name not in usable:
            raise WsdbError(f"'{dataset.name}' cannot be in a suite: that takes four ratings, not all equal.")
    earlier = db.column("select dataset from suite_datasets where suite = $name", name=name)
    if earlier and set(earlier) != set(dataset_names) and not replace:
        raise WsdbError(f"The suite '{name}' exists, with other datasets. Give --replace.")
    with db.transaction():
        datasets.save_suite(db, name, members)
