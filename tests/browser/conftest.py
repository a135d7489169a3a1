"""A real Chromium, and built sites on local servers. With no browser, these tests fail."""

import os
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from playwright.sync_api import sync_playwright

from tableside.publish.pack import pack
from tests.browser.expecting import PATIENCE
from tests.browser.forms import comes_to_match
from tests.browser.profiles import ONE_PROCESS, WarmProfile
from tests.browser.server import Server
from tests.browser.shared_python import SharedPython, without_the_runtime, write_runtime

ROOT = Path(__file__).resolve().parents[2]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Each frame of the theme's transitions has to be drawn without a graphics card.
STILL = {"reduced_motion": "reduce"}
# Chromium draws its address bar's menus as web pages, at a second or two of work for each new profile. With
# RenderDocument, it builds a tab's frame anew for each page, which adds an eighth to a short test. Naming those
# features replaces Playwright's own list, so the ones that it turns off follow.
UNWANTED = (
    "RenderDocument,"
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
# A name for the local servers that, unlike their own, a browser does not count as secure.
PLAIN_HOST = "--host-resolver-rules=MAP table.test 127.0.0.1"
# A test taps faster than any hand. So that two taps are not taken for a double tap, each press is dated a second later,
# until the test sets `window.hurried`.
UNHURRIED = """{
    const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    let late = 0;
    addEventListener("pointerdown", () => { if (!window.hurried) late += 1000; }, { capture: true });
    Object.defineProperty(MouseEvent.prototype, "timeStamp", { get() { return get.call(this) + late; } });
}"""
RUN_AXE = """async ([within, options]) => {
    for (const fading of document.getAnimations()) fading.finish();
    const settings = { resultTypes: ["violations"], preload: false, ...options };
    return (await axe.run(within === "html" ? document : within, settings)).violations;
}"""


@pytest.fixture(scope="session")
def build():
    """`build(project_folder, site_folder)` does what `mkdocs build --strict` does, and returns the site's folder."""

    def run(project, site, **settings):
        config = load_config(str(project / "mkdocs.yml"), site_dir=str(site), strict=True, **settings)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            mkdocs_build(config)
        finally:
            config.plugins.on_shutdown()
        return site

    return run


@pytest.fixture(scope="session")
def build_once(build, made_once):
    """`build_once(project_folder)` gives the project's site, in a folder named `site`, built once for all workers."""
    return lambda project: made_once(f"site-of-{project.name}", lambda folder: build(project, folder / "site")) / "site"


@pytest.fixture(scope="session")
def pack_once(build, made_once):
    """`pack_once(project_folder)` gives the address of its packed folder, whose pages need the shared Python."""

    def address_of(project):
        def make(folder):
            site = build(project, folder / "site", use_directory_urls=False)
            pack(without_the_runtime(site, project), folder / "packed")

        return f"{made_once(f'pack-of-{project.name}', make).as_uri()}/packed/"

    return address_of


@pytest.fixture(scope="session")
def site_folder(build_once):
    """The project's own site. TABLESIDE_TEST_SITE names one that is already built."""
    if built := os.environ.get("TABLESIDE_TEST_SITE"):
        return Path(built)
    return build_once(ROOT)


@pytest.fixture(scope="session")
def shared_servers():
    servers = {}
    yield servers
    for server in servers.values():
        server.stop()


@pytest.fixture(scope="session")
def serve_once(shared_servers):
    """`serve_once(folder)` is the address of a folder that no test changes, so browsers may keep its files."""

    def address_of(folder):
        if folder not in shared_servers:
            shared_servers[folder] = Server(folder, unchanging=True)
        return shared_servers[folder].url

    return address_of


@pytest.fixture(scope="session")
def site(serve_once, site_folder):
    """The address of the project's own site, ending in a slash."""
    return serve_once(site_folder)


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
    """The Chromium on PATH, its headless shell for choice, or else the one that `make test` had Playwright install."""
    on_path = next(
        filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))),
        None,
    )
    # Playwright has Chromium share memory through files on the disk, because a container's /dev/shm is often tiny.
    has_room = Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 2e9
    launched = playwright.chromium.launch(
        executable_path=on_path,
        args=[*QUIET, LATE_OPTIMISING, PLAIN_HOST, *ONE_PROCESS],
        ignore_default_args=["--disable-dev-shm-usage"] if has_room else [],
    )
    yield launched
    launched.close()


@pytest.fixture(scope="session")
def script_errors():
    return []


@pytest.fixture(scope="session")
def runtime_address(serve_once, tmp_path_factory):
    return serve_once(write_runtime(tmp_path_factory.mktemp("runtime")))


@pytest.fixture(scope="session")
def shared_python(browser, runtime_address):
    return SharedPython(browser.new_page(), runtime_address)


@pytest.fixture(scope="session")
def new_context(browser, script_errors, shared_python):
    def make(desktop, service_workers, own_python, **options):
        device = {"viewport": {"width": 1366, "height": 850}} if desktop else PHONE
        context = browser.new_context(**{**device, "service_workers": service_workers, **STILL, **options})
        context.set_default_timeout(PATIENCE)
        context.add_init_script(UNHURRIED)
        context.on("weberror", lambda error: script_errors.append(str(error.error)))
        if not own_python:
            shared_python.lend_to(context)
        return context

    return make


@pytest.fixture(scope="session")
def idle_profiles():
    """Those that no test is using, by their settings."""
    return defaultdict(list)


@pytest.fixture
def new_page(request, new_context, idle_profiles, runtime_address, script_errors, serve, shared_servers, monkeypatch):
    """`new_page(**context_options)` opens a page in an empty profile of its own: a phone, unless `desktop=True`.

    Service workers are blocked unless `service_workers="allow"`. An uncaught script error fails the test.
    It depends on `serve` so that pages close before their servers stop, which would fail a script still on its way.
    """
    contexts, borrowed = [], []
    script_errors.clear()
    own_python = bool(request.node.get_closest_marker("own_python"))

    def open_page(desktop=False, service_workers="block", viewport=None, color_scheme=None, **options):
        settings = desktop, service_workers, own_python
        if options:
            contexts.append(new_context(*settings, **options))
            page = contexts[-1].new_page()
        else:
            idle = idle_profiles[settings]
            profile = idle.pop() if idle else WarmProfile(new_context(*settings), runtime_address, own_python)
            borrowed.append((profile, idle))
            page = profile.lend(monkeypatch)
        if viewport:
            page.set_viewport_size(viewport)
        if color_scheme:
            page.emulate_media(color_scheme=color_scheme)
        return page

    yield open_page
    for context in contexts:
        context.close()
    for profile, idle in borrowed:
        profile.take_back({server.url for server in shared_servers.values()})
        if not profile.is_spoiled:
            idle.append(profile)
    assert script_errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def violations():
    """`violations(page, within, **axe_options)` lists all that axe-core finds in the page, or a part, as it stands."""
    axe = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")

    def find(page, within="html", **options):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        found = page.evaluate(RUN_AXE, [within, options])
        return [
            f"{one['id']}: {node['html'][:160]} {node.get('failureSummary', '')}"
            for one in found
            for node in one["nodes"][:3]
        ]

    return find


@pytest.fixture(scope="session")
def violations_in_both_schemes(violations):
    """As `violations`, in light and in dark. It leaves the page light.

    Only colours differ, so the other rules are tried once: in light on a phone, and in dark on a desktop.
    """

    def switch(page, device, scheme):
        page.emulate_media(color_scheme=device)
        comes_to_match(page.locator("body"), f"[data-md-color-scheme={scheme}]")

    def find(page):
        colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
        in_light, in_dark = ({}, colours) if page.viewport_size == PHONE["viewport"] else (colours, {})
        faults = [f"light: {fault}" for fault in violations(page, **in_light)]
        switch(page, "dark", "slate")
        faults += [f"dark: {fault}" for fault in violations(page, **in_dark)]
        switch(page, "light", "default")
        return faults

    return find


@pytest.fixture(scope="session")
def address(site, project):
    """`address("calculator:house.attack")` is the page of the project's own site that shows a block."""
    return lambda block: f"{site}{project.homes[block]}/"
