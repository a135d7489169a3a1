"""`:::` containers, as in Pandoc, Quarto, Docusaurus and VitePress, and the `///` blocks of PyMdown Extensions.

The stock plugins need the outer of two containers to have more colons, which Pandoc and Quarto do not.
"""

import re
from collections import defaultdict
from html import escape

from tableside.importers.finding.privacy import PRIVATE_WORDS, may_hide
from tableside.importers.markup.manuscript import MARGIN, Manuscript, box

_CALLOUTS = "note|tip|info|warning|danger|caution|important|attention|hint|error|example|question|quote|secret|gm"
_MARK = re.compile(
    rf"{MARGIN}(?:(?P<colons>:{{3,}}+)(?P<rest>[^\n]*?)[ :]*"
    rf"|(?P<slashes>/{{3,}})(?: *(?P<kind>{_CALLOUTS}|(?i:{PRIVATE_WORDS})|admonition|details|tab|caption|html)"
    r"(?: *\| *(?P<title>[^\n]*))?)? *"
    r"(?P<options>(?:\n {4,}(?:type|open|new|select|markdown|attrs|class|id|style|hidden):[^\n]*)*))$",
    re.MULTILINE,
)
_OPENING = re.compile(r"\s*(?:\{(?P<myst>[\w-]+)\}|(?P<kind>[\w-]+))?(?P<title>.*?)(?:\{(?P<attributes>[^{}]*)\})?\s*")
_TITLE = re.compile(r"""title=(["'])(.*?)\1""")
_FOLDS = ("details", "spoiler", "dropdown")


def rewrite(manuscript: Manuscript) -> None:
    closings: dict[str | None, list[str]] = defaultdict(list)

    def replace(match: re.Match[str]) -> str:
        waiting = closings[match["slashes"]]  # Only as many slashes as opened a block can close it.
        if not (match["rest"] or match["kind"]):
            return match["margin"] + waiting.pop() if waiting else match[0]
        opening, closing = _container(match["rest"], manuscript) if match["colons"] else _block(match, manuscript)
        waiting.append(closing)
        return match["margin"] + opening

    if ":::" in manuscript.text or "///" in manuscript.text:
        manuscript.sub(_MARK, replace)


def _block(match: re.Match[str], manuscript: Manuscript) -> tuple[str, str]:
    """The title of an `html` block is a selector, such as `div.wide[hidden]`."""
    kind, title, settings = match["kind"], match["title"] or "", match["options"]
    if kind == "html":
        settings += f" {kind} {title}"
        opening, closing = "", ""
    else:
        kinds = " ".join([kind, *re.findall(r"type: (\w+)", settings)])
        title = title or ("" if kind == "caption" else kind.capitalize())
        opening, closing = box(kinds, title, "closed" if kind in _FOLDS else "")
    manuscript.ledger.excuse(settings)
    if may_hide(re.sub(r"['}\]\n]", '"', settings)):
        return f"<section hidden>{opening}", f"{closing}</section>"
    return f"<section>{opening}", f"{closing}</section>"


def _container(line: str, manuscript: Manuscript) -> tuple[str, str]:
    match = _OPENING.fullmatch(line)
    assert match
    kind, attributes = match["myst"] or match["kind"] or "", match["attributes"] or ""
    kinds = " ".join([kind, *re.findall(r"(?<!\S)\.([\w-]+)", attributes)]).strip()
    kinds += " hidden" if "-profile=" in attributes else ""  # It is only for some editions of a Quarto book.
    stated, named = _TITLE.search(attributes), re.search(r"(?<!\S)#([\w:.-]+)", attributes)
    title = match["title"].strip()
    title = stated[2] if stated else title[1:-1] if title[:1] + title[-1:] in ("[]", '""') else title
    manuscript.ledger.excuse(_TITLE.sub("title", attributes))
    callout = re.search(rf"\b(?:{_CALLOUTS})\b", kinds)
    style = re.search(r"""style=(["'])(.*?)\1""", attributes)
    outer = f'<section id="{named[1] if named else ""}" style="{escape(style[2]) if style else ""}"'
    if not (title or callout or kind in _FOLDS):
        return f'{outer} class="{kinds}">', "</section>"
    title = title or (callout[0] if callout else kind).capitalize()
    opening, closing = box(kinds, title, "closed" if kind in _FOLDS or "collapse=" in attributes else "")
    return f"{outer}>{opening}", f"{closing}</section>"
