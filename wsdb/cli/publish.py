"""Commands that write files for others to read."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Datasets, Db, Methods, Suite, app, show

Page = Annotated[Path, Option("--out", "-o", metavar="FILE", help="Where to write the page.")]


@app.command()
def demo(
    out: Page = Path("report.html"),
    online: Annotated[bool, Option("--online", help="Add SimLex-999 and an encoder, if they can be reached.")] = False,
    db: Db = None,
) -> None:
    """Do the whole job on the built-in data, with no network.

    Example: wsdb demo
    """
    show(wsdb.Warehouse(db).demo(out, online=online))
    print(f"\nThe report is in {out}")


@app.command()
def report(
    out: Page = Path("report.html"),
    methods: Methods = None,
    datasets: Datasets = None,
    suite: Suite = None,
    db: Db = None,
) -> None:
    """Write one self-contained HTML page.

    Example: wsdb report --suite similarity --out similarity.html
    """
    print(wsdb.Warehouse(db).report(out, methods=methods, datasets=datasets, suite=suite))


@app.command()
def figures(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where to write the files; created if need be.")],
    chart_format: Annotated[str, Option("--format", metavar="pdf|svg", help="The format of the charts.")] = "pdf",
    methods: Methods = None,
    datasets: Datasets = None,
    suite: Suite = None,
    db: Db = None,
) -> None:
    """Write the report's charts, and its tables as LaTeX, for a paper.

    Example: wsdb figures paper/figures --suite similarity
    """
    written = wsdb.Warehouse(db).figures(folder, format=chart_format, methods=methods, datasets=datasets, suite=suite)
    print(*written, sep="\n")
