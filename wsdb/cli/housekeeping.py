"""Commands that show and tidy what the warehouse holds."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Datasets, Db, Format, Replace, Style, app, show


@app.command("list")
def list_(
    what: Annotated[
        str | None, Argument(metavar="[KIND]", help="Such as datasets, models, methods or measures.")
    ] = None,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Show what is loaded and what is on offer; with no KIND, the kinds.

    Example: wsdb list measures
    """
    show(wsdb.Warehouse(db).list(what), style)


@app.command()
def remove(
    what: Annotated[str, Argument(metavar="KIND", help="dataset, model, method, taxonomy or suite.")],
    names: Annotated[list[str], Argument(metavar="NAME...", help="What to remove.")],
    datasets: Datasets = None,
    db: Db = None,
) -> None:
    """Remove something, with the scores that were made from it.

    Example: wsdb remove method lin:ic=zhou --dataset MEN
    """
    wsdb.Warehouse(db).remove(what, names, datasets=datasets)
    print(f"Removed {', '.join(names)}")


@app.command()
def suite(
    name: Annotated[str, Argument(help="The suite's name.")],
    datasets: Annotated[list[str], Argument(metavar="DATASET...", help="Its datasets.")],
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Define a set of datasets that is ranked as a whole.

    Example: wsdb suite mine WS353Sim MEN
    """
    wsdb.Warehouse(db).suite(name, datasets, replace=replace)
    print(f"{name}: {', '.join(datasets)}")


@app.command()
def check(style: Format = Style.table, db: Db = None) -> None:
    """Verify that the warehouse is whole. The status is 1 if it is not.

    Example: wsdb check
    """
    checks = wsdb.Warehouse(db).check()
    show(checks, style)
    if checks["fault"].null_count < len(checks):
        raise wsdb.WsdbError("The warehouse is damaged. Restore it from a copy, or load the data into a new file.")


@app.command()
def compact(db: Db = None) -> None:
    """Give back the space of all that was removed or replaced.

    Example: wsdb compact
    """
    print(f"Saved {max(0, wsdb.Warehouse(db).compact()) / 1e6:,.1f} MB")


@app.command()
def export(
    pack: Annotated[Path, Argument(help="A new folder.")],
    scores_only: Annotated[bool, Option("--scores-only", help="Leave out vectors, corpora and taxonomies.")] = False,
    db: Db = None,
) -> None:
    """Write the warehouse as Parquet files that anyone can query.

    Example: wsdb export results --scores-only
    """
    print(wsdb.Warehouse(db).export(pack, scores_only=scores_only))


@app.command("import")
def import_(pack: Annotated[Path, Argument(help="A folder that `wsdb export` wrote.")], db: Db = None) -> None:
    """Merge a pack into the warehouse.

    Example: wsdb import results --db theirs.duckdb
    """
    print(wsdb.Warehouse(db).import_(pack))
