"""A site is built in a hidden folder, and takes the last good one's place only when it is whole."""

import shutil
from pathlib import Path

from tableside.kit.errors import TablesideError
from tableside.sources.code import PACKAGE
from tableside.sources.tables import FOLDER


class Stage:
    """The hidden folder is inside `site`, so both are on one disk, and a server that stands in `site` keeps working."""

    def __init__(self, site: Path, root: Path) -> None:
        self.site = site.resolve()
        self.folder = self.site / ".tableside-next"
        self._old = self.site / ".tableside-old"
        self._existed = self.site.exists()
        self._refuse_other_files(root)
        self._clear()
        self.folder.mkdir(parents=True)

    def commit(self) -> None:
        """Hidden files in the site stay, as they do under MkDocs: one may be `.git`."""
        built = {path.name for path in self.folder.iterdir()}
        self._old.mkdir()
        for path in list(self.site.iterdir()):
            if path.name in built or not path.name.startswith("."):
                path.rename(self._old / path.name)
        for name in built:
            (self.folder / name).rename(self.site / name)
        self._clear()

    def discard(self) -> None:
        self._clear()
        if not self._existed and not any(self.site.iterdir()):
            self.site.rmdir()

    def _clear(self) -> None:
        for folder in (self.folder, self._old):
            shutil.rmtree(folder, ignore_errors=True)

    def _refuse_other_files(self, root: Path) -> None:
        sources = [(root / name).resolve() for name in (FOLDER, PACKAGE)]
        if any(self.site.is_relative_to(folder) or folder.is_relative_to(self.site) for folder in sources):
            raise TablesideError(f"A site in {self.site} would replace the project's own files. Name another folder.")
        names = {path.name for path in self.site.glob("[!.]*")}
        if names and self.site != root / "site" and not names & {"index.html", "404.html"}:
            raise TablesideError(f"{self.site} holds files that are not a site. Name a new or empty folder.")
