"""Homebrewery and GM Binder. Their marks for layout are dropped, and the content is kept."""

import re
from html import escape

from tableside.importers.finding.frontmatter import settings_in
from tableside.importers.markup.manuscript import MARGIN, Edit, Manuscript
from tableside.importers.report import Topic

_STYLES = r"""(?:[\w#.-]+(?:[:=](?:"[^"\n]*"|(?:\([^()\n]*\)|[^\s,{}"()])*+))?,?)"""
_BREAK = re.compile(
    rf"{MARGIN}\\(?:page(?:break(?:Num)?)?|column(?:break)?|newpage|clearpage)(?: *\{{[^{{}}\n]*\}})? *$", re.MULTILINE
)
_BLOCK = re.compile(rf"{MARGIN}\{{\{{ *{_STYLES}*+ *$", re.MULTILINE)
_BRACES = re.compile(rf"\{{\{{(?P<styles>(?: +(?={_STYLES}++ *$))?{_STYLES}*+)(?P<block> *$)? ?|\}}\}}", re.MULTILINE)
_STYLED_SPAN = re.compile(r"\{\{[\w-]+[:,]")
_INJECTOR = re.compile(
    rf"(?<!\{{)\{{(?=[\w,#-]*:[^\s{{}}]|[\w,-]+\}} *$)(?P<styles>(?:{_STYLES} ?)++)\}}(?!\}})", re.MULTILINE
)
_SPACER = re.compile(rf"{MARGIN}:+ *$", re.MULTILINE)
_DEFINITION = re.compile(
    rf"{MARGIN}(?P<bullet>[-*+] )?(?P<term>(?:[^\n:|`]|:(?!:|//)){{0,100}}?:?) *::(?!:)(?P<gap> *)(?P<rest>[^\n]*)",
    re.MULTILINE,
)
_ROW = re.compile(r"(?<=\|\n)[ \t>]*\|.*\|\|.*")
_WIDE_CELL = re.compile(r"(?<=\|)( *+[^|\s^][^|^]*+)\|(\|+)")
_BOXES = frozenset(("note", "descriptive", "quote"))
_SCRIPT = re.compile(r"(?<![\[^])(\^\^?)([^\s^|\[\]]{1,20})\1")


def rewrite(manuscript: Manuscript) -> None:
    text = manuscript.text
    is_brew = text.lstrip().startswith("```metadata") or any(
        sign in text and manuscript.find(pattern) for sign, pattern in (("\\", _BREAK), ("{{", _BLOCK))
    )
    if is_brew:
        manuscript.edit(list(_fences(manuscript)))
        manuscript.sub(_BREAK, lambda match: manuscript.drop(match) + match["margin"])
        manuscript.sub(_SPACER, lambda match: match["margin"])
        manuscript.sub(_INJECTOR, lambda match: _injected(match, manuscript))
        manuscript.sub(_ROW, lambda row: _WIDE_CELL.sub(lambda cell: f"{cell[1]}|" * (len(cell[2]) + 1), row[0]))
        manuscript.sub(_SCRIPT, lambda match: "<{0}>{1}</{0}>".format("sup" if match[1] == "^" else "sub", match[2]))
    if is_brew or _STYLED_SPAN.search(text):
        manuscript.edit(_braces(manuscript))
    if "::" in text:
        manuscript.sub(_DEFINITION, lambda match: _definition(match, is_brew))


def _fences(manuscript: Manuscript) -> list[Edit]:
    """An export starts with its details and its styles. An empty fence was once the way to break a column."""
    edits = []
    for opening, content, end in manuscript.fences():
        kind = opening["info"].strip()
        if kind == "metadata":
            manuscript.settings.setdefault("title", (settings_in(content) or {}).get("title"))
        elif kind == "css":
            manuscript.styles.append(content)
        elif content.strip():
            continue
        if kind:
            manuscript.ledger.warn(Topic.MARKUP, manuscript.line_at(opening.start()), f"The brew's {kind} is left out.")
        manuscript.ledger.excuse(f"{kind} {content}")
        edits.append((opening.start(), end, ""))
    return edits


def _attributes(styles: str) -> str:
    words = [word.strip() for word in styles.replace('"', "").split(",")]
    ids = [word[1:] for word in words if word.startswith("#")]
    classes = " ".join(word for word in words if re.fullmatch(r"[\w-]+", word))
    style = ";".join(word for word in words if ":" in word)
    return f'id="{escape("".join(ids[:1]))}" class="{classes}" style="{escape(style)}"'


def _injected(match: re.Match[str], manuscript: Manuscript) -> str:
    """`{color:red}` styles what stands before it. After a word, `{2}` is text."""
    before = manuscript.text[max(match.start() - 2, 0) : match.start()]
    if not re.search(r"[a-z]{3}", match["styles"]) or (":" not in match["styles"] and not re.search(r"[\n)}]", before)):
        return match[0]
    return manuscript.drop(match) + f"<span data-attribute-list {_attributes(match['styles'])}></span>"


def _braces(manuscript: Manuscript) -> list[Edit]:
    """`{{note` and `}}` on lines of their own hold blocks. In `{{pen words}}`, the first word is the style."""
    edits: list[Edit] = []
    waiting: list[re.Match[str]] = []
    for mark in manuscript.find(_BRACES):
        if mark[0] != "}}":
            waiting.append(mark)
        elif waiting:
            opening = waiting.pop()
            content = manuscript.text[opening.end() : mark.start()]
            is_block = opening["block"] is not None
            if not is_block and re.match(r"[<%#]|\w+\.\w+[ |]*$", content):
                continue  # It is a template of another program.
            names = opening["styles"].strip().split(",")
            tag = "section" if is_block else "span"
            if is_block and not _BOXES.isdisjoint(names):
                tag = "blockquote"
            manuscript.ledger.excuse(opening[0])
            if "toc" in names:
                line = manuscript.line_at(opening.start())
                manuscript.ledger.warn(
                    Topic.MARKUP, line, "The table of contents is left out, as the site has its own."
                )
            if "toc" in names or "pageNumber" in names:
                manuscript.ledger.excuse(content)
                while edits and edits[-1][0] > opening.start():
                    edits.pop()
                edits.append((opening.start(), mark.end(), ""))
            else:
                closing = f"</{tag}> " if manuscript.text.startswith("{{", mark.end()) else f"</{tag}>"
                edits += [(*opening.span(), f"<{tag} {_attributes(opening['styles'])}>"), (*mark.span(), closing)]
    for opening in waiting:
        if opening["block"] is not None:
            edits.append((*opening.span(), manuscript.drop(opening) + f"<section {_attributes(opening['styles'])}>"))
    return edits


def _definition(match: re.Match[str], is_brew: bool) -> str:
    """`Term :: words`, which is also how Dataview writes a field. Elsewhere `a::b` and `[a:: b]` stay."""
    term = match["term"].strip()
    if not (is_brew or match["gap"]) or term.count("[") + term.count("(") > term.count("]") + term.count(")"):
        return match[0]
    if term and not term.startswith(("*", "_", "<", "#")):
        term = f"**{term.removesuffix(':')}:**"
    return f"{match['margin']}{match['bullet'] or ''}{f'{term} ' if term else ''}{match['rest']}  "
