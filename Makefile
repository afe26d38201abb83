# `make demo` and `make test` do all their own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
# The oldest and the newest DuckDB that the tests open a warehouse with.
CLIENTS := .venv/clients/1.0.0 .venv/clients/2.0.1

.PHONY: demo test lint docs benchmarks

demo: .venv/hub-installed
	$(BIN)/wsdb demo --online

test: .venv/dev-installed $(CLIENTS)
	$(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/dev-installed
	$(BIN)/python scripts/write_references.py

benchmarks: .venv/dev-installed .venv/peers-installed
	$(BIN)/python -m benchmarks $(PARTS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.PRECIOUS: .venv/%-installed
.venv/%-installed: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable ".[$*]"
	touch $@

.venv/clients/%: | $(BIN)/python
	$(INSTALL) --no-deps --target $@ duckdb==$*
