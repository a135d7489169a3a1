"""Markup that no dialect has read, and that a page will show as it was typed."""

import re
from collections import defaultdict

from tableside.importers.ledger import Ledger
from tableside.importers.markup.tree import Node
from tableside.importers.report import Topic
from tableside.kit.text import quoted

_KINDS = {
    "template": r"\{\{[^{}\n]{0,200}\}?\}?|\{%[^\n]{0,200}?%\}|<%[^\n]{0,200}?%>",
    "tag": r"<[a-zA-Z][\w:.-]*(?:\s[^<>]{0,300})?/>|<[a-zA-Z][\w:.-]*\s[^<>]{0,300}?=[^<>]{0,300}>|</[a-zA-Z][\w:.-]*>",
    "block": r"^(?::::|!!!|\?\?\?|///|===|\+\+\+)(?![!?=+])[^\n]{0,40}|-8<-[^\n]{0,40}",
    "link": r"\[\[[^\n]{1,100}?\]\]|\[[^\[\]\n]{2,100}\]\[[^\[\]\n]{0,100}\]|\]\([^\s()]+\)|\[\^\w+\]|\[![\w-]+\]",
    "attribute": r"\{(?::|\s?[.#][a-zA-Z]|\s?[a-z-]+=[\"'])[^{}\n]{0,200}\}",
    "code": r"\{@\w+[^{}\n]{0,200}\}|@[A-Z]\w+\[|\$\[\w+\]|(?<!\w):[a-z]+(?:[-_][a-z0-9]+)+:|\\[a-zA-Z]{3,}|\$\$",
    "table": r"\|\s*:?-{3,}|\+-{3,}\+",
    "emphasis": r"\*\*(?=\w)[^\n]{0,20}|\+\+\w[^\n]{0,60}?\+\+|\^\^?\w[^\s^]{0,60}\^|~\w[^\s~]{0,20}~|~>",
}
_LEFTOVER = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.MULTILINE)
_MAY_HAVE_ONE = re.compile(r"[{<\[\]@$\\|^~]|\*\*|:[a-z:]|!!!|\?\?\?|///|===|\+[-+]")


def count_leftovers(body: Node, ledger: Ledger) -> None:
    """The report gets one line for each kind, with its count and the first of them."""
    found: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for node in body.walk():
        if node.tag == "code" and (program := node.attributes.get("program")):
            found["program"].append((node.line, program))
        for text in node.children if node.tag not in ("code", "pre") else ():
            for match in _LEFTOVER.finditer(text) if isinstance(text, str) and _MAY_HAVE_ONE.search(text) else ():
                found[match.lastgroup or ""].append((node.line, match[0]))
    for (line, first), *others in found.values():
        more = (
            f", as do {len(others):,} more like it" if len(others) > 1 else ", as does 1 more like it" if others else ""
        )
        ledger.warn(Topic.MARKUP, line, f"{quoted(first)} shows as it was typed{more}.")
        ledger.report.leftovers += 1 + len(others)
