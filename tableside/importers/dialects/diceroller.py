"""The codes of Obsidian's Dice Roller. `dice: 2d6` becomes dice, and `dice: [[Note^id]]` a link to what it rolls on."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tableside.importers.manuscript import Manuscript
from tableside.importers.rules import push_html
from tableside.importers.tree import WIKI

_CODE = re.compile(r"`dice(?:-mod|[+-])?: *((?:\[\[[^\]`]*\]\]|[^`|])++)(\|[^`]*)?`")
_LINK = re.compile(r"(?:(\d+)d?)? *\[\[([^\]|^#]*)#?(\^?[^\]|]*)[^\]]*\]\]")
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
