"""The docs' `sh`, `python` and `sql` blocks run, in order, on the demo warehouse. Their links and references hold."""

import re
import runpy
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from support import run

from wsdb import Warehouse

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    return re.findall(r"^```(sh|python|sql)\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples(page, demo_file):
    warehouse, variables = Warehouse(shutil.copy(demo_file, "wsdb.duckdb")), {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, variables)
        elif language == "sql":
            assert len(warehouse.sql(code)), code
        elif not code.startswith("wsdb "):
            subprocess.run(["sh", "-ec", code], check=True)
        else:
            for line in filter(str.strip, code.replace("\\\n", " ").splitlines()):
                outcome = run(*shlex.split(line, comments=True)[1:])
                assert outcome.status == 0, (line, outcome.err)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_generated_parts(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    assert runpy.run_path(str(ROOT / "scripts/write_references.py"))["rewritten"](text) == text, "run `make docs`"


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(file.parent.relative_to(ROOT).parts) for file in ROOT.glob("wsdb/**/__init__.py")}
    assert found <= set(listed)
