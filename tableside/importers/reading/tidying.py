"""Passes that give a chapter's conventions their meaning: captions, callouts and tables of contents."""

import re

from tableside.importers.ledger import Ledger
from tableside.importers.markup.tree import Node

_CAPTION = re.compile(
    r"(?P<label>(?:Table|Tabelle|Tableau|Tabla|Tabella|Tabela|Таблица|表)(?P<number> ?[\d.–-]+)? ?[:：] *|: )"
    r"(?P<title>.+)"
)
_CALLOUT = re.compile(r"\s*\[!([\w-]+)(?:[| ][^\]\n]*)?\]([-+]?) *([^\n]*)\n?")


def tidy(body: Node, ledger: Ledger) -> None:
    for parent in list(body.walk("body", "li", "blockquote", "details")):
        _take_captions(parent, ledger)
        _lift_anchors(parent)
        _lift_contents(parent, ledger)
        if parent.tag == "blockquote":
            _read_callout(parent, ledger)


def _take_captions(parent: Node, ledger: Ledger) -> None:
    """A `Table:` line above or below a table, or a bold line above it, becomes its `title` attribute."""
    blocks = parent.elements
    tables = [at for at, block in enumerate(blocks) if block.tag == "table"]
    for at in tables:
        for caption in blocks[at].walk("caption"):
            blocks[at].attributes["title"] = caption.text
    for step in (-1, 1):
        for at in tables:
            beside = blocks[at + step] if 0 <= at + step < len(blocks) else Node("hr")
            if "title" in blocks[at].attributes or not (beside.level or beside.tag == "p") or len(beside.text) > 200:
                continue
            match = _CAPTION.fullmatch(beside.text)
            if match and beside.level and step < 0:
                blocks[at].attributes["title"] = match["title"]
            elif beside.tag == "p" and not any(beside.walk("a", "img")) and (match or (step < 0 and _is_bold(beside))):
                blocks[at].attributes["title"] = (match["title"] if match else beside.text).strip("*: ")
                beside.children = list(beside.walk("anchor"))
                if match and match["number"]:  # The text may refer to the table by it.
                    beside.children.append(match["label"].strip(":： "))
                elif match:
                    ledger.excuse(match["label"])


def _is_bold(paragraph: Node) -> bool:
    words = paragraph.text
    return len(words) < 60 and [one.text for one in paragraph.walk("strong")] == [words] and not words.endswith(".")


def _lift_anchors(parent: Node) -> None:
    """A table's cells and a fold's title cannot hold an anchor, so it goes above them."""
    for block in parent.elements:
        holders = list(block.walk("summary")) if block.tag == "details" else [block] if block.tag == "table" else []
        anchors = [anchor for holder in holders for anchor in holder.walk("anchor")]
        if anchors:
            for node in (node for holder in holders for node in holder.walk()):
                node.children = [child for child in node.children if child not in anchors]
            parent.children.insert(parent.children.index(block), Node("p", list(anchors), line=block.line))


def _lift_contents(parent: Node, ledger: Ledger) -> None:
    """kramdown's `{:toc}` stands for the whole list that it follows."""
    for block in parent.elements:
        if block.tag in ("ul", "ol", "p") and len(block.text) < 200 and any(block.walk("contents")):
            ledger.excuse(block.text)
            block.tag, block.children = "contents", []


def _read_callout(quotation: Node, ledger: Ledger) -> None:
    """Obsidian's and GitHub's `> [!note] Title`. With a `-` or `+` after the brackets, it folds."""
    first = next(iter(quotation.elements), Node("p"))
    opening = first.children[0] if first.tag == "p" and first.children else None
    match = _CALLOUT.match(opening) if isinstance(opening, str) else None
    if not match or not isinstance(opening, str):
        return
    kind, folds, words = match.groups()
    ledger.excuse(match[0].partition("]")[0])
    title: list[Node | str] = [words]
    rest = [opening[match.end() :], *first.children[1:]]
    # The title runs to the end of its line, through any markup.
    while rest and not match[0].endswith("\n"):
        part = rest.pop(0)
        if isinstance(part, str) and "\n" in part:
            title.append(part.partition("\n")[0])
            rest.insert(0, part.partition("\n")[2])
            break
        if isinstance(part, Node) and part.tag == "br":
            break
        title.append(part)
    if not Node("p", title).text and not any(Node("p", title).walk("img")):
        title = [kind.capitalize()]
    first.children = rest
    if folds:
        quotation.tag, quotation.attributes = "details", {"open": ""} if folds == "+" else {}
        quotation.children.insert(0, Node("summary", title))
    else:
        quotation.children.insert(0, Node("p", [Node("strong", title)], line=first.line))
