PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
LOWEST := .venv-lowest
PIP := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt

# The tests start Spinword hundreds of times, and should compile it once.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test all-tests quick quick-tests lowest lint compiled programs lnbits pins

run: $(VENV)/installed
	$(BIN)/spinword serve $(ARGS)

test:
	@$(MAKE) --no-print-directory --jobs 5 node_modules compiled programs lnbits
	@$(MAKE) --no-print-directory --jobs 2 lint all-tests

# Most tests wait for clocks and servers, so more of them run at once than there are cores.
all-tests: $(VENV)/developing
	$(BIN)/pytest --numprocesses 6 --dist loadfile --no-loadscope-reorder $(ARGS)

# Lint, and the tests that need no system program and are not slow: tests/conftest.py picks them.
quick: $(VENV)/developing node_modules
	@$(MAKE) --no-print-directory --jobs 2 --output-sync lint quick-tests

quick-tests: $(VENV)/developing
	$(BIN)/pytest --quick --quiet --numprocesses 3 --dist loadfile $(ARGS)

# The tests again, with the oldest release that pyproject.toml allows of each direct dependency.
lowest: $(VENV)/developing
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct --only-binary :all: \
		--all-extras --output-file $(LOWEST)/pins.txt pyproject.toml
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraint $(LOWEST)/pins.txt \
		--editable '.[discord,languages,postgres]' --group test
	$(LOWEST)/bin/pytest $(or $(ARGS),--numprocesses 6 --dist loadfile --no-loadscope-reorder)

lint: $(VENV)/developing node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

# Once, or each of the tests' workers would compile the same libraries.
compiled: $(VENV)/compiled
$(VENV)/compiled: $(VENV)/developing
	@$(BIN)/pytest --collect-only --quiet >/dev/null || true
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[discord,languages,postgres]'
	@touch $@

$(VENV)/developing: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) 'pip>=25.1'
	$(PIP) --editable '.[discord,languages,postgres]' --group dev
	@touch $@ $(VENV)/installed

node_modules: package.json | $(if $(shell command -v npm),,programs)
	npm install --silent --no-audit --no-fund
	@touch $@

# What cannot be installed is no error here: its tests skip and say why.
programs:
	-@tests/install-programs.sh
	-@if [ -e tests/browser_engines/install.sh ]; then tests/browser_engines/install.sh; fi

lnbits:
	-@tests/payouts/install-lnbits.sh

# Moves every pin to the newest release, for every machine. `make pins UPGRADE=` only adds and drops.
UPGRADE ?= --upgrade
pins:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --group dev $(UPGRADE) \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml
