"""The signs that an author has hidden a file, or an element of one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from tableside.importers.finding.frontmatter import is_false, is_true, listed

PRIVATE = "data-private"
"""The attribute that marks an element as private, and holds the reason."""
STARTS, ENDS = "data-starts", "data-ends"
"""These number a tag, and an empty element where its author closed it. HTML's own rules may end it sooner."""
ATTRIBUTE_LIST = "data-attribute-list"
"""Marks the empty element that stands for a `{: .class}`, which belongs to what is beside it."""

PRIVATE_WORDS = r"(?:secrets?|private|hidden|gm|dm)(?:[-_ ]?(?:only|notes?|secrets?|info|eyes|gm|dm))?"
_PRIVATE_NAME = re.compile(rf"{PRIVATE_WORDS}|(?:is|content|d)-(?:hidden|none)|hide|invisible|template", re.IGNORECASE)
_PRIVATE_CALLOUT = re.compile(rf"^\s*\[!(?:[^\]\n]*[| ])?{PRIVATE_WORDS}(?:[| ][^\]\n]*)?\]", re.I | re.M)
_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|mso-hide\s*:\s*all|color\s*:\s*transparent"
    r"|(?:left|top|text-indent)\s*:\s*-\d{4,}"
    r"|(?:opacity|font-size|max-height|height)\s*:\s*0(?:\.0+)?(?:[a-z%]+)?\s*(?:[;!,]|$))",
    re.IGNORECASE,
)
_STATE = re.compile(r":(?!not\([.#]|(?:first|last|nth)-(?:child|of-type))")
"""In a selector, what applies only at times, as `:hover` does, or to no whole element."""
_EVERY_SCREEN = re.compile(r"media\s+(?:only\s+)?(?:screen|all)\s*", re.IGNORECASE)
_PUBLISH = ("publish", "dgpublish", "share", "public")
_KEEP_OUT = ("draft", "private", "secret", "hidden", "gm", "dm", "gmonly", "dmonly")
_AUDIENCE = ("visibility", "audience", "access", "status", "tags", "tag")


def is_private_name(name: str) -> bool:
    """Whether the name of a class, tag or property says that its content is not for the players."""
    return bool(_PRIVATE_NAME.fullmatch(name))


def why_private(settings: Mapping[str, Any]) -> str:
    """Why a file with this front matter stays out. Empty when it may be published."""
    for key, value in settings.items():
        name = _plain_name(key)
        if key == "<<":  # YAML's way to take in the settings of another mapping.
            parts = value if isinstance(value, list) else [value]
            if why := next(filter(None, (why_private(one) for one in parts if isinstance(one, dict))), ""):
                return why
        if (
            (name in ("publish", "dgpublish") and value and not is_true(value))
            or (name in (*_PUBLISH, "published") and is_false(value))
            or (name in _KEEP_OUT and is_true(value))
        ):
            return f'Its front matter has "{key}: {value}".'
        if name == "password" and value:
            return "Its front matter gives it a password."
        words = (word.strip("# ") for one in listed(value) for word in re.split("[,/#]", one))
        for word in words if name in _AUDIENCE else ():
            if re.fullmatch(PRIVATE_WORDS, word.lower()) or (word.lower() == "draft" and name == "status"):
                return f'Its front matter has "{key}: {word}".'
    return ""


def _plain_name(key: str) -> str:
    return re.sub(r"[\W_]", "", key.lower())


def opts_in(settings: Mapping[str, Any], is_vault: bool) -> bool:
    """Outside a vault, `published: true` only repeats Jekyll's default."""
    names = (*_PUBLISH, "published") if is_vault else _PUBLISH
    return any(_plain_name(key) in names and is_true(value) for key, value in settings.items())


def may_hide(tag: str) -> bool:
    """Whether an opening tag, as it was typed, has a word that could hide its content."""
    return bool(_HIDING_STYLE.search(tag.replace('"', ";"))) or any(map(is_private_name, re.findall(r"[\w-]+", tag)))


def styled(document: LexborHTMLParser, sheets: Iterable[str]) -> Iterator[tuple[LexborNode, str]]:
    """Each element that a style sheet's rule applies to on every screen, with the rule's declarations."""
    for rule in (rule for sheet in sheets for rule in _screen_rules(sheet)):
        declarations = tinycss2.serialize(rule.content)
        for selector in tinycss2.serialize(rule.prelude).split(","):
            try:
                found = document.css(selector) if not _STATE.search(selector) else []
            except SelectolaxError:
                continue
            yield from ((node, declarations) for node in found)


def _screen_rules(sheet: str) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(sheet):
        if rule.type == "at-rule" and _EVERY_SCREEN.fullmatch(f"{rule.at_keyword}{tinycss2.serialize(rule.prelude)}"):
            yield from (one for one in tinycss2.parse_rule_list(rule.content or ()) if one.type == "qualified-rule")
        elif rule.type == "qualified-rule":
            yield rule


def mark_private(document: LexborHTMLParser, sheets: Iterable[str]) -> None:
    for node, declarations in styled(document, sheets):
        if _HIDING_STYLE.search(declarations) and node.tag not in ("html", "body"):
            node.attrs[PRIVATE] = "A part that a style sheet hides."
    for node in document.css("body :is([hidden], [class], [style])"):
        given = node.attributes
        names = [name for name in (given.get("class") or "").split() if is_private_name(name)]
        if names or "hidden" in given or _HIDING_STYLE.search(given.get("style") or ""):
            why = f'A part marked "{names[0]}".' if names else "A hidden part."
            for owner in _owners(node) if ATTRIBUTE_LIST in given else [node]:
                owner.attrs[PRIVATE] = why
    for node in document.css("dialog:not([open])"):
        node.attrs[PRIVATE] = "A dialog that is not open."
    for quotation in document.css("blockquote"):
        own = (child.text() for child in quotation.iter(include_text=True) if child.tag != "blockquote")
        if callout := _PRIVATE_CALLOUT.search("\n".join(own)):
            quotation.attrs[PRIVATE] = f"A {callout[0].strip()} callout."
    _mark_footnotes(document)


def _owners(mark: LexborNode) -> list[LexborNode]:
    """What an attribute list belongs to: the element that it touches, or else its block."""
    before, block = mark.prev, mark.parent
    if before and before.is_element_node and before.tag != "br":
        return [before]
    if not block:
        return []
    if block.tag == "p" and not block.text().strip():
        below = list(islice(_beside(block, True), 1))
        line = str(_line(block) + 1)
        return (
            below if below and below[0].attributes.get("data-line") == line else list(islice(_beside(block, False), 1))
        )
    if before and (before.tag == "br" or (before.text_content or "").endswith("\n")):
        # On a line of its own it belongs to the whole list or quotation, though it is parsed as the last line of that.
        while block.parent and block.parent.tag in ("li", "ul", "ol", "blockquote") and not any(_beside(block, True)):
            block = block.parent
    return [block, *_section(block)]


def _line(node: LexborNode) -> int:
    number = node.attributes.get("data-line") or ""
    return int(number) if re.fullmatch("[0-9]{1,9}", number) else 0


def _beside(node: LexborNode, forwards: bool) -> Iterator[LexborNode]:
    while sibling := node.next if forwards else node.prev:
        node = sibling
        if node.is_element_node:
            yield node


def _section(heading: LexborNode) -> Iterator[LexborNode]:
    """What stands under a heading. Nothing, for any other element."""
    level = heading.tag or ""
    for node in _beside(heading, True) if re.fullmatch(r"h\d", level) else ():
        if re.fullmatch(r"h\d", node.tag or "") and (node.tag or "") <= level:
            return
        yield node


def _mark_footnotes(document: LexborHTMLParser) -> None:
    """A footnote to nothing but private text is private too. The other footnotes keep their numbers."""
    hidden = document.css(f"[{PRIVATE}] sup a[href^='#']")
    if not hidden:
        return
    addresses = {link.attributes["href"] for link in hidden}
    addresses -= {link.attributes["href"] for link in document.css("sup a[href^='#']") if link not in hidden}
    for note in document.css("li[id]"):
        if f"#{note.id}" in addresses and note.parent:
            note.attrs[PRIVATE] = "A footnote to a private part."
            for number, item in enumerate(note.parent.iter(), 1):
                item.attrs["value"] = str(number)
