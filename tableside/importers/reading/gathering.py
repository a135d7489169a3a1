"""The first step of an import: the files that may be published, read into chapters."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from tableside.importers.book import Book
from tableside.importers.dialects import BOOK_PASSES
from tableside.importers.finding.frontmatter import listed, settings_in
from tableside.importers.finding.privacy import opts_in, why_private
from tableside.importers.finding.volumes import MARKDOWN, Volume
from tableside.importers.ledger import Ledger
from tableside.importers.markup.chapters import Chapter
from tableside.importers.reading.file import Opened, open_chapter, read_chapter
from tableside.importers.reading.folder import check_size
from tableside.importers.report import Topic
from tableside.kit.errors import TablesideError
from tableside.sources.faults import Unreadable
from tableside.sources.files.decoding import read_text, unknown_encoding
from tableside.sources.problems import Problem, ProblemsFound
from tableside.sources.tables.folder import RULESET_FILE


def read_chapters(book: Book, volumes: Sequence[Volume]) -> None:
    """A faulty file stops the import if it was named, and is left out if it only lies in a folder."""
    if book.options.encoding and (fault := unknown_encoding(book.options.encoding)):
        raise TablesideError(fault)
    check_size(volumes)
    settings_at = cache(_settings_at)
    refused: dict[Chapter, Problem] = {}
    opened: dict[Chapter, Opened | None] = {}
    encodings = {}
    for chapter in _chapters_of(book, volumes):
        with _noting(refused, chapter):
            beside, own = (settings_at(folder) for folder in (Path(chapter.file).parent, book.site.tables))
            encodings[chapter] = book.options.encoding or _encoding(chapter, beside) or _encoding(chapter, own)
            opened[chapter] = open_chapter(chapter, encodings[chapter])
    private = {} if book.options.include_private else _private(opened)
    for chapter in book.progress([one for one in opened if one not in private], "Reading files"):
        with _noting(refused, chapter):
            read_chapter(chapter, opened[chapter], book.options._replace(encoding=encodings[chapter]))
    chapters = [one for one in opened if one not in private and one not in refused]
    parts = _parts(chapters)
    for chapter in chapters:
        if Path(chapter.file).resolve() not in parts or str(chapter.source) in chapter.volume.menu:
            book.chapters.setdefault(chapter.volume, []).append(chapter)
    for chapter, why in private.items():
        if Path(chapter.file).resolve() not in parts:
            chapter.ledger.warn(Topic.PRIVATE, 1, why)
    _report_faults(book, volumes, refused, parts)
    for settle in BOOK_PASSES:
        settle([chapter for chapters in book.chapters.values() for chapter in chapters])


def _chapters_of(book: Book, volumes: Sequence[Volume]) -> Iterator[Chapter]:
    for volume in volumes:
        for source in volume.files:
            if volume.root / source not in volume.skipped:
                ledger = Ledger(str(volume.root / source), book.report, book.options.include_private)
                yield Chapter(volume, source, ledger=ledger)


@contextmanager
def _noting(refused: dict[Chapter, Problem], chapter: Chapter) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        refused[chapter] = Problem(chapter.file, error.line, str(error))


def _settings_at(folder: Path) -> dict[str, Any]:
    file = folder / RULESET_FILE
    return (settings_in(read_text(file)) or {}) if file.is_file() else {}


def _encoding(chapter: Chapter, settings: dict[str, Any]) -> str:
    """The one that a `ruleset.yml` names for the table of this name, or else for all its files."""
    tables = settings.get("tables")
    own = tables.get(chapter.source.stem) if isinstance(tables, dict) else None
    return "".join(
        [*listed(own.get("encoding") if isinstance(own, dict) else ""), *listed(settings.get("encoding"))][:1]
    )


def _private(opened: dict[Chapter, Opened | None]) -> dict[Chapter, str]:
    """The files that stay out, each with the reason."""
    choosing = {one.volume.home for one in opened if opts_in(one.settings, one.volume.is_vault)}
    private = {}
    for chapter, text in opened.items():
        volume, settings = chapter.volume, chapter.settings
        reasons = [why_private(settings or volume.defaults(chapter.source))]
        reasons += [rule(chapter.source) for rule in volume.rules]
        if text and text.front.is_faulty:
            reasons.append(
                'Its front matter cannot be read, and may say not to publish it. Quote text that holds ": ".'
            )
        could_be_marked = volume.is_folder or chapter.source.suffix.lower() in MARKDOWN
        if volume.home in choosing and could_be_marked and not opts_in(settings, is_vault=True):
            reasons.append("Other notes are marked to be published, and this file is not.")
        if why := next(filter(None, reasons), ""):
            private[chapter] = why
    return private


def _parts(chapters: Sequence[Chapter]) -> set[Path]:
    """The files that another chapter includes whole, and that need no page of their own."""
    included = {file for chapter in chapters for file in chapter.included}
    return {file for one in chapters if Path(one.file).resolve() not in included for file in one.included}


def _report_faults(book: Book, volumes: Sequence[Volume], refused: dict[Chapter, Problem], parts: set[Path]) -> None:
    if named := [problem for chapter, problem in refused.items() if chapter.volume not in book.chapters]:
        raise ProblemsFound(named)
    if not book.chapters:
        raise TablesideError(f"Nothing was imported: every file is private.\n{book.report.text(5)}")
    uncomputed = [(one, problem) for found in book.chapters.values() for one in found for problem in _uncomputed(one)]
    if not book.options.keep_faults and (named := [problem for one, problem in uncomputed if not one.volume.is_folder]):
        advice = "Nothing was imported. Mend these, or add --keep-faults to import the formulas as text."
        raise TablesideError(f"{ProblemsFound(named[:20])}\n{advice}")
    for topic, found in ((Topic.FILE, refused.items()), (Topic.CELL, uncomputed)):
        for _, problem in found:
            book.report.warn(topic, problem.file, problem.line, problem.message)
    for volume in volumes:
        for file, why in volume.skipped.items():
            if not parts or Path(os.path.realpath(file)) not in parts:
                book.report.warn(Topic.FILE, str(file), 1, why)


def _uncomputed(chapter: Chapter) -> list[Problem]:
    fix = "Open the workbook in a spreadsheet, recalculate it and save it."
    return [
        Problem(chapter.file, row, f'Sheet "{sheet.name}": The formula in {place} has no stored result. {fix}')
        for sheet in chapter.sheets.values()
        for row, place in sheet.uncomputed
    ]
