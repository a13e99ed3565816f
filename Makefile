PYTHON ?= python3
BIN := .venv/bin
# Options for `tablewright serve`, such as: make serve ARGS=--lan
ARGS ?=

.PHONY: serve test lint install-check

serve: .venv/.serve
	$(BIN)/tablewright serve $(ARGS)

test: .venv/.test
	sh scripts/get_test_programs.sh $(BIN)/python
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm install --no-package-lock --no-audit --no-fund --silent
	npx --no-install biome ci --error-on-warnings

install-check: .venv/.lint
	$(BIN)/python scripts/check_install.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablewright needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.serve: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[$*]'
	@touch $@
