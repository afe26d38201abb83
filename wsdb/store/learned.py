"""What a learned combination leaves besides its scores: its models, its members' shares, and its folds."""

from collections.abc import Sequence

from wsdb.store.database import Database, Row


def models(db: Database, combination: str, lessons_hash: str) -> dict[str, str]:
    """The model of each kind as JSON, if they were fitted on these lessons."""
    rows = db.rows(
        "select kind, model from base_learned_models where combination = $name and lessons_hash = $lessons",
        name=combination,
        lessons=lessons_hash,
    )
    return {row["kind"]: row["model"] for row in rows}


def save_models(
    db: Database, combination: str, lessons_hash: str, fitted: Sequence[Row], shares: Sequence[Row]
) -> None:
    """They take the place of the combination's earlier ones. Those of removed combinations go too."""
    for table, rows in (("base_learned_models", fitted), ("base_learned_shares", shares)):
        db.execute(
            f"delete from {table} where combination = $name or combination not in (select name from base_methods)",
            name=combination,
        )
        db.insert(table, [row | {"combination": combination, "lessons_hash": lessons_hash} for row in rows])


def save_folds(db: Database, combination: str, folds: Sequence[Row]) -> None:
    db.execute(
        """delete from base_learned_folds where combination not in (select name from base_methods)
            or (combination = $name and dataset_id in (select unnest($datasets)))""",
        name=combination,
        datasets=[fold["dataset_id"] for fold in folds],
    )
    db.insert("base_learned_folds", [fold | {"combination": combination} for fold in folds])
