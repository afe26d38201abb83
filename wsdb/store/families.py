"""Families: datasets that share most of their pairs, and so are one piece of evidence."""

from wsdb.store import datasets, runs
from wsdb.store.database import Database

SHARE_THAT_JOINS = 0.9


def assign(db: Database) -> None:
    """Work out every family afresh, so that the order of loading does not matter."""
    known = datasets.stored(db)
    holders = db.rows(
        """select distinct on (dataset) dataset, other, share
        from dataset_overlaps order by dataset, shared desc, other_pairs desc, other"""
    )
    joins = {row["dataset"]: row["other"] for row in holders if row["share"] >= SHARE_THAT_JOINS}

    def family(name: str) -> str:
        trail: list[str] = []
        while name in joins and not known[name].declared_family and name not in trail:
            trail.append(name)
            name = joins[name]
        # Datasets that hold each other form a loop, which takes the name of its largest member.
        loop = trail[trail.index(name) :] if name in trail else [name]
        return known[name].declared_family or min(loop, key=lambda member: (-known[member].pairs, member))

    for name, dataset in known.items():
        if family(name) != dataset.family:
            db.execute("update base_datasets set family = $family where name = $name", family=family(name), name=name)
    runs.retire_outdated(db, datasets.ratings_input(db))
