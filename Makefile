PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin
READY := .venv/ready
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: repro test test-slow lint docs bench fuzz

repro: $(READY)
ifdef PROFILE
	$(BIN)/python -m pipeline profile $(PROFILE)
endif
	$(BIN)/python -m pipeline prepare
	$(BIN)/dvc repro

test: $(READY)
	$(BIN)/python -m pipeline prepare
	$(BIN)/pytest

test-slow: $(READY)
	$(BIN)/python -m pipeline prepare
	$(BIN)/pytest -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=pipeline $(BIN)/lint-imports

docs: $(READY)
	$(BIN)/python -m askmill.project.params_reference > docs/params.md
	$(BIN)/python -m pipeline tables > docs/tables.md

bench: $(READY)
	$(INSTALL) '.[peers]'
	$(BIN)/python -m pipeline prepare
	$(BIN)/python -m benchmarks $(ONLY)

fuzz: $(READY)
	$(INSTALL) '.[fuzz]'
	$(BIN)/python -m tests.fuzz $(ONLY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[dev]'
	touch $@
