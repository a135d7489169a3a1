# Each target sets up what it needs in .venv/ and node_modules/.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
OTHER_BROWSERS := firefox-esr webkit2gtk-driver xvfb xauth
system-install = test -f /etc/debian_version && test "$$(id -u)" = 0 && apt-get update -qq \
	&& DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $(1) >/dev/null
export NO_MKDOCS_2_WARNING := 1
# Without bytecode files, each of the tests' processes would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve site pack test browser-tests other-tests quick lint bench browser headless-shell other-browsers

serve: .venv/site-ready
	$(BIN)/tableside serve

site: .venv/site-ready
	$(BIN)/tableside build

pack: .venv/site-ready
	$(BIN)/tableside pack --out dist/tableside

# The linters and the tests that need no browser fill the time in which browsers wait.
test: .venv/dev-ready node_modules/.ready headless-shell other-browsers
	$(MAKE) --no-print-directory --jobs 3 --keep-going --output-sync=line browser-tests other-tests lint

# Each worker takes a run of neighbouring tests, which share their sites and their started Python.
browser-tests:
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal tests/browser

other-tests:
	npm test --silent
	nice -n 17 $(BIN)/python -m pytest --ignore tests/browser

# The tests that need no browser and build no site, in under a minute.
quick: .venv/dev-ready node_modules/.ready
	npm test --silent
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --ignore tests/browser -m "not slow"

lint: .venv/dev-ready node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent check
	npm run --silent browsers

bench: browser
	$(BIN)/python -m benchmarks $(ONLY)

# Chromium on PATH; else the system's package, where that needs no password; else Playwright's own download.
browser: .venv/dev-ready
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { $(call system-install,chromium) && chromium --version; } \
		|| $(BIN)/playwright install --with-deps chromium

# The tests prefer Chromium's headless shell, which does a third less work.
headless-shell: .venv/dev-ready
	@command -v chromium-headless-shell || { $(call system-install,chromium-headless-shell); } || $(MAKE) browser

# Without these, their tests fail where CI is set, and are skipped elsewhere.
other-browsers:
	@{ command -v firefox-esr && command -v WebKitWebDriver && command -v xvfb-run; } \
		|| { $(call system-install,$(OTHER_BROWSERS)); } \
		|| echo "To test in Firefox and WebKit too, install these Debian packages: $(OTHER_BROWSERS)"

.venv/site-ready: pyproject.toml requirements.lock
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) --constraint requirements.lock --editable .
	touch $@

.venv/dev-ready: .venv/site-ready
	$(INSTALL) --requirement requirements.lock
	touch $@

node_modules/.ready: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@
