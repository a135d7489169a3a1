"""A site is built in a hidden folder, and takes the last good one's place only when it is whole."""

import errno
import shutil
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from tableside.kit.errors import TablesideError
from tableside.kit.links import ASSETS
from tableside.publish.offline import NO_JEKYLL
from tableside.publish.offline.service import SCRIPT, is_used, stored_names
from tableside.publish.replacing import Replacement, files_in
from tableside.sources.code.loading import PACKAGE
from tableside.sources.tables.folder import FOLDER

LISTING = f"{ASSETS}/built-files.txt"
_GENERATOR = 'meta[name=generator]:is([content^="mkdocs"], [content^="zensical"])'
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_THEME_FILES = ("404.html", "sitemap.xml.gz", SCRIPT, "assets/javascripts/", "assets/stylesheets/")


class Stage(Replacement):
    """The next site for the project in `root`."""

    def __init__(self, site: Path, root: Path) -> None:
        refuse_among_sources(site, root)
        self.site = site.resolve()
        self._root = root
        super().__init__(site, LISTING)

    def check_target(self) -> None:
        is_site = (self.site / LISTING).is_file() or (self.site / SCRIPT).is_file() or self._is_plain_build()
        if self.holds_files() and not is_site and self.site != self._root / "site":
            raise TablesideError(
                f"{self.site} holds files that are not a site built by Tableside. Name a new or empty folder."
            )

    def earlier_files(self) -> set[str]:
        if listed := super().earlier_files():
            return listed
        built = set(files_in(self.folder))
        if stored := stored_names(self.site):
            # Tableside 0.1 wrote no listing, but its service worker names all that a browser can ask for.
            theme = {name for name in files_in(self.site) if name.startswith(_THEME_FILES)}
            return stored | {name for name in theme | built if not is_used(self.site, name)}
        return built if self._is_plain_build() else set()

    def start_from_last_site(self) -> None:
        """For a build that writes only the pages that have changed."""
        for name in self._present(self.earlier_files() - {LISTING}):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(self.site / name, self.folder / name)

    def commit(self) -> None:
        if (self.site / NO_JEKYLL).exists() and NO_JEKYLL not in self.earlier_files():
            (self.folder / NO_JEKYLL).unlink(missing_ok=True)  # The author's own serves as well, whatever it holds.
        super().commit()

    def explain(self, error: OSError) -> Exception:
        """A failure to write the site, in the author's terms. Any other error is returned as it is."""
        path = Path(error.filename2 or error.filename or "")
        if error.errno in _NO_ROOM or path.is_relative_to(self.folder):
            return self.cannot_write(error)
        return error

    def _is_plain_build(self) -> bool:
        """Whether it is the project's own site, from before the project used Tableside."""
        page = self.site / "404.html"
        if not (self.site.is_relative_to(self._root) and page.is_file()):
            return False
        return LexborHTMLParser(page.read_bytes()).css_first(_GENERATOR) is not None


def refuse_among_sources(out: Path, root: Path, *more: Path) -> None:
    """Raises TablesideError if `out` is in or around the project's tables or calculators, or in one of `more`."""
    out = out.resolve()
    for folder in (path.resolve() for path in (root / FOLDER, root / PACKAGE, *more)):
        if out.is_relative_to(folder) or folder.is_relative_to(out):
            raise TablesideError(f"A site in {out} would mix with the project's own files. Name another folder.")
