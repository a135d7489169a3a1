"""The HTML comments in a page, which are its author's own notes and are never published."""

import re
from collections.abc import Iterator

_COMMENT_OR_CODE = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?\n[ \t>]*(?P=fence)[`~]*[ \t]*$"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*(?:\n|<!--)))+?(?<!`)(?P=ticks)(?!`)"
    r"|\\[\\`]"
    r"|(?P<comment><!--(?:-?>|.*?(?:--!?>|\Z)))",
    re.DOTALL | re.MULTILINE,
)
_OPENS_A_CONTAINER = re.compile(r"^(?:[-+*:] |\d+[.)] |[ <>]|\[\^|!!!|\?\?\?|===|///)", re.MULTILINE)
_INDENTS = ("    ", "\t")
_END_OF_EXCERPT = "<!-- more -->"
"""A blog cuts a post here."""


def comments_in(text: str) -> Iterator[re.Match[str]]:
    """One that is never closed runs to the end of the page, as in a browser. What is shown as code is no comment."""
    place = 0
    while "<!--" in text and (match := _COMMENT_OR_CODE.search(text, place)):
        place = match.end()
        if match["comment"] and _is_in_indented_code(text, match.start()):
            place = match.start() + 1
        elif match["comment"] and match[0] != _END_OF_EXCERPT:
            yield match


def without_comments(text: str, keep_lines: bool = False) -> str:
    """Each comment is left empty, because one may stand between two lists to keep them apart."""
    parts, done = [], 0
    for comment in comments_in(text):
        parts += [text[done : comment.start()], "<!-- -->", "\n" * comment[0].count("\n") if keep_lines else ""]
        done = comment.end()
    return "".join(parts) + text[done:]


def _is_in_indented_code(text: str, place: int) -> bool:
    """Indented lines are code after a blank line, unless they belong to a list, a box or the like."""
    start = text.rfind("\n", 0, place) + 1
    if not text.startswith(_INDENTS, start):
        return False
    paragraphs = reversed(re.split(r"\n(?:[ \t]*\n)+", text[:place]))
    last = next(paragraphs)
    if not last.startswith(_INDENTS):
        return False
    above = next((one for one in paragraphs if not one.startswith(_INDENTS)), "")
    return not _OPENS_A_CONTAINER.search(above)
