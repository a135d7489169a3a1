"""A real Chromium, and built sites on local servers. With no browser, these tests fail."""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tableside.publish.runtime.pyodide import pyodide_folder
from tests.browser.profiles import ONE_PROCESS, WarmProfile

ROOT = Path(__file__).resolve().parents[2]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Chromium draws its address bar's menus as web pages, at a second or two of work for each new profile. Naming those
# features replaces Playwright's own list, so the ones that it turns off follow.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,"
    "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch,ThirdPartyStoragePartitioning,Translate"
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    f"--disable-features={UNWANTED}",
]
# Python seldom lives long enough in a test to repay optimising its WebAssembly, which is a quarter of the work of a
# start. With this budget Chromium does so only for a long calculation.
LATE_OPTIMISING = "--js-flags=--wasm-tiering-budget=1000000000"
PATIENCE = 60_000
# A test taps faster than any hand. So that two taps are not taken for a double tap, each press is dated a second later,
# until the test sets `window.hurried`.
UNHURRIED = """{
    const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    let late = 0;
    addEventListener("pointerdown", () => { if (!window.hurried) late += 1000; }, { capture: true });
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { get() { return get.call(this) + late; } });
}"""

expect.set_options(timeout=PATIENCE)


class Files(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(self.path)
        if self.server.intercept and self.server.intercept(self):
            self.close_connection = True  # Its answer may have no length, or be cut short.
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Serves a folder at `url`. `intercept(handler)` may answer a request itself, and then returns True."""

    request_queue_size = 128

    def __init__(self, folder, port=0):
        super().__init__(("127.0.0.1", port), partial(Files, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.requests = []
        self.intercept = None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.intercept = lambda _: True  # A connection that is already open gets no answer either.
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Browsers drop connections as pages close."""


@pytest.fixture(scope="session")
def build():
    """`build(project_folder, site_folder)` runs `mkdocs build --strict` and returns the site's folder."""

    def run(project, site):
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", str(site)]
        done = subprocess.run(command, cwd=project, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return site

    return run


@pytest.fixture(scope="session")
def build_once(build, made_once):
    """`build_once(project_folder)` gives the project's site, in a folder named `site`, built once for all workers."""
    return lambda project: made_once(f"site-of-{project.name}", lambda folder: build(project, folder / "site")) / "site"


@pytest.fixture(scope="session")
def site_folder(build_once):
    """The project's own site. TABLESIDE_TEST_SITE names one that is already built."""
    if built := os.environ.get("TABLESIDE_TEST_SITE"):
        return Path(built)
    return build_once(ROOT)


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of the project's own site, ending in a slash."""
    server = Server(site_folder)
    yield server.url
    server.stop()


@pytest.fixture
def serve():
    """`serve(folder)` starts a Server of the test's own."""
    servers = []

    def start(folder, port=0):
        servers.append(Server(folder, port))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    """The Chromium on PATH, or else the one that `make test` had Playwright install."""
    on_path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    launched = playwright.chromium.launch(executable_path=on_path, args=[*QUIET, LATE_OPTIMISING, ONE_PROCESS])
    yield launched
    launched.close()


@pytest.fixture(scope="session")
def script_errors():
    return []


@pytest.fixture(scope="session")
def new_context(browser, script_errors):
    def make(desktop, service_workers, **options):
        device = {"viewport": {"width": 1366, "height": 850}} if desktop else PHONE
        context = browser.new_context(**{**device, "service_workers": service_workers, **options})
        context.set_default_timeout(PATIENCE)
        context.add_init_script(UNHURRIED)
        context.on("weberror", lambda error: script_errors.append(str(error.error)))
        return context

    return make


@pytest.fixture(scope="session")
def warm_profile(new_context):
    """`warm_profile(desktop, service_workers)` is the profile that the tests with those settings share."""
    runtime, profiles = Server(pyodide_folder()), {}

    def profile_for(*settings):
        if settings not in profiles or profiles[settings].is_spoiled:
            profiles[settings] = WarmProfile(new_context(*settings), runtime.url)
        return profiles[settings]

    yield profile_for
    runtime.stop()


@pytest.fixture
def new_page(new_context, warm_profile, script_errors, serve, monkeypatch):
    """`new_page(**context_options)` opens a page in an empty profile of its own: a phone, unless `desktop=True`.

    Service workers are blocked unless `service_workers="allow"`. An uncaught script error fails the test.
    It depends on `serve` so that pages close before their servers stop, which would fail a script still on its way.
    """
    contexts, borrowed = [], {}
    script_errors.clear()

    def open_page(desktop=False, service_workers="block", **options):
        settings = desktop, service_workers
        if options or settings in borrowed:
            contexts.append(new_context(*settings, **options))
            return contexts[-1].new_page()
        borrowed[settings] = warm_profile(*settings)
        return borrowed[settings].lend(monkeypatch).new_page()

    yield open_page
    for context in contexts:
        context.close()
    for profile in borrowed.values():
        profile.take_back()
    assert script_errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def violations():
    """`violations(page, **axe_options)` lists all that axe-core finds in the page as it stands."""
    axe = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")

    def find(page, **options):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        found = page.evaluate("(options) => axe.run({resultTypes: ['violations'], ...options})", options)["violations"]
        return [
            f"{one['id']}: {node['html'][:160]} {node.get('failureSummary', '')}"
            for one in found
            for node in one["nodes"][:3]
        ]

    return find


@pytest.fixture(scope="session")
def address(site, project):
    """`address("calculator:house.attack")` is the page of the project's own site that shows a block."""
    return lambda block: f"{site}{project.homes[block]}/"


@pytest.fixture
def clipboard(page):
    """`clipboard()` is what `page` last copied."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    return lambda: page.evaluate("navigator.clipboard.readText()")
