"""Commands that compute scores."""

from typing import Annotated

import typer
from typer import Argument, Option

import wsdb
from wsdb.cli.common import Datasets, Db, Format, Methods, Replace, Style, app, show


@app.command()
def score(
    methods: Annotated[
        list[str] | None, Argument(metavar="[METHOD_OR_GROUP]...", help="See `wsdb list measures`.")
    ] = None,
    datasets: Datasets = None,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Compute the scores that are missing or stale.

    With no method: the group `survey` and every model.

    Example: wsdb score lin lin:ic=zhou --dataset WS353
    """
    show(wsdb.Warehouse(db).score(methods, datasets=datasets), style)


@app.command()
def combine(
    members: Annotated[list[str], Argument(metavar="MEMBER...", help="Methods or groups.")],
    name: Annotated[str, Option(help="The name of the new method.")],
    by: Annotated[str, Option(metavar="mean|zscore|rank", help="Average the raw scores, z-scores or ranks.")] = "mean",
    weights: Annotated[str | None, Option(metavar="W,W,...", help="A weight for each member.")] = None,
    replace: Replace = False,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Define a method as an average of others, and score it.

    Example: wsdb combine lin glove --name hybrid --by zscore --weights 1,2
    """
    try:
        numbers = None if weights is None else [float(weight) for weight in weights.split(",")]
    except ValueError:
        raise typer.BadParameter("give numbers with commas between, as in 1,2.", param_hint="--weights") from None
    show(wsdb.Warehouse(db).combine(members, name=name, by=by, weights=numbers, replace=replace), style)


@app.command()
def similarity(
    word1: Annotated[str, Argument(metavar="W1", help="A word, or a concept such as dog.n.01.")],
    word2: Annotated[str, Argument(metavar="W2", help="Another.")],
    methods: Methods = None,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Score one pair and explain it: the look-up, the senses, their common ancestor and the path.

    Example: wsdb similarity car bicycles --method lin
    """
    explained = wsdb.Warehouse(db).similarity(word1, word2, methods)
    if style == Style.table:
        print(explained)
    else:
        show(explained.table, style)
