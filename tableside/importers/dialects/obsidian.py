"""Obsidian: wikilinks, highlights, block IDs, and Dataview's `=this.property` and private fields."""

import re
from collections.abc import Callable, Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tableside.importers.finding.privacy import PRIVATE_WORDS
from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.manuscript import Manuscript
from tableside.importers.markup.properties import as_text
from tableside.importers.markup.rules import push_html, rendered
from tableside.importers.markup.tree import WIKI, Node

_WIKILINK = re.compile(r"(!?)\[\[([^\[\]\n]+?)(?:\\?\|([^\[\]\n]*))?\]\](?!\()")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]+)(?<=\S)==")
_BLOCK_ID = re.compile(r"(?<!\S)\^([A-Za-z0-9-]+)$")
_PROPERTY = re.compile(r"(`?)= ?this\.([\w-]+(?:\.\w+)*) *\1")
_LAYOUT = re.compile(r"(?:^|\|)(?:\d+(?:x\d+)?|left|right|center)(?=\||$)")
_PRIVATE_FIELD = re.compile(
    rf"\[{PRIVATE_WORDS}::(?:\[\[[^\]\n]*\]\]|\[[^\]\n]*\]|[^\]\n])*+\]?"
    rf"|\({PRIVATE_WORDS}::(?:\([^)\n]*\)|[^)\n])*+\)?"
    rf"|(?<!\S)\**{PRIVATE_WORDS}\**::(?!:).*",
    re.IGNORECASE,
)


def rewrite(manuscript: Manuscript) -> None:
    """A field such as `gm_notes:: words` is a property in the text."""

    def withheld(field: re.Match[str]) -> str:
        line = manuscript.line_at(field.start())
        return "" if manuscript.ledger.withholds(line, "A private field.", field[0]) else field[0]

    if "::" in manuscript.text:
        manuscript.sub(_PRIVATE_FIELD, withheld)


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("backticks", "obsidian", _obsidian)


def _obsidian(state: StateInline, silent: bool) -> bool:
    for pattern, to_html in _MARKS.get(state.src[state.pos], ()):
        if (match := pattern.match(state.src, state.pos, state.posMax)) and (made := to_html(match, state)):
            return push_html(state, silent, made[0], match.end(), made[1])
    return False


def _wikilink(match: re.Match[str], state: StateInline) -> tuple[str, str]:
    embedded, target, label = match.groups()
    address = escape(WIKI + target.strip())
    if embedded:
        return f'<img src="{address}" alt="{escape(_LAYOUT.sub("", label or "").strip("|"))}">', match[0]
    words = label or " > ".join(part for part in target.split("#") if part and not part.startswith("^")) or target
    return f'<a href="{address}">{escape(words)}</a>', target


def _highlight(match: re.Match[str], state: StateInline) -> tuple[str, str]:
    return f"<mark>{rendered(state, match[1])}</mark>", ""


def _block_id(match: re.Match[str], state: StateInline) -> tuple[str, str]:
    return f"<span data-block-id>{match[0]}</span>", match[1]


def _property(match: re.Match[str], state: StateInline) -> tuple[str, str] | None:
    manuscript = state.env["manuscript"]
    value = {key.lower().replace(" ", "-"): one for key, one in manuscript.settings.items()}
    value["file"] = {"name": manuscript.file.stem, "link": manuscript.file.stem}
    found: object = value
    for name in match[2].lower().split("."):
        found = found.get(name) if isinstance(found, dict) else None
    if found is None or "this." in as_text(found):
        return None
    return rendered(state, as_text(found)), match[0]


_MARKS: dict[str, list[tuple[re.Pattern[str], Callable[[re.Match[str], StateInline], tuple[str, str] | None]]]] = {
    "[": [(_WIKILINK, _wikilink)],
    "!": [(_WIKILINK, _wikilink)],
    "^": [(_BLOCK_ID, _block_id)],
    "`": [(_PROPERTY, _property)],
    "=": [(_HIGHLIGHT, _highlight), (_PROPERTY, _property)],
}


def find_block_ids(chapters: Sequence[Chapter]) -> None:
    """`Pike ^1` is text in a cell. Elsewhere it is an ID if a link names it, or if it looks like nothing else."""
    marked = [chapter for chapter in chapters if any("^" in line for line in chapter.lines)]
    links = (link for chapter in chapters for link in chapter.body.walk("a", "img")) if marked else ()
    addresses = (link.attributes.get("href") or link.attributes.get("src", "") for link in links)
    linked = {address.rpartition("^")[2] for address in addresses if "^" in address}
    for chapter in marked:
        in_cells = {mark for table in chapter.body.walk("table") for mark in table.walk("block-id")}
        for parent in list(chapter.body.walk()):
            for mark in (child for child in parent.elements if child.tag == "block-id" and child not in in_cells):
                name = mark.text[1:]
                is_plain = not name.isdigit() and (chapter.volume.is_vault or parent.text == mark.text)
                if name in linked or is_plain:
                    mark.tag, mark.children, mark.attributes = "anchor", [], {"name": name}
        for parent in chapter.body.walk("body", "blockquote", "details"):
            _lift_ids(parent)


def _lift_ids(parent: Node) -> None:
    """An ID is typed under its table or list, but a link should lead to the top of that."""
    blocks = parent.children
    for at in range(1, len(blocks)):
        above, block = blocks[at - 1], blocks[at]
        is_long = isinstance(above, Node) and above.tag in ("table", "ol", "ul", "blockquote")
        if is_long and isinstance(block, Node) and not block.text and [one.tag for one in block.elements] == ["anchor"]:
            blocks[at - 1], blocks[at] = block, above
