"""How each trained model was made."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from wsdb.store import models
from wsdb.store.database import Database

# Those whose rows are about one content of a model.
_OWN_TABLES = ("base_recipes", "base_recipe_inputs", "base_constraints")
CONSTRAINTS = pa.schema([(name, pa.string()) for name in ("relation", "word1", "word2")])


@dataclass(frozen=True)
class Recipe:
    algorithm: str
    seed: int
    options: dict[str, Any]
    # Such as `corpus:news`, each with the hash of its content.
    inputs: dict[str, str]
    citation: str
    # The language of the stemmer, if all forms of a stem have one vector.
    stemmer: str | None = None


class Recording(Database):
    """The same warehouse, in which a transaction takes one more step before it commits."""

    def __init__(self, db: Database, last_step: Callable[[], None]) -> None:
        vars(self).update(vars(db))
        self._db, self._last_step = db, last_step

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db.transaction():
            yield
            self._last_step()


def stored(db: Database, name: str) -> Recipe | None:
    query = "select algorithm, seed, options, citation, stemmer from trained_models where model = $name"
    for row in db.rows(query, name=name):
        inputs = db.rows("select input, content_hash from model_inputs where model = $name", name=name)
        row["inputs"] = {each["input"]: each["content_hash"] for each in inputs}
        row["options"] = json.loads(row["options"])
        return Recipe(**row)
    return None


def stemmer(db: Database, name: str) -> str | None:
    return db.value("select stemmer from trained_models where model = $name", name=name)


def constraints(db: Database, names: Sequence[str]) -> pa.Table:
    query = "select relation, word1, word2 from model_constraints where list_contains($names, model)"
    return db.table(query, names=list(names)).cast(CONSTRAINTS)


def save(db: Database, name: str, recipe: Recipe, pairs: pa.Table) -> None:
    """For a model that the caller's transaction has stored."""
    for table in _OWN_TABLES:
        db.execute(f"delete from {table} where model = $name", name=name)
    model = {"model": name, "model_hash": models.stored(db)[name].content_hash}
    record = {field: value for field, value in vars(recipe).items() if field != "inputs"}
    db.insert("base_recipes", [model | record | {"options": json.dumps(recipe.options)}])
    inputs = [model | {"input": each, "content_hash": content} for each, content in recipe.inputs.items()]
    db.insert("base_recipe_inputs", inputs)
    db.append("base_constraints", pairs.group_by(pairs.column_names, use_threads=False).aggregate([]), **model)
    forget_outdated(db)


def forget_outdated(db: Database) -> None:
    """Delete the recipes and the answers of models that are gone or replaced. No view shows them anyway."""
    for table in (*_OWN_TABLES, "base_answers"):
        db.execute(
            f"""delete from {table}
            where not exists (select 1 from base_models where name = model and content_hash = model_hash)"""
        )
