"""Tables for a terminal, Markdown, LaTeX and notebooks. In each, users' text stays text."""

import html
import re
import textwrap
from collections.abc import Callable, Iterator

import pyarrow as pa

from wsdb.tables.cells import Cell, Column, columns_of

TIE_NOTE = "Bold is best; a dagger marks what the test cannot tell from the best."
LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row, these would be read as options of the line break before it.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "ρ": r"$\rho$",
    "−": "$-$",
}
# Beyond this many characters a row is wider than the text of a page.
LATEX_ROW_WIDTH = 70


def as_text(table: pa.Table, caption: str) -> str:
    padded = []
    for column in columns_of(table, decimals=4):
        texts = [column.name, *(cell.text for cell in column.cells)]
        widths = list(map(_width, texts))
        widest = max(widths)
        gaps = [" " * (widest - width) for width in widths]
        cells = [gap + text if column.is_numeric else text + gap for gap, text in zip(gaps, texts, strict=True)]
        padded.append([cells[0], "-" * widest, *cells[1:]])
    lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    return "\n".join([*textwrap.wrap(caption, 110), *lines])


def as_markdown(table: pa.Table, caption: str) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)

    columns = _for_papers(table)
    rule = ["---:" if column.is_numeric else "---" for column in columns]
    header, *body = _rows(columns, escape, "**{}**", "{}†")
    lines = [f"| {' | '.join(row)} |" for row in [header, rule, *body]]
    return "\n".join([*lines, "", escape(_with_legend(caption, columns))]).rstrip()


def as_latex(table: pa.Table, caption: str) -> str:
    def escape(text: str) -> str:
        return "".join(LATEX.get(character, character) for character in text)

    columns = _for_papers(table)
    header, *body = (" & ".join(row) + r" \\" for row in _rows(columns, escape, r"\textbf{{{}}}", r"{}$^\dagger$"))
    alignment = "".join("r" if column.is_numeric else "l" for column in columns)
    tabular = [
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    width = sum(max(len(column.name), *(len(cell.text) for cell in column.cells), 0) + 2 for column in columns)
    size = [r"\scriptsize\setlength{\tabcolsep}{3pt}"] * (width > LATEX_ROW_WIDTH)
    legend = _with_legend(caption, columns)
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            *[rf"\caption{{{escape(legend)}}}"] * bool(legend),
            *size,
            *tabular,
            r"\end{table}",
        ]
    )


def as_html(table: pa.Table, caption: str) -> str:
    columns = columns_of(table, decimals=4)
    header, *body = _rows(columns, html.escape, "<b>{}</b>", "{}†")
    rows = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in body)
    return f"<table><caption>{html.escape(caption)}</caption><tr><th>{'</th><th>'.join(header)}</th></tr>{rows}</table>"


def _for_papers(table: pa.Table) -> list[Column]:
    """Without the columns that the marks replace, or that are empty."""
    columns = columns_of(table, decimals=3)
    has_marks = any(cell.is_best for column in columns for cell in column.cells)
    return [
        column
        for column in columns
        if not (has_marks and column.name == "tied_with_leader")
        and not (has_marks and column.name == "reason" and not any(cell.text for cell in column.cells))
    ]


def _rows(columns: list[Column], escape: Callable[[str], str], best: str, tied: str) -> Iterator[list[str]]:
    def marked(cell: Cell) -> str:
        return (best if cell.is_best else tied if cell.is_tied else "{}").format(escape(cell.text))

    yield [escape(column.name) for column in columns]
    for row in zip(*(column.cells for column in columns), strict=True):
        yield list(map(marked, row))


def _with_legend(caption: str, columns: list[Column]) -> str:
    has_ties = any(cell.is_tied for column in columns for cell in column.cells)
    return f"{caption} {TIE_NOTE}".strip() if has_ties else caption


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
