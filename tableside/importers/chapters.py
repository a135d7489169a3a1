"""Each imported file as a chapter: a tree that starts with its title."""

import io
import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from tableside.importers.jekyll import listed, split_front_matter, without_liquid
from tableside.importers.markdown import to_html
from tableside.importers.ods import read_ods
from tableside.importers.report import Report, Topic
from tableside.importers.tidying import tidy
from tableside.importers.tree import Node, parse
from tableside.importers.volumes import MARKDOWN, Volume
from tableside.importers.worksheet import Worksheet, opened
from tableside.importers.xlsx import read_xlsx
from tableside.kit.text import quoted
from tableside.sources.decoding import decode, read_bytes
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.records import read_records

_NUMBERING = re.compile(r"^(?:\d{4}-\d\d-\d\d-|\d{1,3}[a-z]?(?:_|-|\. | - ) *(?:[a-z]_)?|0\d+ )(?=[^\W\d])")


@dataclass(eq=False)
class Chapter:
    volume: Volume
    source: PurePosixPath
    body: Node = field(default_factory=lambda: Node("body"))
    settings: dict[str, Any] = field(default_factory=dict)
    """Its front matter."""
    sheets: dict[Node, Worksheet] = field(default_factory=dict)
    """For a workbook or CSV file, the sheet that each empty `table` element stands for."""
    lines: list[str] = field(default_factory=list)
    """Its content, by which a later edition is known."""

    @property
    def file(self) -> str:
        """The path by which messages name the chapter."""
        return str(self.volume.root / self.source)

    @property
    def key(self) -> str:
        """Its name in the record of imports, which it keeps when it is renumbered, or is a lone file and renamed."""
        return "/".join(map(unnumbered, self.source.parts)) if self.volume.is_folder else ""

    @property
    def is_index(self) -> bool:
        return self.source.stem.lower() in ("index", "readme")

    @property
    def title(self) -> str:
        return self.body.elements[0].text

    @property
    def is_private(self) -> bool:
        return "false" in (self.settings.get("published"), self.settings.get("publish"))


def unnumbered(name: str) -> str:
    """`03_combat` is `combat`."""
    return _NUMBERING.sub("", name).lstrip("_") or name


def label(name: str) -> str:
    """A title made of a file's or folder's name."""
    words = unnumbered(name).replace("_", " ")
    if words.islower() and " " not in words:
        words = words.replace("-", " ")
    return words[:1].upper() + words[1:]


def read_chapter(volume: Volume, source: PurePosixPath, report: Report) -> Chapter:
    """A file is known by its content where its name may be wrong. Raises Unreadable."""
    chapter, faults = Chapter(volume, source), Faults()
    data = read_bytes(Path(chapter.file))
    if data.startswith(b"PK\x03\x04"):
        _add_sheets(chapter, _read_workbook(data), report)
        return chapter
    text = decode(data, faults=faults)
    if source.suffix.lower() in (".csv", ".tsv"):
        _add_sheets(chapter, [_read_csv(text, source.stem, faults)], report)
    elif source.suffix.lower() in (*MARKDOWN, ".txt"):
        _read_markdown(chapter, text, report)
    else:
        raise Unreadable("This is not a workbook (.xlsx or .ods), and its name does not end in .md, .csv or .tsv.")
    for problem in (*faults.problems, *faults.warnings):
        report.warn(Topic.CELL, chapter.file, problem.line, problem.message)
    return chapter


def _read_markdown(chapter: Chapter, text: str, report: Report) -> None:
    chapter.lines = text.split("\n")
    chapter.settings, text = split_front_matter(text)
    text = without_liquid(text, chapter.settings, chapter.volume.site, partial(report.warn, Topic.MARKUP, chapter.file))
    body = chapter.body = parse(to_html(text, breaks=chapter.volume.is_vault))
    tidy(body)
    title = _title_in(body.elements, may_be_lower=not chapter.volume.is_vault and "title" not in chapter.settings)
    if title:
        body.children.remove(title)
        title.tag = "h1"
    else:
        name = chapter.source.stem
        if chapter.is_index:
            name = chapter.source.parent.name or chapter.volume.root.resolve().name
        title = Node("h1", [*listed(chapter.settings.get("title"))[:1]] or [label(name)])
    body.children.insert(0, title)


def _title_in(blocks: list[Node], may_be_lower: bool) -> Node | None:
    """The first heading, if it is of the top level, or opens the file and stands over all the others."""
    first, *others = [block for block in blocks if block.level and block.text] or [Node("p")]
    opens = first in blocks[:1]
    over_all = all(other.level > first.level for other in others)
    # A second heading of the top level is an appendix. More of them are chapters, of which the first is no title.
    if first.level == 1 and (over_all or (opens and sum(other.level == 1 for other in others) == 1)):
        return first
    return first if may_be_lower and opens and others and over_all else None


def _read_workbook(data: bytes) -> list[Worksheet]:
    with opened(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return read_ods(archive)
        if any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            return read_xlsx(archive, io.BytesIO(data))
    raise Unreadable("This is not an .xlsx or .ods workbook. Save its tables as one, or as CSV.")


def _read_csv(text: str, name: str, faults: Faults) -> Worksheet:
    sheet = Worksheet(name)
    for record in read_records(text, faults):
        for column, cell in enumerate(record.cells, 1):
            sheet.put(record.line, column, cell)
    return sheet


def _add_sheets(chapter: Chapter, found: list[Worksheet], report: Report) -> None:
    report.hidden_sheets += [sheet.name for sheet in found if sheet.hidden]
    sheets = [sheet for sheet in found if sheet.rows and not sheet.hidden]
    if not sheets:
        raise Unreadable("This file has no tables.")
    chapter.body.children.append(Node("h1", [label(chapter.source.stem)]))
    for sheet in sheets:
        if len(sheets) > 1:
            chapter.body.children.append(Node("h2", [sheet.name]))
        table = Node("table")
        chapter.body.children.append(table)
        chapter.sheets[table] = sheet
        chapter.lines += [",".join(row) for row in sheet.rows.values()]
        for row, text in sheet.struck:
            message = f'Sheet "{sheet.name}": The struck-out {quoted(text)} is left out.'
            report.warn(Topic.CELL, chapter.file, row, message)
