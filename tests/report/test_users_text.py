"""Markup, quotes, template braces and formulas in words and names stay text, wherever they are written."""

import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from support import load_scores, run, write_csv

from wsdb import Warehouse

METHODS = ["</script><script>console.error(1)</script>", "=1+1", "{{ 7*7 }}'\"\\input{x}&%$#", "__proto__"]
DATASETS = ["<img src=x onerror=console.error(2)>", 'it\'s "{% raw %}" $only', "@SUM(A1)", "constructor"]
WORDS = ["</script><b>", "=cmd|'x'!A1", "<!--", "{{ 7*7 }}", "+1x", 'say "a"']
SUITE = "../<b>'suite"


@pytest.fixture(scope="module")
def awkward(empty_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    warehouse, random = Warehouse(shutil.copy(empty_file, folder)), np.random.default_rng(1)
    for no, dataset in enumerate(DATASETS):
        words, gold = [(WORDS[row % 6], f"w{no}x{row}") for row in range(36)], np.arange(36) / 4
        lines = [[*pair, rating, pair[0]] for pair, rating in zip(words, gold, strict=True)]
        path = write_csv(folder / "pairs.csv", ["word1", "word2", "gold", "<i>'column"], lines)
        warehouse.ingest_dataset(path, name=dataset)
        scores = {name: gold + random.normal(0, 0.3 * 3**place, 36) for place, name in enumerate(METHODS)}
        scores["=1+1"][:6] = np.nan
        load_scores(warehouse, dataset, gold, scores, words)
    warehouse.suite(SUITE, DATASETS)
    return warehouse


@pytest.fixture(scope="module")
def awkward_page(awkward):
    return awkward.report(awkward.path.with_name("report.html"), methods=METHODS)


def test_names_and_words_show_as_written(page, awkward_page):
    page.open(awkward_page)
    assert page.text(".headline strong") == METHODS[0]
    assert {cells[0] for cells in page.table("#heat_map")} == set(METHODS)
    assert {heading.text for heading in page.all("#datasets h3")} == set(DATASETS)
    assert set(METHODS) <= {label.text for label in page.all(".diagram text")}
    assert set(WORDS) <= {heading.text.split("\n")[0] for heading in page.all("#slices th")}
    for dataset in DATASETS:
        page.drill("=1+1", dataset)
        assert [cells[1].split(" – ")[0] for cells in page.table("[data-list=unscored]")] == WORDS
    assert len(page.all("script:not([type])")) == 1
    assert not page.all("img")


def test_no_download_holds_a_formula_and_all_sql_runs(page, awkward, awkward_page):
    page.open(awkward_page)
    page.drill("=1+1", DATASETS[1])
    cells = {cell for link in page.all("a[download]") for line in page.download(link) for cell in line}
    assert {"'=1+1", "'@SUM(A1)", "'=cmd|'x'!A1", "'+1x", METHODS[2], 'say "a"'} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]
    queries = [block.get_attribute("textContent") for block in page.all(".source pre")]
    assert all(len(awkward.sql(query)) for query in queries)


def test_csv_for_programs_stays_exact(awkward):
    query = "select method from methods where method like '=%'"
    assert run("sql", query, "--format", "csv", "--db", awkward.path).out == "method\n=1+1\n"


def test_charts_hold_names_as_text_and_stay_in_their_folder(awkward, tmp_path):
    written = awkward.figures("out", format="svg")
    assert {path.resolve() for path in written} == {path for path in tmp_path.rglob("*") if path.is_file()}
    assert {path.parent.name for path in written} == {"out"}
    for name in ["ranking-b-suite", "critical-difference-b-suite", "correlations"]:
        assert set(METHODS) <= set(ElementTree.parse(f"out/{name}.svg").getroot().itertext())


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the PATH")
def test_latex_compiles_with_every_table_and_chart(awkward, tmp_path):
    commands = {".tex": r"\input", ".pdf": r"\includegraphics"}
    body = [rf"{commands[f.suffix]}{{{f}}}\clearpage" for f in awkward.figures("out") if f.suffix in commands]
    opening = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_text("\n".join([opening, *body, r"\end{document}"]))
    done = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"], capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1000:]
    assert f"({len(body)} pages".encode() in done.stdout
