# `make run` and `make test` need Python 3.11 to 3.14 (the pins have no later wheels), make and a network.
PYTHON ?= python3
BIN := .venv/bin

# With constraints.txt, these are the versions that crosscheck-baseline.toml describes.
export CROSSCHECK_R_VERSION := 4.5.3
RPY2_VERSION := 3.6.8

.PHONY: run test docs setup

run: setup
	$(BIN)/crosscheck run $(ARGS)

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n auto $(ARGS)

docs: .venv/installed
	$(BIN)/python docs/update_tables.py

setup: .venv/installed
	$(BIN)/crosscheck install-r --version $(CROSSCHECK_R_VERSION) --package rpy2=$(RPY2_VERSION)

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
