"""Quarto: the chapters that `_quarto.yml` lists, and the cells of code that its readers do not see."""

import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from tableside.importers.finding.frontmatter import settings_in
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.manuscript import Manuscript
from tableside.sources.files.decoding import read_text

_UNSEEN = re.compile(r"\b(?:echo|include) *[:=] *(?:false|F)\b", re.IGNORECASE)


def read_site(volume: Volume, passed_over: Collection[Path]) -> None:
    config = volume.path / "_quarto.yml"
    book = (settings_in(read_text(config)) or {}).get("book") if config.is_file() else None
    if isinstance(book, dict) and book.get("chapters"):
        volume.generator, volume.site = "quarto", {"title": book.get("title")}
        volume.menu = dict.fromkeys(_files_in([book["chapters"], book.get("appendices")]), "")
        volume.rules.append(lambda source: "" if str(source) in volume.menu else "_quarto.yml does not list it.")


def rewrite(manuscript: Manuscript) -> None:
    edits = []
    for opening, content, end in manuscript.fences():
        code, line = f"{opening['info']} {content}", manuscript.line_at(opening.start())
        if code.startswith("{") and _UNSEEN.search(code) and manuscript.ledger.withholds(line, "Hidden code.", code):
            edits.append((opening.start(), end, ""))
    manuscript.edit(edits)


def _files_in(entry: object, depth: int = 0) -> Iterator[str]:
    if isinstance(entry, str):
        yield posixpath.normpath(entry)
    elif isinstance(entry, list | dict) and depth < 10:
        for one in entry.values() if isinstance(entry, dict) else entry:
            yield from _files_in(one, depth + 1)
