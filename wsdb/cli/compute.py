"""Commands that compute scores."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Datasets, Db, Format, Methods, Style, app, show

Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler whose workers do the computing.")]


@app.command()
def score(
    methods: Annotated[
        list[str] | None, Argument(metavar="[METHOD_OR_GROUP]...", help="See `wsdb list measures`.")
    ] = None,
    datasets: Datasets = None,
    cluster: Cluster = None,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Compute the scores that are missing or stale.

    With no method: the group `survey` and every model.

    Example: wsdb score lin lin:ic=zhou --dataset WS353
    """
    show(wsdb.Warehouse(db).score(methods, datasets=datasets, cluster=cluster), style)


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


@app.command()
def matrix(
    words: Annotated[Path, Argument(metavar="FILE", help="Words or concepts, one a line: the rows.")],
    others: Annotated[Path | None, Argument(metavar="[FILE2]", help="The columns. [default: the rows]")] = None,
    *,
    method: Annotated[str, Option("--method", "-m", metavar="NAME", help="The method.")],
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="A name that ends in .npy, .parquet or .csv.")],
    top: Annotated[int | None, Option(metavar="K", help="Keep the K best of each row.")] = None,
    min_score: Annotated[float | None, Option("--min", metavar="S", help="Keep the scores of S or more.")] = None,
    cluster: Cluster = None,
    db: Db = None,
) -> None:
    """Score all pairs of a list, or of two lists.

    Example: wsdb matrix words.txt --method lin --top 10 --out nearest.parquet
    """
    print(
        wsdb.Warehouse(db).matrix(words, others, method=method, out=out, top=top, min_score=min_score, cluster=cluster)
    )
