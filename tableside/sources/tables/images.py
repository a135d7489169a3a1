"""The files of the images in a table's cells."""

import os
from pathlib import Path

from tableside.sources.model import TableSource
from tableside.sources.project import Project

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")


def find_image(project: Project, source: TableSource, path: str) -> Path | None:
    """Looks from the table's folder, then from its ruleset's pages, then from the top of the pages.

    Only an image within the project is found, so a cell cannot publish any other file.
    """
    for folder in ((project.root / source.file).parent, project.docs / source.ruleset, project.docs):
        file = Path(os.path.normpath(folder / path.lstrip("/")))
        inside = file.is_relative_to(project.root) or file.is_relative_to(project.docs)
        if inside and file.suffix.lower() in SUFFIXES and _exists(file):
            return file
    return None


def _exists(file: Path) -> bool:
    try:
        return file.is_file()
    except OSError:  # The name is too long for the file system.
        return False
