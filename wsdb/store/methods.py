"""The record of each method that has been run, imported or defined."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from wsdb.errors import WsdbError
from wsdb.hashing import hash_values
from wsdb.measures import GROUPS, MEASURES
from wsdb.store import runs
from wsdb.store.database import Database

CLASSES = ("taxonomy", "graph or gloss", "text-based", "WordNet-informed vectors", "combination", "other")


@dataclass(frozen=True)
class Method:
    name: str
    # How its scores come about: measure, model, combination or imported.
    kind: str
    method_class: str
    description: str
    # All settings, defaults included.
    settings: dict[str, Any] = field(default_factory=dict)
    is_symmetric: bool = True
    # What the survey's tools give an unknown pair.
    fill: float | None = 0.0
    citation: str | None = None

    @property
    def members(self) -> dict[str, float]:
        """A combination's members and their weights."""
        return self.settings.get("members", {})

    @property
    def definition(self) -> dict[str, str]:
        """The settings as an input of the method's runs."""
        return {f"settings:{self.name}": hash_values(self.kind, self.settings)}


def stored(db: Database) -> dict[str, Method]:
    rows = db.rows("select * from base_methods order by name")
    return {row["name"]: Method(**row | {"settings": json.loads(row["settings"])}) for row in rows}


def check_names_are_free(db: Database, names: Iterable[str], kind: str) -> None:
    """A name stands for one method. Only one of the same kind may take it over."""
    known = stored(db)
    for name in names:
        if name.partition(":")[0] in (*MEASURES, *GROUPS, *GROUPS["taxonomy"]):
            raise WsdbError(f"'{name}' is the name of a built-in measure or group. Choose another name.")
        if name in known and known[name].kind != kind:
            raise WsdbError(f"'{name}' is the name of another method ({known[name].kind}). Choose another name.")


def save(db: Database, methods: Iterable[Method]) -> None:
    earlier = stored(db)
    changed = [method for method in methods if earlier.get(method.name) != method]
    if not changed:
        return
    _forget(db, [method.name for method in changed])
    db.insert("base_methods", [vars(method) | {"settings": json.dumps(method.settings)} for method in changed])
    db.insert(
        "base_members",
        [
            {"combination": method.name, "member": member, "weight": weight}
            for method in changed
            for member, weight in method.members.items()
        ],
    )
    runs.retire_outdated(db, {name: value for method in changed for name, value in method.definition.items()})


def remove(db: Database, names: list[str]) -> None:
    for combination in stored(db).values():
        if combination.name not in names and (used := set(names) & set(combination.members)):
            raise WsdbError(
                f"The combination '{combination.name}' is made from '{min(used)}'. "
                "Remove it first, with `wsdb remove method`."
            )
    runs.delete(db, [run.run_id for run in runs.all_runs(db).values() if run.method in names])
    _forget(db, names)


def forget_unused(db: Database) -> None:
    """Measures and imported methods exist only through their runs, or as members of a combination."""
    db.execute(
        """delete from base_methods where kind in ('measure', 'imported')
        and name not in (select method from base_runs union select member from base_members)"""
    )


def _forget(db: Database, names: list[str]) -> None:
    db.execute("delete from base_methods where list_contains($names, name)", names=names)
    db.execute("delete from base_members where list_contains($names, combination)", names=names)
