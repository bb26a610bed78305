PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-real-model lint bench-tutoring

demo: .venv/.runtime
	@$(BIN)/socratic-acp demo

test: .venv/.dev
	$(BIN)/pytest -q -n auto

test-real-model: .venv/.dev
	$(BIN)/pytest -q -m real_model

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench-tutoring: .venv/.dev
	$(BIN)/python benchmarks/tutoring.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.runtime
