"""`[Term][]` and `[words][term]` with no definition, which in MkDocs and Pandoc lead to the heading of that name."""

import re
from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.rules import push_html, rendered
from tableside.importers.markup.tree import HEADINGS
from tableside.importers.report import Topic
from tableside.kit.text import quoted, slug

_REFERENCE = re.compile(r"\[([^\[\]\n^][^\[\]\n]{0,200})\]\[([^\[\]\n^]{0,200})\](?![(\[])")
_SCHEME = "heading:"


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.after("link", "autoref", _reference)


def _reference(state: StateInline, silent: bool) -> bool:
    match = _REFERENCE.match(state.src, state.pos, state.posMax)
    if not match or silent or "<" in match[0]:
        return False
    words = rendered(state, match[1])
    return push_html(state, silent, f'<a href="{_SCHEME}{escape(match[2])}">{words}</a>', match.end(), match[2])


def find_targets(chapters: Sequence[Chapter]) -> None:
    """The chapter's own heading comes first, and then the highest in the book. With none, the text stays as typed."""
    asking = [chapter for chapter in chapters if chapter.volume.footer or any("][" in line for line in chapter.lines)]
    places: dict[str, list[tuple[int, Chapter]]] = {}
    for chapter in chapters if asking else ():
        for node in chapter.body.walk(*HEADINGS, "anchor"):
            places.setdefault(slug(node.attributes.get("name") or node.text), []).append((node.level, chapter))
    for chapter in asking:
        for link in list(chapter.body.walk("a")):
            address = link.attributes.get("href", "")
            if not address.startswith(_SCHEME):
                continue
            label = address.removeprefix(_SCHEME)
            name = slug(label or link.text)
            found = [one for one in places.get(name, ()) if one[1].volume is chapter.volume]
            if found and not name.isdigit():
                _, target = min(found, key=lambda one: (one[1] is not chapter, one[0]))
                link.attributes["href"] = quote(f"/{target.source}") + f"#{name}"
            else:
                link.tag, link.children = "span", ["[", *link.children, f"][{label}]"]
                if not name.isdigit():
                    chapter.ledger.warn(Topic.MARKUP, link.line, f"{quoted(link.text)} shows as it was typed.")
                    chapter.ledger.report.leftovers += 1
