"""Commands that compute scores."""

from typing import Annotated

from typer import Argument

import wsdb
from wsdb.cli.common import Datasets, Db, Format, Methods, Style, app, show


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
