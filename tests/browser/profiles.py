"""Browser profiles for tests. A new one has a new process, which compiles Python and the scripts all over again."""

from urllib.parse import urlsplit

ONE_PROCESS = ["--process-per-site", "--renderer-process-limit=1"]
"""With these flags, a profile's tabs on 127.0.0.1 share a process, as do its blank ones."""
HOLD_PYTHON = "WebAssembly.compileStreaming(fetch('pyodide.asm.wasm')).then((module) => { window.held = module; })"
# What these do to a profile cannot be undone.
LASTING = (
    *("add_cookies", "add_init_script", "close", "expose_binding", "expose_function", "on", "once", "route"),
    *("set_default_timeout", "set_extra_http_headers", "set_geolocation", "set_offline"),
)
LASTING_OF_CLOCK = ("install", "set_fixed_time", "set_system_time")


class WarmProfile:
    """One that tests take in turn, emptied in between. A spare tab keeps its process and compiled WebAssembly alive."""

    def __init__(self, context, runtime_address, holds_python):
        self.context = context
        self.is_spoiled = False
        self._spare_tab = context.new_page()
        self._spare_tab.goto(runtime_address)
        if holds_python:
            self._spare_tab.evaluate(HOLD_PYTHON)
        self._tools = context.new_cdp_session(self._spare_tab)
        self._origins = set()
        context.on("page", lambda page: page.on("framenavigated", self._note_origin))

    def _note_origin(self, frame):
        address = urlsplit(frame.url)
        if address.scheme == "http":
            self._origins.add(f"http://{address.netloc}")
        elif address.scheme == "file":
            self.is_spoiled = True  # Its storage has no origin to clear it by.

    def lend(self, monkeypatch):
        """Gives the emptied context, and notes until the test ends whether anything lasting is done."""
        while self._origins:
            self._tools.send("Storage.clearDataForOrigin", {"origin": self._origins.pop(), "storageTypes": "all"})
        self._tools.send("Network.clearBrowserCache")
        self.context.clear_permissions()
        for part, names in ((self.context, LASTING), (self.context.clock, LASTING_OF_CLOCK)):
            for name in names:
                monkeypatch.setattr(part, name, self._spoiling(getattr(part, name)))
        return self.context

    def _spoiling(self, method):
        def call(*arguments, **options):
            self.is_spoiled = True
            return method(*arguments, **options)

        return call

    def take_back(self):
        if self.is_spoiled:
            self.context.close()
            return
        for page in self.context.pages:
            if page is not self._spare_tab:
                page.close()
