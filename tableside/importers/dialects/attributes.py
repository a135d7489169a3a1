"""Attribute lists, as in kramdown, MkDocs and Pandoc: `{: .note #id}`. They can name a place, or hide a block."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tableside.importers.finding.privacy import ATTRIBUTE_LIST
from tableside.importers.markup.rules import push_html, rendered

# A list that sets a handler does not match, and so stays text.
_ATTRIBUTE = r"""(?:[.#][\w:.-]+|(?!on)[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s}]+)|(?:hidden|-)(?=[\s}]))"""
_START = r"(?::|(?=\s*(?:[.#][^\W\d]|-\}|(?:width|height|style|align|target|loading|class|id|data-[\w-]+)=)))"
_LIST = rf"\{{(?::\s*(?P<toc>toc)\s*|{_START}(?P<list>(?:\s*{_ATTRIBUTE})++)\s*)\}}"
_ALONE = re.compile(_LIST, re.IGNORECASE)
_SPAN = re.compile(rf"\[(?P<words>[^\[\]]{{0,2000}})\]{_LIST}", re.IGNORECASE)


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "attributes", _attributes)


def _attributes(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "[{":
        return False
    match = _ALONE.match(state.src, state.pos, state.posMax) or _SPAN.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if match["toc"]:
        return push_html(state, silent, '<span id="toc" data-contents></span>', match.end(), "toc")
    given = match["list"]
    named = re.search(r"(?<!\S)#([\w:.-]+)", given)
    classes = re.findall(r"""(?:(?<!\S)\.|class=["']?|(?<!\S)(?=hidden))([\w.-]+)""", given)
    html = f'<span id="{named[1] if named else ""}" class="{" ".join(classes).replace(".", " ")}"'
    style = escape(given.replace('"', ";").replace("'", ";"))
    html += f' style="{style}"'
    if match.re is _SPAN:
        words = rendered(state, match["words"])
        return push_html(state, silent, f"{html}>{words}</span>", match.end(), given)
    return push_html(state, silent, f"{html} {ATTRIBUTE_LIST}></span>", match.end(), given)
