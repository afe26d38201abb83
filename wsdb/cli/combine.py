"""Commands that make a method from others."""

from typing import Annotated

import typer
from typer import Argument, Option

import wsdb
from wsdb.cli.common import Db, Format, Replace, Style, app, show

Kind = Annotated[
    str | None,
    Option(
        metavar="similarity|relatedness",
        help="Which learned model scores new pairs, and datasets of unknown kind. [default: similarity]",
    ),
]


@app.command()
def combine(
    members: Annotated[list[str], Argument(metavar="MEMBER...", help="Methods or groups.")],
    name: Annotated[str, Option(help="The name of the new method.")],
    by: Annotated[
        str,
        Option(
            metavar="mean|zscore|rank|learned",
            help="Average the raw scores, z-scores or ranks; or learn from the rated datasets.",
        ),
    ] = "mean",
    weights: Annotated[str | None, Option(metavar="W,W,...", help="A weight for each member.")] = None,
    kind: Kind = None,
    replace: Replace = False,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Define a method as an average of others, or learn it from ratings; and score it.

    A learned method scores each dataset with a model that saw no rating of its family or of its pairs.

    Example: wsdb combine lin glove --name hybrid --by zscore --weights 1,2
    """
    try:
        numbers = None if weights is None else [float(weight) for weight in weights.split(",")]
    except ValueError:
        raise typer.BadParameter("give numbers with commas between, as in 1,2.", param_hint="--weights") from None
    show(wsdb.Warehouse(db).combine(members, name=name, by=by, weights=numbers, kind=kind, replace=replace), style)


@app.command()
def recipe(
    recipe: Annotated[
        str,
        Argument(
            metavar="light|best", help="light needs the extra `hub`; best needs `torch` too, and downloads 1.1 GB."
        ),
    ],
    name: Annotated[str | None, Option(help="The name of the new method. [default: the recipe's]")] = None,
    kind: Kind = None,
    replace: Replace = False,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Build a ready-made learned method: get its members, and learn it from the rated datasets.

    Example: wsdb recipe light
    """
    show(wsdb.Warehouse(db).recipe(recipe, name=name, kind=kind, replace=replace), style)
