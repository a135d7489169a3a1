"""What a live-reloading server needs beyond the site: file types, a watch on folders, and a failed build's cause."""

import mimetypes
import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path

from tableside.sources.tables import files_in

# Python otherwise asks the system, and Windows may answer text/plain for a script or nothing for WebAssembly.
_TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
_STYLE = (
    "position:fixed;inset:0 0 auto;z-index:1000;max-height:45vh;overflow:auto;margin:0;padding:1em;"
    "white-space:pre-wrap;overflow-wrap:anywhere;font:14px/1.5 monospace;color:#fff;background:#8c1d18"
)
_POLL_SECONDS = 0.5
_BODY = re.compile(r'(<body\b[^>]*>)(?:<pre id="build-failure".*?</pre>)?', re.DOTALL)


def register_types() -> None:
    for suffix, name in _TYPES.items():
        mimetypes.add_type(name, suffix)


def watch(folders: Sequence[Path], changed: Callable[[], None]) -> None:
    """MkDocs's own watch needs a folder to be there from the start, and ends for good if it is ever replaced."""

    def poll(before: dict[Path, tuple[int, int]]) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            if (now := _stamps(folders)) != before:
                changed()
            before = now

    threading.Thread(target=poll, args=(_stamps(folders),), daemon=True).start()


def _stamps(folders: Sequence[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for path in (path for folder in folders for path in files_in(folder) if path.suffix != ".pyc"):
        with suppress(OSError):  # An editor has just moved it.
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps


def show_failure(site: Path, cause: str) -> None:
    """Mark every page of the last good site, so that nobody takes its numbers for the new ones."""
    text = escape(f"The build failed, so this page is out of date.\n\n{cause}")
    banner = f'<pre id="build-failure" role="alert" style="{_STYLE}">{text}</pre>'
    for page in site.rglob("*.html"):
        html = page.read_text("utf-8", errors="surrogateescape")
        page.write_text(_BODY.sub(lambda body: body[1] + banner, html, count=1), "utf-8", errors="surrogateescape")
