"""One file into a chapter."""

from functools import partial
from pathlib import Path, PurePosixPath

from tableside.importers.chapters import Chapter, label
from tableside.importers.jekyll import listed, split_front_matter, without_liquid
from tableside.importers.markdown import to_html
from tableside.importers.options import Options
from tableside.importers.report import Report, Topic
from tableside.importers.sheets import add_sheets, read_csv, read_workbook
from tableside.importers.tidying import tidy
from tableside.importers.tree import Node, parse
from tableside.importers.volumes import MARKDOWN, Volume
from tableside.sources.decoding import decode, read_bytes
from tableside.sources.faults import Faults, Unreadable


def read_chapter(volume: Volume, source: PurePosixPath, options: Options, report: Report) -> Chapter:
    """A file is known by its content where its name may be wrong. Raises Unreadable."""
    chapter, faults = Chapter(volume, source), Faults()
    data = read_bytes(Path(chapter.file))
    if data.startswith(b"PK\x03\x04"):
        add_sheets(chapter, read_workbook(data, options.include_private), options, report)
        return chapter
    text = decode(data, faults=faults, legacy=options.encoding)
    if source.suffix.lower() in (".csv", ".tsv"):
        add_sheets(chapter, [read_csv(text, source.stem, faults)], options, report)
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
