"""Commands that look into a model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Db, Format, Methods, Style, app, show


@app.command()
def neighbours(
    word: Annotated[str, Argument(help="A word, or a concept such as dog.n.01.")],
    methods: Methods = None,
    top: Annotated[int, Option(min=1, metavar="N", help="How many to show.")] = 10,
    among: Annotated[str | None, Option(metavar="W1,W2,...", help="Choose only among these words.")] = None,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Show the nearest words; with no method, for every model, else for lin.

    Example: wsdb neighbours car --method lin --top 5
    """
    words = [each.strip() for each in among.split(",")] if among else None
    show(wsdb.Warehouse(db).neighbours(word, methods, top=top, among=words), style)


@app.command()
def analogies(
    sets: Annotated[list[str] | None, Argument(metavar="[SET]...", help="Question sets. [default: all]")] = None,
    models: Annotated[
        list[str] | None, Option("--model", "--method", "-m", metavar="NAME", help="Only this model; repeatable.")
    ] = None,
    first: Annotated[int, Option(min=1, metavar="N", help="Answer from each model's first N words.")] = 300_000,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Answer the loaded analogies by 3CosAdd and 3CosMul, and show accuracy and coverage by section.

    Example: wsdb analogies questions-words --model news-svd
    """
    show(wsdb.Warehouse(db).analogies(sets, models=models, first=first), style)


@app.command()
def export_vectors(
    model: Annotated[str, Argument(help="See `wsdb list models`.")],
    out: Annotated[Path, Option(metavar="FILE", help="Text if it ends in .txt or .vec, else binary.")],
    db: Db = None,
) -> None:
    """Write a model's vectors in word2vec's format.

    Example: wsdb export-vectors news-svd --out news.bin
    """
    print(f"Wrote {wsdb.Warehouse(db).export_vectors(model, out)}")
