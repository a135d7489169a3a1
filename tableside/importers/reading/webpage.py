"""A web page as a chapter's tree, without its menus and scripts."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tableside.importers.finding.privacy import PRIVATE, styled
from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.tree import BLOCK_TAGS, Node, parse
from tableside.importers.reading.layouttables import mend_tables
from tableside.importers.reading.webcolours import mark_unseen_text
from tableside.importers.report import Topic
from tableside.kit.text import quoted
from tableside.sources.faults import Unreadable
from tableside.sources.files.decoding import read_text, unknown_encoding
from tableside.sources.files.limits import MAX_ROWS

_OPENING = re.compile(rf"\n|<(?:{'|'.join(BLOCK_TAGS)})(?=[\s>])", re.IGNORECASE)
_CHARSET = re.compile(rb"""<meta[^<>]*charset=["']?([\w-]+)""", re.IGNORECASE)
_UNSEEN = "script, style, noscript, noembed, noframes, a.headerlink, a.hash-link, .mw-editsection, .katex-html"
_FURNITURE = (
    "nav, dialog, select, iframe, object, [role=navigation], [role=search], [role=menu], [role=menubar], "
    "[role=contentinfo], [role=dialog], [id*=cookie i], [class*=cookie i], .skip-link, .md-skip"
)
_FRAME = "header, footer, [role=banner], #header, #footer, form"
_MAYBE_A_MENU = re.compile(r"(?<![a-z])(?:nav\w*|\w*menu|side-?bar|breadcrumbs?|toc|pagination|top-?bar|aside)", re.I)
_COMMENTS = (
    ".comment-start, .deletion, .msocomtxt, .msocomanchor, .msoDel, "
    "[style*='mso-element:comment'], a[id^=cmnt_ref], div:has(> p > a[id^=cmnt])"
)
"""Where Word and Google Docs put comments and deleted text in a page that they save."""
_COUNTER = re.compile(r"(\.lst-[\w-]+) ?> ?li:before ?\{[^{}]{0,80}?counter\([\w-]+, ?((?:lower|upper)-\w+)[^{}]*\}")
_FORMULAS = {"mfrac": " {}/{} ", "msup": "{}^{} ", "msub": "{}_{} ", "msubsup": "{}_{}^{} ", "msqrt": "√({all})"}
_FORMULAS["mroot"] = "{0}^(1/{1})"
_EMPHASIS = {"strong": re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)"), "em": re.compile(r"font-style\s*:\s*italic")}


def stated_encoding(data: bytes) -> str:
    found = _CHARSET.search(data[:4096])
    name = found[1].decode().lower() if found else ""
    # Browsers read the first two as Windows-1252, and a file that is Unicode is known without its word for it.
    name = "windows-1252" if name in ("iso-8859-1", "us-ascii") else name
    return "" if name.startswith("utf") or unknown_encoding(name) else name


def read_web_page(text: str, chapter: Chapter) -> Node:
    """Raises Unreadable."""
    if chapter.volume.generator and ("{%" in text or chapter.source.stem == "404"):
        raise Unreadable("This is a template of the book's own site. Import the page that is built from it.")
    if text.lower().count("<tr") > MAX_ROWS + 1:
        raise Unreadable(f"This page's tables are too long: the limit is {MAX_ROWS:,} rows. Split it.")
    document = LexborHTMLParser(_with_lines(re.sub(r"(?i)<(/?)template\b", r"<\1div hidden", text)))
    sheets = [node.text() for node in document.css("style") if node.attributes.get("media") != "print"]
    sheets += _linked_sheets(document, chapter)
    if title := document.css_first("head title"):
        chapter.settings.setdefault("title", " ".join(title.text().split()))
    mark_unseen_text(document, sheets, "" if document.css_first("link[rel~=stylesheet]") else "white")
    for node in reversed(document.css(_UNSEEN)):
        node.decompose()
    _remove_furniture(document, chapter)
    for node in document.css(_COMMENTS):
        node.attrs[PRIVATE] = "A comment or a deleted change."
    _apply_styles(document, sheets)
    _spell_formulas(document)
    chapter.ledger.owe(document.body.text(separator=" ") if document.body else "")
    body = parse(document, chapter.ledger, sheets)
    if not body.text and not any(body.walk("img")):
        raise Unreadable("This page has no text of its own. If a script writes it, save the page from a browser.")
    mend_tables(body)
    return body


def _apply_styles(document: LexborHTMLParser, sheets: list[str]) -> None:
    """Emphasis, and the letters of lists, may be given by styles alone, as they are by Google Docs."""
    inline = [(node, node.attributes["style"] or "") for node in document.css("span[style]")]
    sheets = [_COUNTER.sub(r"\1{list-style:\2}", sheet) for sheet in sheets]
    for node, declarations in (*styled(document, sheets), *inline):
        if node.tag == "ol" and "list-style" in declarations:
            node.attrs["style"] = f"{node.attributes.get('style') or ''};{declarations}"
        for tag, pattern in _EMPHASIS.items():
            if node.tag == "span" and pattern.search(declarations):
                node.attrs["data-tag"] = tag


def _spell_formulas(document: LexborHTMLParser) -> None:
    """MathML on one line, so that a half does not read as 12."""
    for node in reversed(document.css(f"annotation, annotation-xml, {', '.join(_FORMULAS)}")):
        parts = [part.text().strip() for part in node.iter()]
        form = _FORMULAS.get(node.tag or "", "")
        node.replace_with(
            form.format(*(part if part.isalnum() else f"({part})" for part in [*parts, "", "", ""]), all="".join(parts))
        )


def _with_lines(text: str) -> str:
    """The parser keeps no lines, so each block is given its own."""
    line = 1

    def mark(match: re.Match[str]) -> str:
        nonlocal line
        line += match[0] == "\n"
        return match[0] if match[0] == "\n" else f"{match[0]} data-line={line} "

    return _OPENING.sub(mark, text)


def _linked_sheets(document: LexborHTMLParser, chapter: Chapter) -> list[str]:
    sheets = []
    for link in document.css("link[rel~=stylesheet]:not([media=print])"):
        name = unquote((link.attributes.get("href") or "").partition("?")[0]).replace("\0", "")
        folder = chapter.volume.root if name.startswith("/") else Path(chapter.file).parent
        file = Path(os.path.realpath(folder / name.lstrip("/")))
        if file.is_relative_to(chapter.volume.home) and os.path.isfile(file):  # noqa: PTH113 (a long name is no error)
            sheets.append(read_text(file))
    return sheets


def _remove_furniture(document: LexborHTMLParser, chapter: Chapter) -> None:
    """Anything that holds the page's title or its main text stays, whatever it is called."""
    size = len(document.body.text(strip=True)) if document.body else 0
    content = {
        node.mem_id for node in document.css(":is(main, article, section, blockquote, figure) :is(header, footer)")
    }
    found = [*document.css(_FURNITURE), *(node for node in document.css(_FRAME) if node.mem_id not in content)]
    found += [node for node in document.css("body :is(aside, [class], [id])") if _is_a_menu(node)]
    has_main_title = any(document.css(":is(main, article) h1"))
    unwanted = {
        node.mem_id
        for node in found
        if node.tag == "nav"
        or not (
            node.css("main, article")
            or (node.css("h1") and not has_main_title)
            or (len(node.text(strip=True)) * 2 > size and not _is_a_menu(node))
        )
    }
    waiting = [document.body] if document.body else []
    while waiting:
        node = waiting.pop()
        if node.mem_id not in unwanted:
            waiting += reversed(list(node.iter()))
            continue
        if words := " ".join(node.text(separator=" ").split()) or node.attributes.get("src"):
            line = node.attributes.get("data-line") or ""
            message = f"A menu, header, footer or frame of the page is left out: {quoted(words)}."
            chapter.ledger.warn(Topic.MARKUP, int(line) if line.isdecimal() and len(line) < 10 else 1, message)
        node.decompose()


def _is_a_menu(node: LexborNode) -> bool:
    """A "sidebar" may be a box of rules, so most of its text must be links."""
    names = f"{node.tag} {node.attributes.get('class')} {node.attributes.get('id')}"
    if not _MAYBE_A_MENU.search(names):
        return False
    return sum(len(link.text(strip=True)) for link in node.css("a[href]")) * 5 > len(node.text(strip=True)) * 3
