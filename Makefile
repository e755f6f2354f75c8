PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test lint format lock

# At a terminal you answer; anywhere else the bundled replies do.
EXAMPLE := src/askwright/workflows/testdesign/example
DEMO := $(BIN)/askwright run test-design --file $(EXAMPLE)/room-booking.md --db out/demo.db --out out
demo: $(READY)
	@rm -f out/test-design.md
	@if [ -t 0 ]; then $(DEMO); else $(DEMO) <$(EXAMPLE)/replies.txt; fi
	@if [ -f out/test-design.md ]; then \
		printf '\nFrom out/test-design.md:\n\n'; grep -m 1 -A 8 '^#### TC-.*above the maximum' out/test-design.md; \
	fi

# Without a network the tests that need the encoder are skipped, and say so.
test: $(READY)
	-@$(BIN)/askwright model download
	$(BIN)/pytest -q

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# Needs uv. The lock holds names and versions only, so it installs from any index.
lock:
	uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Askwright needs Python 3.11 or later: make PYTHON=python3.11")'
	@echo "Setting up .venv (once, about a minute)" >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --requirement requirements.lock
	@$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@
