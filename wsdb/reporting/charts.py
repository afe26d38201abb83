"""Charts as Altair definitions, drawn offline by vl-convert. Both are slow to import, so import this on demand."""

from typing import Any

import altair as alt
import vl_convert

from wsdb.reporting.across import Friedman
from wsdb.store.database import Row

# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, GREY = "#0072b2", "#8a8f98"
ROW_HEIGHT = 20
# Room for a letter of a label. A browser may draw an SVG in a wider font than it was laid out in.
LETTER_WIDTH = 6.5
Chart = alt.LayerChart


def as_svg(chart: Chart) -> str:
    return vl_convert.vegalite_to_svg(_definition(chart))


def as_pdf(chart: Chart) -> bytes:
    return vl_convert.vegalite_to_pdf(_definition(chart))


def _definition(chart: Chart) -> dict[str, Any]:
    return chart.configure_view(stroke=None).configure_axis(labelFontSize=11, titleFontWeight="normal").to_dict()


def _of(rows: list[Row]) -> alt.Chart:
    return alt.Chart(alt.Data(values=rows))


def _names(field: str, order: list[str]) -> alt.Y:
    room = 8 + LETTER_WIDTH * max(map(len, order), default=0)
    axis = alt.Axis(title=None, labelLimit=0, ticks=False, domain=False, labelPadding=8, minExtent=room, maxExtent=room)
    return alt.Y(f"{field}:N", scale=alt.Scale(domain=order), axis=axis)


def intervals(ranked: list[Row]) -> Chart:
    """Each method's mean Spearman with its interval."""
    verdicts = ["the leader, or tied with it", "significantly behind"]
    rows = [row | {"verdict": verdicts[row["tied_with_leader"] is False]} for row in ranked]
    base = _of(rows).encode(
        y=_names("method", [row["method"] for row in rows]),
        color=alt.Color("verdict:N").scale(domain=verdicts, range=[BLUE, GREY]).legend(title=None, orient="bottom"),
    )
    title = "Mean Spearman correlation, with 95% interval"
    bars = base.mark_rule(strokeWidth=2).encode(x=alt.X("spearman_low:Q", title=title), x2="spearman_high:Q")
    dots = base.mark_circle(size=55, opacity=1).encode(x=alt.X("mean_spearman:Q", title=title).scale(zero=False))
    return Chart(layer=[bars, dots], width=320, height=alt.Step(ROW_HEIGHT))


def critical_difference(test: Friedman) -> Chart:
    """Mean ranks, with a bar down the side of each group that the test cannot separate."""
    rows = sorted(test.mean_ranks.to_pylist(), key=lambda row: (row["mean_rank"], row["method"]))
    order, ranks = [row["method"] for row in rows], [row["mean_rank"] for row in rows]
    x = alt.X("mean_rank:Q", title="Mean rank over the families (1 is best)")
    base = _of(rows).encode(
        x=x.scale(domain=[1, len(rows)], nice=False).axis(values=list(range(1, len(rows) + 1)), format="d"),
        y=_names("method", order),
    )
    layers = [
        base.mark_circle(size=70, opacity=1, color=BLUE),
        base.mark_text(align="left", dx=8, fontSize=10).encode(text=alt.Text("mean_rank:Q", format=".2f")),
    ]
    width = 220
    for bar_no, (first, last) in enumerate(cliques(ranks, test.critical_difference or 0)):
        bar = _of([{"method": order[first], "last": order[last]}]).mark_rule(
            strokeWidth=4, strokeCap="round", color=BLUE
        )
        layers.append(bar.encode(x=alt.value(width + 42 + 10 * bar_no), y=_names("method", order), y2="last:N"))
    return Chart(layer=layers, width=width, height=alt.Step(ROW_HEIGHT + 4))


def cliques(ranks: list[float], critical_difference: float) -> list[tuple[int, int]]:
    """The first and last place of each longest run of rising ranks that lie within the critical difference."""
    found: list[tuple[int, int]] = []
    for first, rank in enumerate(ranks):
        last = max(place for place, other in enumerate(ranks) if other - rank <= critical_difference)
        if last > (found[-1][1] if found else 0) and last > first:
            found.append((first, last))
    return found


def heat_map(cells: list[Row], value: str, down: tuple[str, list[str]], across: tuple[str, list[str]]) -> Chart:
    """Shaded cells with their values. `down` and `across` each name a column and order its values."""
    axis = alt.Axis(title=None, orient="top", labelAngle=-45, labelLimit=0, ticks=False, domain=False)
    base = _of([cell for cell in cells if cell[value] is not None]).encode(
        x=alt.X(f"{across[0]}:N", scale=alt.Scale(domain=across[1]), axis=axis), y=_names(*down)
    )
    # The light part of the scheme, on which black text stays legible.
    shade = alt.Scale(scheme=alt.SchemeParams("yellowgreenblue", extent=[0, 0.6]))
    layers = [
        base.mark_rect(stroke="white").encode(color=alt.Color(f"{value}:Q", scale=shade, title="Spearman")),
        base.mark_text(fontSize=10).encode(text=alt.Text(f"{value}:Q", format=".3f")),
    ]
    return Chart(layer=layers, width=alt.Step(40), height=alt.Step(ROW_HEIGHT))
