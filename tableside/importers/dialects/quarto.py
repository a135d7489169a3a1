"""Quarto: the chapters that `_quarto.yml` lists."""

import posixpath
from collections.abc import Collection, Iterator
from pathlib import Path

from tableside.importers.frontmatter import settings_in
from tableside.importers.volumes import Volume
from tableside.sources.decoding import read_text


def read_site(volume: Volume, passed_over: Collection[Path]) -> None:
    config = volume.path / "_quarto.yml"
    book = (settings_in(read_text(config)) or {}).get("book") if config.is_file() else None
    if isinstance(book, dict) and book.get("chapters"):
        volume.generator, volume.site = "quarto", {"title": book.get("title")}
        volume.menu = dict.fromkeys(_files_in([book["chapters"], book.get("appendices")]), "")
        volume.rules.append(lambda source: "" if str(source) in volume.menu else "_quarto.yml does not list it.")


def _files_in(entry: object, depth: int = 0) -> Iterator[str]:
    if isinstance(entry, str):
        yield posixpath.normpath(entry)
    elif isinstance(entry, list | dict) and depth < 10:
        for one in entry.values() if isinstance(entry, dict) else entry:
            yield from _files_in(one, depth + 1)
