"""A Word file as a chapter's tree. mammoth makes HTML of it, once `wordtext.py` has seen to what that would miss."""

import io
import re
from base64 import b64encode
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from tableside.importers.ledger import Ledger
from tableside.importers.limits import MAX_DOCUMENT_TEXT_BYTES
from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.tree import Node, document_of, parse
from tableside.importers.reading.layouttables import mend_tables
from tableside.importers.reading.wordnumbers import LABEL
from tableside.importers.reading.wordtext import WordText, text_of
from tableside.importers.report import Topic
from tableside.kit.text import quoted
from tableside.sources.faults import Unreadable
from tableside.sources.files.limits import MAX_WORKBOOK_BYTES

_TEXT_PART = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_SHOWN_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_DAMAGE = (BadZipFile, ParseError, ExpatError, ZlibError, EOFError, OSError, RuntimeError)
_ODD_CONTENT = (LookupError, ValueError, TypeError, AttributeError)
_STYLE_MAP = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
r[style-name='Emphasis'] => em
u => u
highlight => mark
br[type='page'] => br
br[type='column'] => br
"""
_DEEP_LISTS = "\n".join(
    f"p:{kind}-list({level}) => {'ul|ol > li > ' * (level - 1)}{tag} > li:fresh"
    for level in range(6, 10)
    for kind, tag in (("ordered", "ol"), ("unordered", "ul"))
)


def is_word_file(file: IO[bytes]) -> bool:
    try:
        with ZipFile(file) as archive:
            return any(map(_TEXT_PART.fullmatch, archive.namelist()))
    except (*_DAMAGE, *_ODD_CONTENT):
        return False


def read_word(file: IO[bytes], chapter: Chapter) -> Node:
    """The lines in messages are paragraphs. Raises Unreadable."""
    import mammoth  # slow to import

    ledger = chapter.ledger
    try:
        with ZipFile(file) as archive:
            _check_size(archive)
            prepared = _prepared(archive, chapter)
        styles = _STYLE_MAP + _DEEP_LISTS + ("\ncomment-reference => sup" if ledger.include_private else "")
        images = mammoth.images.img_element(_Pictures(ledger).attributes)
        html = mammoth.convert_to_html(
            prepared, style_map=styles, convert_image=images, include_embedded_style_map=False
        ).value
    except (*_DAMAGE, *_ODD_CONTENT):
        raise Unreadable("This Word file is damaged. Open it, and save it again as .docx.") from None
    html = re.sub(r'<input type="checkbox"( checked="checked")? />', lambda box: "☑" if box[1] else "☐", html)
    body = parse(document_of(html), ledger)
    _read_labels(body)
    mend_tables(body)
    return body


def _check_size(archive: ZipFile) -> None:
    members = archive.infolist()
    text = sum(
        one.file_size for one in members if not one.filename.startswith(("word/media/", "word/fonts/", "word/emb"))
    )
    if sum(one.file_size for one in members) > MAX_WORKBOOK_BYTES or text > MAX_DOCUMENT_TEXT_BYTES:
        raise Unreadable(
            f"This Word file is too large: unpacked, the limits are {MAX_WORKBOOK_BYTES / 1e6:g} MB in all and "
            f"{MAX_DOCUMENT_TEXT_BYTES / 1e6:g} MB of text. Split it."
        )


def _prepared(archive: ZipFile, chapter: Chapter) -> IO[bytes]:
    def part(name: str) -> Element:
        data = archive.read(name) if name in archive.namelist() else b"<none/>"
        if b"<!DOCTYPE" in data.replace(b"\0", b""):  # Word writes none, and its entities can unfold without limit.
            raise ValueError(name)
        return fromstring(data)

    names = archive.namelist()
    if not any(map(_TEXT_PART.fullmatch, names)):
        raise Unreadable("This is not a Word file, whatever its name says. Open it, and save it again as .docx.")
    ledger = chapter.ledger
    text = WordText(part("word/styles.xml"), part("word/numbering.xml"), part("word/comments.xml"), ledger)
    copy = io.BytesIO()
    with ZipFile(copy, "w") as prepared:
        for name in sorted(set(names)):
            if _TEXT_PART.fullmatch(name):
                root = part(name)
                chapter.lines += text.prepare(root)
                prepared.writestr(name, tostring(root, encoding="utf-8"))
                continue
            if re.fullmatch(r"word/(header\d*|footer\d*|(charts|diagrams)/(chart|data)\d*)\.xml", name):
                words = " ".join(map(text_of, part(name).iterfind(".//{*}p")))
                if re.search(r"[^\W\d]", words) or "chart" in name:
                    kind = re.findall("[a-z]+", name)[1].removesuffix("s")
                    ledger.warn(Topic.MARKUP, 1, f"A {kind} is left out: {quoted(' '.join(words.split()))}.")
            prepared.writestr(name, archive.read(name))
    ledger.owe("\n".join(chapter.lines))
    return copy


class _Pictures:
    """Each goes into the HTML as data, which `links.py` saves as a file."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._size = ledger, 0

    def attributes(self, image: Any) -> dict[str, str]:
        kind = str(image.content_type).replace("jpg", "jpeg")
        if kind not in _SHOWN_TYPES:
            name = quoted(image.alt_text or kind)
            self._ledger.warn(Topic.LINK, 1, f"Browsers cannot show the picture {name}. Paste it into Word as a PNG.")
            return {"data-tag": "span", "title": image.alt_text or ""}
        with image.open() as stream:
            data = stream.read()
        self._size += len(data)
        if self._size > MAX_WORKBOOK_BYTES:
            raise Unreadable(f"This Word file's pictures are too large: the limit is {MAX_WORKBOOK_BYTES / 1e6:g} MB.")
        return {"src": f"data:{kind};base64,{b64encode(data).decode()}"}


def _read_labels(body: Node) -> None:
    """Each paragraph starts with its line and the number that Word shows before it. A list's item takes that number."""
    line = 1
    items = {paragraph: item for item in body.walk("li") for paragraph in item.elements[:1]}
    for node in body.walk():
        for at, child in enumerate(node.children):
            if isinstance(child, str) and (match := LABEL.search(child)):
                line, number = int(match[1]), match[2]
                if node in items and number:
                    items[node].attributes["value"], number = number.strip("(). "), ""
                node.children[at] = f"{child[: match.start()]}{number and f'{number} '}{child[match.end() :]}"
        node.line = line
    for listing in body.walk("ol"):
        if all(item.attributes.get("value") == str(number) for number, item in enumerate(listing.elements, 1)):
            for item in listing.elements:
                del item.attributes["value"]
