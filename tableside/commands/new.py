"""`tableside new`."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tableside.commands import bundled, importing
from tableside.commands.files import CONFIG_NAMES, files_under, write_new
from tableside.commands.requirement import requirement_files
from tableside.kit.docstrings import label_for
from tableside.kit.errors import TablesideError

_TEMPLATE = Path(__file__).parent.parent / "template"
_SAMPLE = "house"
_KEPT = ("README.md", ".gitignore")
"""A new repository often has these already."""
_ADVICE = "Name a new or empty folder."


def run(folder: Path, rulesets: list[str], books: list[Path]) -> None:
    names = bundled.chosen(rulesets)
    configs = [folder / name for name in CONFIG_NAMES if (folder / name).exists()]
    if configs and (names or books):
        _fill(configs[0], names, books)
        return
    files = _scaffold(folder, has_sample=not (names or books))
    # These come last, because a book's folder may hold the site, and the README is no chapter.
    last = {name: files.pop(name) for name in _KEPT}
    new_folders = {parent for name in files for parent in (folder / name).parents if not parent.exists()}
    write_new(folder, files, _ADVICE)
    try:
        _fill(folder / CONFIG_NAMES[0], names, books)
    except (TablesideError, KeyboardInterrupt):
        _take_back([folder / name for name in files], new_folders)
        raise
    write_new(folder, {name: text for name, text in last.items() if not os.path.lexists(folder / name)}, _ADVICE)
    print(f'Made a site in {folder}. To see it:\n\n  cd "{folder}"\n  tableside serve')


def _scaffold(folder: Path, has_sample: bool) -> dict[str, bytes]:
    # Packaging tools leave out or obey hidden files, so the template's are named dot-*.
    files = {name.replace("dot-", "."): content for name, content in files_under(_TEMPLATE, _TEMPLATE).items()}
    if not has_sample:
        files = {name: content for name, content in files.items() if _SAMPLE not in name}
        home = files["docs/index.md"].splitlines(keepends=True)
        files["docs/index.md"] = b"".join(line for line in home if f"({_SAMPLE}/".encode() not in line)
    title = label_for(folder.resolve().name.replace("-", " ")) or "House rules"
    files["mkdocs.yml"] = f"site_name: {json.dumps(title, ensure_ascii=False)}\n".encode() + files["mkdocs.yml"]
    return files | requirement_files()


def _fill(config_file: Path, rulesets: list[str], books: list[Path]) -> None:
    if books:
        importing.run(config_file, books, into="")
    if rulesets:
        bundled.copy(config_file, rulesets)


def _take_back(files: list[Path], folders: Collection[Path]) -> None:
    """Remove a site that could not be filled, so that the same command can be given again."""
    for file in files:
        file.unlink()
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
