"""A folder on a local server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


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

    def end_headers(self):
        if self.server.unchanging:
            self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Serves a folder at `url`. `intercept(handler)` may answer a request itself, and then returns True."""

    request_queue_size = 128

    def __init__(self, folder, port=0, unchanging=False):
        super().__init__(("127.0.0.1", port), partial(Files, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.unchanging = unchanging
        self.requests = []
        self.intercept = None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.intercept = lambda _: True  # A connection that is already open gets no answer either.
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Browsers drop connections as pages close."""
