"""Write the parts of docs/ that follow from the code: `make docs`. A test fails when they are out of date."""

import inspect
import re
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

import typer

from wsdb import Warehouse
from wsdb.cli import app
from wsdb.measures import GROUPS, IC_MODELS, MEASURES
from wsdb.network.glosses import STOP_WORDS
from wsdb.scoring.names import choices_of

DOCS = Path(__file__).resolve().parents[1] / "docs"
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(
        "| " + " | ".join(cell.replace("|", "\\|").replace("*", "\\*") for cell in line) + " |\n" for line in lines
    )


def commands() -> str:
    def pages(command, context) -> Iterator[str]:
        for name, inner in getattr(command, "commands", {}).items():
            yield from pages(inner, typer.Context(inner, context, name, terminal_width=110))
        if not hasattr(command, "commands"):
            yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"

    root = typer.main.get_command(app)
    return "\n".join(pages(root, typer.Context(root, info_name="wsdb")))


def measures() -> str:
    rows = []
    for name, measure in MEASURES.items():
        own = {setting: values for setting, values in choices_of(measure).items() if setting not in ("pos", "taxonomy")}
        usual_senses = own.get("senses") == MEASURES["lin"].senses
        settings = [
            f"`{setting}={values[0]}`" for setting, values in own.items() if not (setting == "senses" and usual_senses)
        ]
        bounds = " to ".join(f"{end:.3g}".replace("inf", "∞") for end in measure.bounds)
        groups = [group for group, members in GROUPS.items() if name in members]
        rows.append([f"`{name}`", measure.description, measure.cite, bounds, ", ".join(settings), ", ".join(groups)])
    return table(["Measure", "Formula", "Source", "Range", "Defaults", "Groups"], rows)


def ic_models() -> str:
    return table(
        ["Model", "IC", "Source"], [[f"`{name}`", each.description, each.cite] for name, each in IC_MODELS.items()]
    )


def stop_words() -> str:
    return textwrap.fill(" ".join(sorted(STOP_WORDS)), 116, initial_indent="> ", subsequent_indent="> ") + "\n"


def views() -> str:
    with tempfile.TemporaryDirectory() as folder:
        warehouse = Warehouse(Path(folder, "wsdb.duckdb"))
        warehouse.ingest_dataset("WS353Sim")
        query = (
            "select table_name, string_agg(column_name, ', ' order by column_index) from duckdb_columns() group by all"
        )
        columns = dict(zip(*warehouse.sql(query).to_pydict().values(), strict=True))
        described = warehouse.list("views").to_pylist()
    rows = [[f"`{row['name']}`", row["description"], columns.get(row["name"])] for row in described]
    macros = table(["Macro", "Gives"], [row[:2] for row in rows if not row[2]])
    return table(["View", "Rows", "Columns"], [row for row in rows if row[2]]) + "\n" + macros


def api() -> str:
    rows = []
    for name, method in inspect.getmembers(Warehouse, inspect.isfunction):
        if not name.startswith("_"):
            given = [each.replace(annotation=each.empty) for each in inspect.signature(method).parameters.values()]
            rows.append([f"`{name}{inspect.Signature(given[1:])}`", " ".join(inspect.getdoc(method).split())])
    return table(["Method", "Does"], rows).replace("\\*", "*")


def rewritten(text: str) -> str:
    parts = {part.__name__: part for part in (commands, measures, stop_words, ic_models, views, api)}
    return GENERATED.sub(lambda found: found[1] + parts[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        if (new := rewritten(old := page.read_text(encoding="utf-8"))) != old:
            page.write_text(new, encoding="utf-8")
