"""The views and macros of sql/, ready to create.

A file is named after what it defines and opens with a comment on it. Steps that several views share are
Jinja macros in sql/steps: they are written out in each view, so that a client needs nothing but SQL.
"""

import re
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import takewhile

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from wsdb.store.fingerprint import SQL_FOLDER


@dataclass(frozen=True)
class Definition:
    name: str
    kind: str  # view, macro or macro table, as DROP and COMMENT ON spell it
    comment: str
    statement: str


def definitions() -> list[Definition]:
    """Each after those it uses."""
    templates = Environment(loader=FileSystemLoader(SQL_FOLDER), undefined=StrictUndefined)
    by_name = {}
    for file in sorted([*SQL_FOLDER.glob("macros/*.sql"), *SQL_FOLDER.glob("views/*.sql")]):
        text = templates.get_template(f"{file.parent.name}/{file.name}").render()
        heading = takewhile(lambda line: line.startswith("-- "), text.splitlines())
        statement = re.sub(r"--.*", "", text)
        kind = "view" if file.parent.name == "views" else "macro table" if " as table" in statement else "macro"
        by_name[file.stem] = Definition(file.stem, kind, " ".join(line[3:] for line in heading), statement)

    def uses(definition: Definition) -> set[str]:
        named = re.findall(r"(?:from|join)\s+(\w+)|(\w+)\(", definition.statement)
        return {relation or call for relation, call in named} & by_name.keys() - {definition.name}

    order = TopologicalSorter({name: sorted(uses(definition)) for name, definition in by_name.items()})
    return [by_name[name] for name in order.static_order()]
