"""The commands that write files, and what they refuse."""

from pathlib import Path

import numpy as np
import pytest
from support import column, load_scores, run

from wsdb.outputs import whole_file
from wsdb.reporting.charts import cliques


def test_the_same_warehouse_gives_the_same_page(study, study_page):
    outcome = run("report", "--db", study.path)
    assert outcome.out == "report.html\n"
    assert Path("report.html").read_bytes() == study_page.read_bytes()


def test_a_suite_limits_the_page(page, study):
    page.open(study.report(suite="relatedness"))
    assert [card.text.split("\n")[0] for card in page.all(".verdict")] == ["Relatedness"]
    assert [heading.text for heading in page.all("#datasets h3")] == ["r1"]


def test_figures_hold_the_ranking(study):
    outcome = run("figures", "paper/figures", "--suite", "similarity", "--db", study.path)
    files = {Path(line).name: Path(line).read_bytes() for line in outcome.out.splitlines()}
    for chart in ["ranking-similarity", "critical-difference-similarity", "correlations"]:
        assert files[f"{chart}.pdf"].startswith(b"%PDF")
    [best] = column(study, "select mean_spearman from rankings where suite = 'similarity' and rank = 1")
    assert rf"1 & m0 & \textbf{{{best:.3f}}}".encode() in files["ranking-similarity.tex"]
    assert b"both & " in files["combinations-similarity.tex"]
    assert "Demšar 2006" in files["methods.txt"].decode()
    assert b"@article{demsar2006," in files["references.bib"]


def test_no_diagram_is_drawn_when_the_order_changes_from_family_to_family(warehouse):
    gold, noise = np.arange(20.0), np.random.default_rng(3).normal(0, 4, 20)
    for no in range(4):
        load_scores(warehouse, f"d{no}", gold, {f"m{m}": gold + noise * ((m + no) % 4) for m in range(4)})
    page = warehouse.report().read_text(encoding="utf-8")
    assert "finds no difference (p = 1), so no critical-difference diagram is drawn" in page
    assert '<figure class="diagram">' not in page


def test_a_bar_joins_each_longest_run_within_the_critical_difference():
    assert cliques([1, 1.5, 2, 3, 6], 1.5) == [(0, 2), (1, 3)]
    assert cliques([1, 3, 5], 1) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["report", "--out", "wsdb.duckdb"], "is the warehouse itself"),
        (["report", "--out", "."], "is a folder"),
        (["report", "--out", "absent/report.html"], "does not exist"),
        (["figures", "wsdb.duckdb"], "is a file"),
        (["figures", "out", "--format", "png"], "Choose from: pdf, svg"),
        (["figures", "out"], "There is no dataset"),
    ],
)
def test_a_refusal_writes_nothing(warehouse, tmp_path, arguments, message):
    before = warehouse.path.read_bytes()
    outcome = run(*arguments)
    assert (outcome.status, message in outcome.err) == (1, True)
    assert list(tmp_path.iterdir()) == [warehouse.path]
    assert warehouse.path.read_bytes() == before


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    target = tmp_path / "report.html"
    target.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), whole_file(target) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("report.html", "earlier")]


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to("target")
    with whole_file("link") as partial:
        partial.write_text("new")
    assert (tmp_path / "target").read_text() == "new"
