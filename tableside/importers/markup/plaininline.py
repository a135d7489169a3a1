"""A shortcut past the inline parser, for the many paragraphs and cells whose only markup is plain emphasis."""

import re
from html import escape

from markdown_it.token import Token

from tableside.importers.markup.tags import MADE

_OTHER_MARKUP = re.compile(r"[\n&<=\[\\^_`{~]")
_EMPHASIS = re.compile(r"(?<![^ (])(\*{1,3})([^\W_][^*]*+)(?<=[\w.:])\1(?![^ .,:;)])")
_TAGS = {"*": "<em>{}</em>", "**": "<strong>{}</strong>", "***": "<em><strong>{}</strong></em>"}


def plain_tokens(text: str) -> list[Token] | None:
    """None for a text that needs the parser."""
    if _OTHER_MARKUP.search(text):
        return None
    if "*" not in text:
        return [Token("text", "", 0, content=text)]
    html = _EMPHASIS.sub(lambda match: _TAGS[match[1]].format(match[2]), escape(text, quote=False))
    return None if "*" in html else [Token("html_inline", "", 0, content=html, meta=MADE)]
