"""Commands that ask the warehouse a question."""

import sys
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Datasets, Db, Format, Methods, Style, Suite, app, show


@app.command()
def sql(
    query: Annotated[str, Argument(metavar="QUERY_OR_FILE", help="SQL, a file of it, or - for standard input.")],
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Run read-only SQL. `wsdb list views` shows what to query.

    Example: wsdb sql "select * from correlations order by spearman desc" --format csv
    """
    show(wsdb.Warehouse(db).sql(sys.stdin.read() if query == "-" else query), style)


@app.command()
def rank(
    suite: Suite = None,
    methods: Methods = None,
    datasets: Datasets = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Show only the first N ranks.")] = None,
    style: Format = Style.table,
    db: Db = None,
) -> None:
    """Show the leaderboard, and who cannot be told from the leader.

    Example: wsdb rank --suite similarity --format latex
    """
    show(wsdb.Warehouse(db).rank(suite, methods=methods, datasets=datasets, top=top), style)
