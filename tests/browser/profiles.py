"""Browser profiles for tests. A new one has a new process, which compiles Python and the scripts all over again."""

from functools import partial
from urllib.parse import urlsplit

ONE_PROCESS = ["--process-per-site", "--renderer-process-limit=1"]
"""With these flags, a profile's tabs on 127.0.0.1 share a process, as do its blank ones."""
HOLD_PYTHON = "WebAssembly.compileStreaming(fetch('pyodide.asm.wasm')).then((module) => { window.held = module; })"
# What these do to a profile, or to a tab, cannot be undone.
LASTING = (
    *("add_cookies", "add_init_script", "close", "expose_binding", "expose_function", "on", "once", "route"),
    *("set_default_timeout", "set_extra_http_headers", "set_geolocation", "set_offline"),
)
LASTING_OF_CLOCK = ("install", "set_fixed_time", "set_system_time")
LASTING_OF_TAB = (*LASTING, "emulate_media", "set_viewport_size")


class WarmProfile:
    """One that tests take in turn, emptied in between. A spare tab keeps its process and compiled WebAssembly alive.

    The tests' tab is kept too where it can be, because it holds the parsed styles and scripts of the shared sites.
    """

    def __init__(self, context, runtime_address, holds_python):
        self.context = context
        self.is_spoiled = False
        self._spare_tab = context.new_page()
        self._spare_tab.goto(runtime_address)
        if holds_python:
            self._spare_tab.evaluate(HOLD_PYTHON)
        self._tools = context.new_cdp_session(self._spare_tab)
        self._tab = self._tab_tools = None
        self._keeps_tab = False
        self._sites = set()
        context.on("page", lambda page: page.on("framenavigated", self._note_site))

    def _note_site(self, frame):
        address = urlsplit(frame.url)
        if address.scheme == "http":
            self._sites.add(f"http://{address.netloc}/")
        elif address.scheme == "file":
            self.is_spoiled = True  # Its storage has no origin to clear it by.

    def lend(self, monkeypatch):
        """Gives a tab in the emptied profile, and notes until the test ends whether anything lasting is done."""
        for site in self._sites:
            self._tools.send("Storage.clearDataForOrigin", {"origin": site.rstrip("/"), "storageTypes": "all"})
        self._sites.clear()
        self.context.clear_permissions()
        if not self._keeps_tab:
            self._tab = self.context.new_page()
            self._tab_tools = self.context.new_cdp_session(self._tab)
        self._keeps_tab = True
        for part, names, note in (
            (self.context, LASTING, self._spoil),
            (self.context.clock, LASTING_OF_CLOCK, self._spoil),
            (self.context, ["new_cdp_session"], self._give_up_tab),
            (self._tab, LASTING_OF_TAB, self._give_up_tab),
        ):
            for name in filter(partial(hasattr, part), names):
                monkeypatch.setattr(part, name, _noting(note, getattr(part, name)))
        return self._tab

    def _spoil(self):
        self.is_spoiled = True

    def _give_up_tab(self):
        self._keeps_tab = False

    def take_back(self, shared_sites):
        if self.is_spoiled:
            self.context.close()
            return
        if not self._sites <= shared_sites:  # Another server may come to have the same address.
            self._tools.send("Network.clearBrowserCache")
            self._give_up_tab()
        for page in self.context.pages:
            if page is self._tab and self._keeps_tab:
                self._empty_tab()
            elif page is not self._spare_tab:
                page.close()

    def _empty_tab(self):
        """A tab has a history, a pointer and storage of its own, which only a page of the same site can clear."""
        for site in list(self._sites):
            self._tab.goto(f"{site}no-such-page")
            self._tab.evaluate("sessionStorage.clear()")
        self._tab.mouse.move(-1, -1)
        self._tab_tools.send("Page.resetNavigationHistory")


def _noting(note, method):
    def call(*arguments, **options):
        note()
        return method(*arguments, **options)

    return call
