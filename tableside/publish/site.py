"""A built site: its pages, their addresses, and where Tableside's own files go."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import msgspec

from tableside.kit.links import ASSETS, LinkError, Links, Target
from tableside.sources import Project
from tableside.sources.pages.blocks import Page

_UNSEARCHED = "---\nsearch: {exclude: true}\n---\n"


@dataclass(frozen=True)
class Settings:
    name: str
    directory_urls: bool = True
    pyodide: Path | None = None
    """A local copy of the runtime, used in place of a download."""
    serving: bool = False
    """True under a live-reloading server, where stored copies would be stale."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The file that each page became, where the site generator says. A blog moves its posts and makes pages."""


@dataclass(frozen=True)
class BuiltPage:
    path: Path
    url: str
    """From the site's root."""
    source: Page
    root: str
    """The way from this page up to the site's root: `../../`."""


@dataclass(frozen=True)
class Site:
    folder: Path
    project: Project
    settings: Settings
    pages: tuple[BuiltPage, ...]
    links: Links

    def address(self, target: Target | str, page: BuiltPage | None = None) -> str:
        """From a page, or else from the site's root. Empty for a target that leads nowhere: `Linker` reports those."""
        try:
            return (page.root if page else "") + self.links.url(target)
        except LinkError:
            return ""

    def write(self, name: str, content: bytes) -> None:
        """Write one of Tableside's own files, under `assets/tableside/`."""
        self._place(name).write_bytes(content)

    def copy(self, name: str, source: Path) -> None:
        shutil.copyfile(source, self._place(name))

    def write_data(self, name: str, data: object) -> None:
        """Write what `loadData(name)` reads in the browser."""
        self.write(f"data/{name}.json", json_bytes(data))

    def _place(self, name: str) -> Path:
        path = Path(f"{self.folder}/{ASSETS}/{name}")
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True)
        return path


def json_bytes(data: object) -> bytes:
    return msgspec.json.encode(data)


def survey(folder: Path, project: Project, settings: Settings) -> Site:
    """Find the file that each Markdown page became. Drafts and excluded pages became none."""
    pages = []
    # A page that a plugin made only repeats others, so it stays out of search.
    made = {
        target: Page(target, file, "", _UNSEARCHED, ())
        for target, file in settings.files.items()
        if target not in project.pages
    }
    for target, source in (project.pages | made).items():
        names = settings.files.get(target, ""), f"{target}/index.html".lstrip("/"), f"{target}.html"
        if file := next((name for name in names if (folder / name).is_file()), ""):
            bare = settings.directory_urls and Path(file).name == "index.html"
            url = quote(file.removesuffix("index.html") if bare else file)
            pages.append(BuiltPage(folder / file, url, source, "../" * file.count("/") or "./"))
    urls = {page.source.target: page.url for page in pages}
    homes = {target: page for target, page in project.homes.items() if page in urls}
    return Site(folder, project, settings, tuple(pages), Links(urls, homes))
