"""The application, and the options that commands share."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import wsdb

if TYPE_CHECKING:
    import pyarrow as pa


class Style(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    latex = "latex"

    @property
    def is_for_programs(self) -> bool:
        return self in (Style.csv, Style.json)


Db = Annotated[Path | None, typer.Option(metavar="PATH", help="The warehouse. [default: $WSDB_DB, else wsdb.duckdb]")]
Format = Annotated[Style, typer.Option("--format", case_sensitive=False, help="How to print the result.")]
Datasets = Annotated[
    list[str] | None, typer.Option("--dataset", "-d", metavar="NAME", help="Only this dataset; repeatable.")
]
Methods = Annotated[
    list[str] | None,
    typer.Option("--method", "-m", metavar="NAME", help="Only this method or group; repeatable."),
]
Suite = Annotated[str | None, typer.Option(metavar="NAME", help="Only this suite.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace other content under the same name.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed of the random numbers.")]


def new_app(description: str) -> typer.Typer:
    # Plain help appears in a third of the time that rich takes to draw it.
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


app = new_app("Score, rank and test word-similarity methods in one DuckDB file.\n\nExample: wsdb demo")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wsdb {wsdb.__version__}")
        raise typer.Exit


@app.callback()
def before_any_command(
    db: Db = None,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    if db:
        os.environ["WSDB_DB"] = str(db)


def show(table: "pa.Table", style: Style = Style.table) -> None:
    from wsdb.tables import write_table

    sys.stdout.flush()
    write_table(table, style, sys.stdout.buffer)
    sys.stdout.flush()
