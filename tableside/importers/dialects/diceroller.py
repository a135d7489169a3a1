"""The codes of Obsidian's Dice Roller. `dice: 2d6` becomes dice, and `dice: [[Note^id]]` a link to what it rolls on."""

import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.manuscript import Manuscript
from tableside.importers.markup.rules import push_html
from tableside.importers.markup.tree import WIKI, Node

_CODE = re.compile(r"`dice(?:-mod|[+-])?: *((?:\[\[[^\]`]*\]\]|[^`|])++)(\|[^`]*)?`")
_LINK = re.compile(r"(?:(\d+)d?)? *\[\[([^\]|^#]*)#?(\^?[^\]|]*)[^\]]*\]\]")
_NAMED_ID = re.compile(r"`dice[^`\[]{1,12}\[\[[^\]^]*\^([\w-]+)")
_IN_A_HEADER = re.compile(r"(?<=\|)( *dice: *)(?=\d*d[\d%F])")


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("backticks", "dice", _code)


def rewrite(manuscript: Manuscript) -> None:
    """A table that is rolled on starts `| dice: d6 |`."""
    if "dice:" in manuscript.text:
        manuscript.sub(_IN_A_HEADER, manuscript.drop)


def _code(state: StateInline, silent: bool) -> bool:
    match = _CODE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    dice = match[1].strip().removesuffix("\\")
    html = escape(dice)
    if link := _LINK.fullmatch(dice):
        times, note, place = link.groups()
        name = place.lstrip("^").replace("-", " ") if re.fullmatch(r"\^?[^\d]{3,}\d?", place) else note.split("/")[-1]
        words = f"Roll {f'{times} times ' if times else ''}on {name.removesuffix('.md') or 'the table'}"
        html = f'<a href="{escape(f"{WIKI}{note}#{place}")}">{escape(words)}</a>'
    # A code may show other words in place of its dice, such as their average.
    shown = re.search(r"\|text\((.*?)\)(?:\||$)", match[2] or "")
    html = f"{escape(shown[1])} ({html})" if shown else html
    return push_html(state, silent, html, match.end(), match[0])


def mark_rolled(chapters: Sequence[Chapter]) -> None:
    """A list or table that a code names gets a Roll button, though it has no dice of its own."""
    lines = (line for chapter in chapters for line in chapter.lines if "`dice" in line)
    named = {name for line in lines for name in _NAMED_ID.findall(line)}
    for chapter in chapters if named else ():
        for parent in list(chapter.body.walk("body", "blockquote", "details")):
            for above, block in pairwise(parent.elements):
                if not above.text and any(anchor.attributes["name"] in named for anchor in above.walk("anchor")):
                    _make_roll(block)


def _make_roll(block: Node) -> None:
    items = block.elements
    is_plain = not any(item.attributes for item in items) and not any(block.walk("table", "anchor", "pre", "del"))
    if block.tag == "table":
        block.attributes["roll"] = "random"
    elif block.tag in ("ul", "ol") and len(items) > 1 and is_plain:
        block.tag, block.attributes = "table", {"dice": f"d{len(items)}"}
        block.children = [
            Node("tr", [Node("td", [str(number)]), Node("td", item.children)], line=item.line)
            for number, item in enumerate(items, 1)
        ]
