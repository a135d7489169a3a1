"""What a live-reloading server needs beyond the site: file types, a watch on folders, and a failed build's cause."""

import mimetypes
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from selectolax.lexbor import LexborHTMLParser
from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserverVFS

from tableside.publish.document import insert_html_before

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
_UNWATCHED = ("__pycache__", ".git")


def register_types() -> None:
    for suffix, name in _TYPES.items():
        mimetypes.add_type(name, suffix)


@contextmanager
def signalling_folder(paths: Sequence[Path]) -> Iterator[str]:
    """A folder whose one file is touched whenever anything in `paths` changes."""
    with TemporaryDirectory(prefix="tableside-") as folder:
        signal = Path(folder, "changed")
        signal.touch()
        observer = watch(paths, signal.touch)
        try:
            yield folder
        finally:
            observer.stop()


def watch(paths: Sequence[Path], changed: Callable[[], None]) -> BaseObserver:
    """Follow files and folders that may not be there yet, or may be replaced.

    A watch on the path itself would end for good when that went away. So this watches each parent, through a listing
    that leaves out everything else there.
    """

    def listing(folder: str | None) -> Iterator[os.DirEntry[str]]:
        with os.scandir(folder) as entries:
            for entry in entries:
                wanted = any(Path(entry).is_relative_to(path) for path in paths)
                if wanted and entry.name not in _UNWATCHED and not _leads_above(Path(entry)):
                    yield entry

    class Handler(FileSystemEventHandler):
        def on_any_event(self, event: FileSystemEvent) -> None:
            if not event.is_directory:
                changed()

    observer = PollingObserverVFS(os.stat, listing)
    for parent in {path.parent for path in paths}:
        observer.schedule(Handler(), str(parent), recursive=True)
    observer.start()
    return observer


def _leads_above(path: Path) -> bool:
    """A link to a folder above it would never end."""
    return path.is_symlink() and path.parent.resolve().is_relative_to(os.path.realpath(path))


def show_failure(site: Path, cause: str) -> None:
    """Mark every page of the last good site, so that nobody takes its numbers for the new ones."""
    text = escape(f"The build failed, so this page is out of date.\n\n{cause}")
    banner = f'<pre id="build-failure" role="alert" style="{_STYLE}">{text}</pre>'
    for page in site.rglob("*.html"):
        tree = LexborHTMLParser(page.read_bytes())
        for earlier in tree.css("#build-failure"):
            earlier.decompose()
        if tree.body and tree.body.first_child:
            insert_html_before(tree.body.first_child, banner)
            page.write_bytes((tree.html or "").encode())
