"""mdBook and GitBook: the chapters that `SUMMARY.md` lists, and `{{#include file.md}}`."""

import posixpath
import re
from collections.abc import Collection
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from tableside.importers.finding.frontmatter import toml_in
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.includes import included, lines_of, section
from tableside.importers.markup.manuscript import Expand, Manuscript
from tableside.sources.files.decoding import read_text
from tableside.sources.pages.comments import without_comments

_SUMMARY = "SUMMARY.md"
_ENTRY = re.compile(r"\[([^\[\]\n]*)\]\(<?([^\n]+?\.md)\b")
_INCLUDE = re.compile(r"\{\{\s*#include\s+([^{}:\n]+?)(?::([^{}\s]*))?\s*\}\}")


def read_site(volume: Volume, passed_over: Collection[Path]) -> None:
    config = volume.path / "book.toml"
    book = (toml_in(read_text(config)) or {}).get("book") if config.is_file() else None
    book = book if isinstance(book, dict) else {}
    root = volume.path / str(book.get("src", "src")) if config.is_file() else volume.path
    if not root.is_dir() or not root.resolve().is_relative_to(volume.home):
        return
    # A disk that ignores case would take a campaign's "Summary.md" for the menu.
    summary = read_text(root / _SUMMARY) if _SUMMARY in (file.name for file in root.iterdir()) else ""
    entries = _ENTRY.findall(without_comments(summary))
    if entries and not volume.is_vault:
        volume.generator, volume.root, volume.site = "mdbook", root, {"title": book.get("title")}
        volume.menu = {posixpath.normpath(unquote(path)): title for title, path in entries}
        listed = {*volume.menu, *([] if config.is_file() else ["README.md"])}
        volume.rules.append(lambda source: "" if str(source) in listed else f"{_SUMMARY} does not list it.")
        volume.skipped[root / _SUMMARY] = "It gives the order of the menu, and is no page."


def expand(manuscript: Manuscript, expanded: Expand) -> None:
    def fill(match: re.Match[str]) -> str:
        cut, part = None, match[2]
        if lines := re.fullmatch(r"(\d{0,9})(?::(\d{0,9}))?", part or "all"):
            cut = partial(lines_of, first=lines[1], last=lines[1] if lines[2] is None else lines[2])
        elif part:
            cut = partial(section, start=rf"ANCHOR: *{re.escape(part)}\b", end=rf"ANCHOR_END: *{re.escape(part)}\b")
        text = included(manuscript, match[1], match.start(), expanded, cut)
        return match[0] if text is None else manuscript.drop(match) + text

    manuscript.sub(_INCLUDE, fill)
