"""A cell or a line of prose in two forms: the HTML that a hit shows, and the text that is indexed."""

from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from tableside.kit.links import Target
from tableside.publish.document import Node, attribute, classes
from tableside.publish.search.prose import holds_prose
from tableside.render.cells import cell_tokens, tokens_html

Address = Callable[[Target], str]
"""Gives a link target's address, from the page that the passage is in."""

_KEPT_TAGS = frozenset(("code", "em", "strong"))


class Passage(NamedTuple):
    html: str
    text: str
    """Without footnote marks."""
    bold: Sequence[str] = ()
    """The parts of the text that are in bold."""
    footnotes: Sequence[int] = ()
    """The numbers of the footnotes that it refers to."""


def cell_passage(markdown: str, address: Address) -> Passage:
    tokens = cell_tokens(markdown)
    texts: list[str] = []
    bold: list[str] = []
    bold_starts: list[int] = []
    footnotes: list[int] = []
    for at, token in enumerate(tokens):
        if token.type in ("text", "code_inline"):
            texts.append(token.content)
        elif token.tag == "br":
            texts.append(" ")
        elif token.tag == "sup":
            footnotes.append(token.meta["footnote"])
        elif token.type == "strong_open":
            bold_starts.append(len(texts))
        elif token.type == "strong_close":
            bold.append("".join(texts[bold_starts.pop() :]))
        elif token.type == "link_open":
            tokens[at] = token.copy(attrs=token.attrs | {"href": _resolved(str(token.attrs["href"]), address)})
    return Passage(tokens_html(tokens), "".join(texts), bold, footnotes)


def prose_passage(nodes: Sequence[Node], address: Address) -> Passage:
    """Its HTML has links and emphasis, but not the styling and ids that belong to its own page."""
    whole = _joined([_node_passage(node, address) for node in nodes])
    return Passage(" ".join(whole.html.split()), " ".join(whole.text.split()), whole.bold)


def _node_passage(node: Node, address: Address) -> Passage:
    # A partial rebuild hands back pages whose dice are buttons already.
    if node.is_text_node or (node.tag == "button" and "ts-dice" in classes(node)):
        text = node.text()
        return Passage(escape(text, quote=False), text)
    if node.tag == "br":
        return Passage(" ", " ")
    if not node.is_element_node or not holds_prose(node) or "data-search-exclude" in node.attrs:
        return Passage("", "")
    html, text, bold, _ = _joined([_node_passage(child, address) for child in node.iter(include_text=True)])
    if node.tag == "a":
        html = f'<a href="{escape(_resolved(attribute(node, "href"), address))}">{html}</a>'
    elif node.tag in _KEPT_TAGS:
        html = f"<{node.tag}>{html}</{node.tag}>"
    if node.tag == "strong":
        bold = [*bold, text]
    return Passage(html, text, bold)


def _joined(parts: Sequence[Passage]) -> Passage:
    if len(parts) == 1:
        return parts[0]
    bold = [text for part in parts for text in part.bold]
    return Passage("".join([part.html for part in parts]), "".join([part.text for part in parts]), bold)


def _resolved(href: str, address: Address) -> str:
    target = Target.in_href(href)
    return address(target) if target else href
