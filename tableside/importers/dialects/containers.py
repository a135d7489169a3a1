"""`:::` containers, as in Pandoc, Quarto, Docusaurus and VitePress, and the `///` blocks of PyMdown Extensions.

The stock plugins need the outer of two containers to have more colons, which Pandoc and Quarto do not.
"""

import re
from html import escape

from tableside.importers.finding.privacy import PRIVATE_WORDS
from tableside.importers.markup.manuscript import MARGIN, Manuscript, box

_CALLOUTS = "note|tip|info|warning|danger|caution|important|attention|hint|error|example|question|quote|secret|gm"
_MARK = re.compile(
    rf"{MARGIN}(?:(?P<colons>:{{3,}}+)(?P<rest>[^\n]*?)[ :]*"
    rf"|/{{3,}}(?: *(?P<kind>{_CALLOUTS}|(?i:{PRIVATE_WORDS})|admonition|details|tab|caption)"
    r"(?: *\| *(?P<title>[^\n]*))?)? *"
    r"(?P<options>(?:\n {4,}(?:type|open|new|select|attrs): [^\n]*)*))$",
    re.MULTILINE,
)
_OPENING = re.compile(r"\s*(?:\{(?P<myst>[\w-]+)\}|(?P<kind>[\w-]+))?(?P<title>.*?)(?:\{(?P<attributes>[^{}]*)\})?\s*")
_TITLE = re.compile(r"""title=(["'])(.*?)\1""")
_FOLDS = ("details", "spoiler", "dropdown")


def rewrite(manuscript: Manuscript) -> None:
    closings: dict[bool, list[str]] = {True: [], False: []}

    def replace(match: re.Match[str]) -> str:
        waiting = closings[bool(match["colons"])]
        if not (match["rest"] or match["kind"]):
            return match["margin"] + waiting.pop() if waiting else match[0]
        if match["colons"]:
            opening, closing = _container(match["rest"], manuscript)
        else:
            kinds = " ".join([match["kind"], *re.findall(r"type: (\w+)", match["options"])])
            title = match["title"] or ("" if match["kind"] == "caption" else match["kind"].capitalize())
            opening, closing = box(kinds, title, "closed" if match["kind"] in _FOLDS else "")
            manuscript.ledger.excuse(match["options"])
        waiting.append(closing)
        return match["margin"] + opening

    if ":::" in manuscript.text or "///" in manuscript.text:
        manuscript.sub(_MARK, replace)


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
