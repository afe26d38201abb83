"""The command line as users meet it, and its tables."""

import csv
import io
import json
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import load_scores, refusal, rows, run

from wsdb import Warehouse
from wsdb.cli import app

COMMANDS = [[command.name or command.callback.__name__.replace("_", "-")] for command in app.registered_commands] + [
    [group.name, command.name or command.callback.__name__]
    for group in app.registered_groups
    for command in group.typer_instance.registered_commands
]
AWKWARD = ["a_b%c&d\\e", "[x]{y}$#~^<|>", '=1+1,"q"']


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_each_command_has_an_example_and_a_method(command):
    help_text = " ".join(run(*command, "--help").out.split())
    assert f"Example: wsdb {' '.join(command)}" in help_text
    assert "--db" in help_text
    assert getattr(Warehouse, "_".join(command).replace("-", "_").replace("import", "import_")).__doc__


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["--help"], ["duckdb", "numpy", "pyarrow", "rich"]),
        (["sql", "from correlations"], ["numba", "scipy", "sqlalchemy", "altair", "nltk"]),
    ],
)
def test_quick_commands_import_little(warehouse, arguments, heavy):
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wsdb", *arguments], capture_output=True, text=True, check=True
    )
    assert not {line.split("|")[-1].strip() for line in ran.stderr.splitlines()} & set(heavy)


def test_the_demo_ends_with_a_ranking_and_a_report(demo_file):
    shutil.copy(demo_file, "wsdb.duckdb")
    outcome = run("demo")
    assert "Suite similarity: n = 203 pairs" in outcome.out and outcome.out.endswith("report.html\n")
    assert "hadj_taieb" in Path("report.html").read_text(encoding="utf-8")
    assert len(rows(Warehouse(), "from correlations where spearman is not null")) == 21 * 4


def test_progress_shows_on_a_terminal_only(tiny):
    tiny.ingest_dataset("WS353Sim")
    command = [sys.executable, "-m", "wsdb", "score"]
    assert subprocess.run([*command, "lin"], capture_output=True, check=True).stderr == b""
    screen, terminal = pty.openpty()
    ran = subprocess.run(
        [*command, "rada"], stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True
    )
    assert b"Scoring" in os.read(screen, 10_000) and b"Scoring" not in ran.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score"], "Run `wsdb ingest wordnet` first"),
        (["score", "--dataset", "WS353sm"], "Did you mean 'WS353Sim'"),
        (["rank"], "Run `wsdb score`"),
        (["compare", "lin", "rada"], "'lin' has no scores"),
        (["combine", "lin", "rada", "--name", "x"], "WordNet is not loaded"),
        (["combine", "lin", "--name", "x"], "at least two"),
        (["combine", "lin", "rada", "--name", "x", "--weights", "1"], "one weight"),
        (["ingest", "dataset", "WS353Rel", "nowhere.csv"], "nowhere.csv"),
        (["ingest", "embeddings", "nowhere.vec"], "nowhere.vec"),
        (["ingest", "wordnet", "nowhere"], "does not exist"),
        (["ingest", "dataset", "WS353", "--kind", "similar"], "Did you mean 'similarity'"),
        (["sql", "selec 1"], "syntax error"),
        (["sql", "from correlation"], "correlations"),
        (["sql", "from correlations_under('zero')"], "The policy must be"),
        (["sql", "query.sql"], "query.sql: No such file"),
        (["sql", " "], "empty"),
        (["list", "dataset5"], "Did you mean 'datasets'"),
        (["remove", "model", "glove"], "Unknown model 'glove'"),
        (["report", "--out", "wsdb.duckdb"], "the warehouse itself"),
        (["reproduce", "lastra2019", "."], "lacks 19 of"),
    ],
)
def test_refusals_leave_the_warehouse_as_it_was(warehouse, arguments, message):
    warehouse.ingest_dataset("WS353Sim")
    assert message in refusal(*arguments)
    assert [len(rows(warehouse, f"from {view}")) for view in ("datasets", "methods", "runs")] == [1, 0, 0]


def test_every_kind_can_be_listed(demo_file):
    for kind in Warehouse(demo_file).list().to_pylist():
        assert len(json.loads(run("list", kind["kind"], "--format", "json", "--db", demo_file).out)) == kind["count"]


def test_csv_and_json_are_exact(warehouse):
    Path("query.sql").write_text(
        "select 0.1::double + 0.2 as x, '=a,\"b\"' as text, null as nothing, [1, 2] as list, sum(2) as total"
    )
    (row,) = csv.DictReader(io.StringIO(run("sql", "query.sql", "--format", "csv").out))
    assert row == {"x": repr(0.1 + 0.2), "text": '=a,"b"', "nothing": "", "list": "[1, 2]", "total": "2"}
    assert json.loads(run("sql", "query.sql", "--format", "json").out) == [
        {"x": 0.1 + 0.2, "text": '=a,"b"', "nothing": None, "list": [1, 2], "total": 2}
    ]
    assert run("sql", "select 'a' as b, 1 as c", "--format", "csv").out == "b,c\na,1\n"
    assert json.loads(run("sql", "from runs", "--format", "json").out) == []
    assert "\x1b" not in run("sql", "select chr(27) || '[2J' as word").out


@pytest.fixture
def awkward(warehouse):
    gold, random = np.arange(50.0), np.random.default_rng(0)
    best = gold + 5 * random.normal(size=50)
    scores = [best, best + 2 * random.normal(size=50), random.normal(size=50)]
    load_scores(warehouse, "50%_&\\", gold, dict(zip(AWKWARD, scores, strict=True)))


def test_markdown_marks_the_best_and_its_ties(awkward):
    header, _, first, second, third, _, caption = run("rank", "--format", "markdown").out.splitlines()
    assert ("**" in first, "†" in second, "**" in third or "†" in third) == (True, True, False)
    assert {line.replace("\\|", "").count("|") for line in (first, second, third)} == {header.count("|")}
    assert all(words in caption for words in ("n = 50", "median", "influence test", "Holm"))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(awkward):
    commands = [
        ["rank"],
        ["compare", *AWKWARD[:2]],
        ["sql", "from correlations"],
        ["sql", "from runs where false"],
        ["intervals"],
    ]
    outcomes = [run(*command, "--format", "latex") for command in commands]
    assert all(r"\toprule" in outcome.out for outcome in outcomes)
    assert r"\textbf{0.9" in outcomes[0].out and r"$^\dagger$" in outcomes[0].out
    body = "".join(outcome.out for outcome in outcomes)
    Path("paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{body}\end{{document}}"
    )
    ran = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stdout
