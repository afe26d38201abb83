"""`wsdb report`: the templates of reports/, filled in as one page that needs nothing else."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wsdb.reporting import display, drill_down, slices
from wsdb.reporting.contents import gather
from wsdb.reporting.made_methods import made_methods
from wsdb.reporting.queries import Queries
from wsdb.reporting.standings import Standing
from wsdb.reporting.verdicts import verdicts
from wsdb.reporting.write_up import write_up
from wsdb.store.database import Database

FOLDER = Path(str(files("wsdb.reports")))
STYLES = ("page.css", "tables.css", "charts.css", "print.css")
SCRIPTS = ("controls.js", "scatter.js", "drill_down.js")


def render(db: Database, suite: str | None, warehouse_name: str) -> str:
    queries = Queries(db)
    contents = gather(queries, suite)
    script = _joined(SCRIPTS)
    templates = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= display.FILTERS
    templates.globals |= {"Axis": display.Axis}
    return templates.get_template("report.html.jinja").render(
        vars(contents),
        warehouse_name=warehouse_name,
        narrowing=queries.narrowing,
        verdicts=verdicts(queries, contents.standings),
        diagrams={standing.name: _diagram(standing) for standing in contents.standings},
        drill_down=drill_down.drill_down(db),
        drill_lists=drill_down.LISTS,
        slicings=slices.slicings(queries, contents),
        ceilings=slices.ceilings(queries),
        made=made_methods(queries),
        write_up=write_up(contents),
        style=_joined(STYLES),
        script=script,
        # The page's security policy lets this script run, and no other.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _joined(names: tuple[str, ...]) -> Markup:
    return Markup("\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names))


def _diagram(standing: Standing) -> Markup | None:
    if not standing.diagram:
        return None
    from wsdb.reporting import charts

    # Vega escapes the text in its SVG.
    return Markup(charts.as_svg(charts.critical_difference(standing.diagram)))
