PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-real-model lint bench-tutoring zed-smoke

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

# With nothing but loopback, or Zed goes to the network.
zed-smoke: .venv/.dev
	@test -x "$(ZED)" || { echo "Set ZED to Zed's zed-editor executable: see docs/zed.md"; exit 1; }
	unshare --net --map-root-user sh -c \
		'ip link set lo up && $(BIN)/python clients/zed/smoke.py "$(ZED)" build/zed'

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.runtime
