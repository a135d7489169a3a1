"""One file into a chapter."""

import io
import re
from pathlib import Path
from typing import Any, NamedTuple

from tableside.importers.finding.frontmatter import FrontMatter, listed, split_front_matter
from tableside.importers.finding.refusals import UNKNOWN, advice_for
from tableside.importers.finding.volumes import MARKDOWN, WEB_PAGES
from tableside.importers.ledger import Ledger
from tableside.importers.limits import MAX_DOCUMENT_BYTES
from tableside.importers.markup.chapters import Chapter, label
from tableside.importers.markup.manuscript import Manuscript
from tableside.importers.markup.properties import own_properties, property_lines
from tableside.importers.markup.tree import Node, document_of, parse
from tableside.importers.options import Options
from tableside.importers.reading.leftovers import count_leftovers
from tableside.importers.reading.markdown import to_html
from tableside.importers.reading.tidying import tidy
from tableside.importers.reading.webcolours import mark_unseen_text
from tableside.importers.reading.webpage import read_web_page, stated_encoding
from tableside.importers.reading.word import is_word_file, read_word
from tableside.importers.report import Topic
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.files.decoding import decode, read_bytes
from tableside.sources.files.limits import MAX_FILE_BYTES

_ZIP = b"PK\x03\x04"
_MAY_HIDE = re.compile("%%|<[!a-zA-Z]")
_TEXTS = (*MARKDOWN, *WEB_PAGES, ".txt")


class Opened(NamedTuple):
    """A text file, read as far as is needed to tell whether it is private."""

    front: FrontMatter
    faults: Faults


def open_chapter(chapter: Chapter, encoding: str) -> Opened | None:
    """Fills in the chapter's settings and lines. None for a file that has no front matter to look for."""
    ending = chapter.source.suffix.lower()
    if ending not in _TEXTS or (data := _content(chapter)).startswith(_ZIP):
        return None
    faults = Faults()
    text = decode(data, faults=faults, legacy=encoding or (stated_encoding(data) if ending in WEB_PAGES else ""))
    front = split_front_matter(text)
    chapter.lines, chapter.settings = text.split("\n"), chapter.volume.defaults(chapter.source) | front.settings
    return Opened(front, faults)


def read_chapter(chapter: Chapter, opened: Opened | None, options: Options) -> None:
    """A file is known by its content where its name may be wrong. Raises Unreadable."""
    ending, ledger = chapter.source.suffix.lower(), chapter.ledger
    faults = opened.faults if opened else Faults()
    if opened and ending in WEB_PAGES:
        _finish(chapter, read_web_page(opened.front.body, chapter))
    elif opened:
        _read_markdown(chapter, opened.front, options.encoding)
    elif (data := _content(chapter)).startswith(_ZIP) and (ending == ".docx" or is_word_file(io.BytesIO(data))):
        _finish(chapter, read_word(io.BytesIO(data), chapter))
    elif data.startswith(_ZIP) or ending in (".csv", ".tsv"):
        _read_sheets(chapter, data, options, faults)
    elif ending in (".docx", ".xlsx", ".ods"):
        decode(data)  # It names the cause, where the file's start shows it.
        kind = "Word file" if ending == ".docx" else "workbook"
        raise Unreadable(f"This is not a {kind}, whatever its name says. Open it, and save it again as {ending}.")
    else:
        raise Unreadable(UNKNOWN)
    for problem in (*faults.problems, *faults.warnings):
        ledger.warn(Topic.CELL, problem.line, problem.message)


def _content(chapter: Chapter) -> bytes:
    file = Path(chapter.file)
    if file.suffix.lower() != ".txt" and file.is_file() and (advice := advice_for(file)):
        raise Unreadable(advice)
    data = read_bytes(file, MAX_DOCUMENT_BYTES if file.suffix.lower() == ".docx" else MAX_FILE_BYTES)
    if advice := advice_for(file.with_suffix("") if file.suffix.lower() == ".txt" else file, data):
        raise Unreadable(advice)
    return data


def _read_sheets(chapter: Chapter, data: bytes, options: Options, faults: Faults) -> None:
    from tableside.importers.reading.sheets import add_sheets, read_csv, read_workbook  # slow to import

    if data.startswith(_ZIP):
        sheets = read_workbook(data, options.include_private)
    else:
        sheets = [read_csv(decode(data, faults=faults, legacy=options.encoding), chapter.source.stem, faults)]
    add_sheets(chapter, sheets, options, chapter.ledger.report)


def _read_markdown(chapter: Chapter, front: FrontMatter, encoding: str) -> None:
    ledger = chapter.ledger
    typed = front.settings if front.body != "\n".join(chapter.lines) else {}
    chapter.settings, properties = own_properties(
        chapter.settings, typed, ledger, front.is_toml or chapter.volume.is_hugo
    )
    chapter.settings = {key: _as_shown(value, chapter) for key, value in chapter.settings.items()}

    def tree_of(text: str, settings: dict[str, Any]) -> Node:
        ledger.owe(text)
        manuscript = Manuscript(text, chapter.volume, Path(chapter.file), ledger, settings, encoding=encoding)
        html = to_html(manuscript)
        chapter.included += manuscript.included
        document = document_of(html)
        mark_unseen_text(document, manuscript.styles, "white")
        return parse(document, ledger, manuscript.styles)

    body = tree_of(front.body, chapter.settings)
    _finish(chapter, body)
    if properties:
        listing = tree_of("\n".join(property_lines(properties)), {})
        for node in listing.walk():
            node.line = 1
        body.children[1:1] = listing.children


def _as_shown(setting: Any, chapter: Chapter) -> Any:
    """A setting such as the title reaches the site by itself, so it loses its comments and hidden parts here."""
    if isinstance(setting, dict):
        return {key: _as_shown(one, chapter) for key, one in setting.items()}
    if isinstance(setting, list):
        return [_as_shown(one, chapter) for one in setting]
    if not _MAY_HIDE.search(setting):
        return setting

    def text_for(ledger: Ledger) -> str:
        return parse(document_of(to_html(Manuscript(setting, chapter.volume, Path(chapter.file), ledger))), ledger).text

    shown = text_for(Ledger())
    if shown != text_for(Ledger(include_private=True)) and chapter.ledger.withholds(1, "A hidden part of a property."):
        return shown
    return setting


def _finish(chapter: Chapter, body: Node) -> None:
    """Make the tree the chapter's, with its title first."""
    chapter.body = body
    tidy(body, chapter.ledger)
    count_leftovers(body, chapter.ledger)
    stated = listed(chapter.settings.get("title"))
    headings = [block for block in body.elements if block.level]
    title = _title_in(body.elements, may_be_lower=not chapter.volume.is_vault and not stated)
    title = title or next((one for one in headings[:1] if [one.text] == stated), None)
    if title:
        body.children.remove(title)
        title.tag = "h1"
    else:
        name = chapter.source.stem
        if chapter.is_index:
            name = chapter.source.parent.name or chapter.volume.name
            name = name if chapter.volume.is_folder else chapter.volume.home.name
        title = Node("h1", [(stated or [chapter.volume.menu.get(str(chapter.source)) or label(name)])[0]])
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
