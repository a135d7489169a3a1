"""A tree as Markdown: the dialect of pages, and the smaller one of cells.

A page's parser runs HTML, attribute lists, blocks and snippets, so every character that could start one is escaped.
"""

import re
from collections.abc import Iterable
from textwrap import indent

from tableside.importers.markup.tree import BLOCK_TAGS, HEADINGS, Node, collapsed
from tableside.importers.superscripts import lowered, raised

_SPECIAL = re.compile(r"[\\`*{\[\]]|(?<![^\W_])_|_(?![^\W_])|!$|<|&(?=[\w#])|([~^=+])(?=\1)|\|")
_MAY_BE_SPECIAL = re.compile(r"[\\`*{\[\]_!<&~^=+|]")
_BLOCK_START = re.compile(r"(?:\d+(?=[.)](?: |$))|(?=[-+#>:=?/~;]|!(?!\[)))(.)")
_NOT_INERT = re.compile(r"[<{\[`\\]|///|^#!|^:::")
_CELL_MARKUP = re.compile(r"\]\(|\[\^|\\|([*_`]).*\1", re.DOTALL)
_CELL_SPECIAL = re.compile(r"[\\`\[\]]|(?<![^\W_])_|_(?![^\W_])|(?<![\d)])\*|\*(?![\d(])")
_MARKS = {"em": "*", "strong": "**"}
_KEPT_AS_HTML = ("sup", "sub", "del", "mark", "u", "kbd", "small")


def page_markdown(blocks: Iterable[Node]) -> str:
    parts: list[str] = []
    last = ""
    for block in blocks:
        if text := _block(block):
            # With nothing between them, the parser would join two lists, or two quotations, into one.
            if {last, block.tag} <= {"ul", "ol"} or last == block.tag == "blockquote":
                parts.append("<!-- -->")
            parts.append(text)
            last = block.tag
    return "\n\n".join(parts)


def _block(node: Node) -> str:
    if node.level:
        words = _inline(node.children).replace("\n", " ").strip().replace("#", "\\#")
        named = f" {{#{node.attributes['id']}}}" if "id" in node.attributes else ""
        return f"{'#' * node.level} {' '.join(words.split(' '))}{named}" if words else ""
    if node.tag == "block":
        return f"/// {node.attributes['kind']} | {node.attributes['name']}\n///"
    if node.tag in ("ul", "ol"):
        return _list(node)
    if node.tag == "blockquote":
        return "\n".join(f"> {line}" if line else ">" for line in page_markdown(node.elements).split("\n"))
    if node.tag == "grid":
        return _grid(node)
    if node.tag == "details":
        return _fold(node)
    if node.tag == "pre":
        code = node.raw_text.strip("\n")
        return f"<pre><code>{_as_entities(code)}</code></pre>" if _NOT_INERT.search(code) else f"```\n{code}\n```"
    if node.tag == "hr":
        return "***"
    lines = (line.strip() for line in _inline(node.children).split("\n"))
    return "  \n".join(_not_a_block(line) for line in lines if line)


def _not_a_block(line: str) -> str:
    start = _BLOCK_START.match(line)
    return line[: start.start(1)] + _escaped(start[1]) + line[start.end() :] if start else line


def _grid(table: Node) -> str:
    """A small table that stays in its page, as a stat block's does."""
    rows = [[" ".join(_inline(cell.children).split()) for cell in row.elements] for row in table.walk("tr")]
    width = max(map(len, rows))
    if not any(table.walk("th")):
        rows.insert(0, [])
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)


def _list(node: Node) -> str:
    if any("value" in item.attributes for item in node.elements):
        # The page's parser counts every list from 1, which would change the numbers.
        return "\n\n".join(_numbered(label, item) for label, item in _labelled(node))
    texts = []
    for number, item in enumerate(node.elements, 1):
        text = page_markdown(item.elements if item.tag == "li" else [item])
        if item.elements and item.elements[0].tag not in ("p", *HEADINGS):
            text = f"&nbsp;\n\n{text}"
        marker = f"{number}." if node.tag == "ol" else "-"
        texts.append(f"{marker} {indent(text, '    ').lstrip() or '&nbsp;'}")
    return ("\n\n" if any("\n\n" in text for text in texts) else "\n").join(texts)


def _labelled(listing: Node) -> list[tuple[str, Node]]:
    return [(item.attributes.get("value", str(number)), item) for number, item in enumerate(listing.elements, 1)]


def _numbered(label: str, item: Node) -> str:
    blocks = item.elements
    words = blocks.pop(0).children if blocks and blocks[0].tag == "p" else []
    return page_markdown([Node("p", [f"{label}. ", *words]), *blocks])


def _content(node: Node) -> list[Node | str]:
    """An element's children, for a place that cannot hold a list. There, each item's number is text."""
    if node.tag != "ol":
        return node.children
    items: list[Node | str] = []
    for label, item in _labelled(node):
        first, *rest = item.elements or [Node("p")]
        items.append(Node("li", [f"{label}. ", *(first.children if first.tag == "p" else [first]), *rest]))
    return items


def _fold(node: Node) -> str:
    summary = next((child for child in node.elements if child.tag == "summary"), Node("summary"))
    title = page_text(summary.text or "Details").replace('"', "&quot;")
    body = page_markdown(child for child in node.elements if child is not summary)
    return f'???{"+" if "open" in node.attributes else ""} note "{title}"\n\n{indent(body, "    ")}'.rstrip()


def page_text(text: str) -> str:
    text = collapsed(text)
    return _SPECIAL.sub(lambda match: _escaped(match[0]), text) if _MAY_BE_SPECIAL.search(text) else text


def _escaped(letter: str) -> str:
    if letter in "\\`*_{[]#>+-.!)":
        return f"\\{letter}"
    return {"<": "&lt;", "&": "&amp;"}.get(letter, f"&#{ord(letter)};")


def _as_entities(code: str) -> str:
    return re.sub(r"[^\w ,.()]|_", lambda match: f"&#{ord(match[0])};", code)


def _inline(children: Iterable[Node | str], within: frozenset[str] = frozenset()) -> str:
    text = ""
    for child in children:
        if isinstance(child, str):
            text += page_text(child)
            continue
        inner = _inline(_content(child), within | {child.tag})
        if child.tag in _MARKS and child.tag not in within:
            # Stars that touch other stars are read in more than one way.
            touches = text.endswith("*") or (inner.strip().startswith("*") != inner.strip().endswith("*"))
            marks = (f"<{child.tag}>", f"</{child.tag}>") if touches else (_MARKS[child.tag],) * 2
            text += _wrapped(inner, *marks)
        elif child.tag in _KEPT_AS_HTML:
            text += _wrapped(inner, f"<{child.tag}>", f"</{child.tag}>")
        elif child.tag == "code":
            code = child.text
            plain = code and not _NOT_INERT.search(code) and not text.endswith("`")
            text += f"`{code}`" if plain else f"<code>{_as_entities(code)}</code>"
        elif child.tag == "anchor" and "id" in child.attributes:
            text += f'<span id="{child.attributes["id"]}"></span>'
        else:
            text += _link_or_break(child, inner, page_text(child.attributes.get("alt", "")))
    return text


def _link_or_break(node: Node, inner: str, alt: str) -> str:
    """An address is written only once `links.py` has put it in `to`."""
    if node.tag == "br":
        return "\n"
    if node.tag == "img":
        return f"![{alt}]({node.attributes['to']})" if "to" in node.attributes else alt
    if node.tag == "a" and "to" in node.attributes:
        return _wrapped(inner.replace("\n", " "), "[", f"]({node.attributes['to']})")
    if node.tag in ("td", "th"):
        return f"{inner} "
    return f"\n{inner}\n" if node.tag in BLOCK_TAGS else inner


def _wrapped(text: str, opening: str, closing: str) -> str:
    """Spaces at the ends stay outside the marks."""
    core = text.strip()
    return text.replace(core, f"{opening}{core}{closing}", 1) if core else text


def cell_markdown(cell: Node) -> str:
    """A cell has no HTML and no entities. It is escaped only if it must be, since authors edit it in a spreadsheet."""
    text = _cell(cell.children, escape=False)
    if _CELL_MARKUP.search(text):
        text = _cell(cell.children, escape=True)
    return "\n".join(filter(None, (re.sub(" +", " ", line).strip() for line in text.split("\n"))))


def _cell(children: Iterable[Node | str], escape: bool) -> str:
    def words(text: str) -> str:
        return _CELL_SPECIAL.sub(r"\\\g<0>", collapsed(text)) if escape else collapsed(text)

    text = ""
    for child in children:
        if isinstance(child, str):
            text += words(child)
        elif child.tag in _MARKS:
            text += _wrapped(_cell(child.children, escape), _MARKS[child.tag], _MARKS[child.tag])
        elif child.tag == "code" and "`" not in child.text:
            text += _wrapped(child.text, "`", "`")
        elif child.tag == "sup":
            text += words(raised(child.text.strip("[]")))
        elif child.tag == "sub":
            text += words(lowered(child.text))
        elif child.tag != "del":
            text += _link_or_break(child, _cell(_content(child), escape), words(child.attributes.get("alt", "")))
    return text
