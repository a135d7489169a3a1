"""MDX: `import` lines, which show nothing, and Markdown that is indented inside tags, which is no code."""

import re

from tableside.importers.markup.manuscript import Manuscript

_IMPORT = re.compile(r"""^import (?:[\w\s,{}*]{1,300} from )?["'][^"'\n]+["'];? *$""", re.MULTILINE)
_TAG_LINE = re.compile(
    r"^(?P<indent>[ \t]*)<(?P<end>/?)(?P<name>[A-Z][a-z]\w*|div|details|section|aside)\b[^<>\n]*(?<!/)> *$",
    re.MULTILINE,
)
_INDENT = re.compile(r"^[ \t]*(?=\S)", re.MULTILINE)


def rewrite(manuscript: Manuscript) -> None:
    if "import " in manuscript.text:
        manuscript.sub(_IMPORT, manuscript.drop)
    if "</" in manuscript.text:
        _dedent(manuscript)


def _dedent(manuscript: Manuscript) -> None:
    """Between paired tags, each run of lines moves left to the outermost tag."""
    waiting: list[re.Match[str]] = []
    paired: set[re.Match[str]] = set()
    tags = manuscript.find(_TAG_LINE)
    for tag in tags:
        if not tag["end"]:
            waiting.append(tag)
        elif waiting and waiting[-1]["name"] == tag["name"]:
            paired |= {waiting.pop(), tag}
    text, edits, depth, margin, done = manuscript.text, [], 0, "", 0
    for tag in (tag for tag in tags if tag in paired):
        if depth:
            indents = list(_INDENT.finditer(text, done, tag.start()))
            least = min((len(one[0]) for one in indents if text[one.end()] != "<"), default=len(text))
            edits += [(*one.span(), margin + one[0][least:]) for one in indents if least > len(margin)]
            edits.append((*tag.span("indent"), margin))
        else:
            margin = tag["indent"]
        depth, done = depth + (-1 if tag["end"] else 1), tag.end()
    manuscript.edit(edits)
