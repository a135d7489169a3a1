"""The snippets of PyMdown Extensions: `--8<-- "file.md"`, a part of a file, or a block that lists files."""

import re
from functools import partial

from tableside.importers.markup.includes import included, lines_of, section
from tableside.importers.markup.manuscript import MARGIN, Expand, Manuscript, set_in

_SCISSORS = "-+8<-+"
_SNIPPET = re.compile(
    rf"""{MARGIN}{_SCISSORS}(?: +["'](?P<one>[^"'\n]+)["']| *\n(?P<many>(?:(?!.*8<-).*\n)++)[ \t>]*{_SCISSORS}) *$""",
    re.MULTILINE,
)
_SECTION_MARK = re.compile(rf"^[ \t#/]*{_SCISSORS} \[(?:start|end):[\w-]+\] *\n?", re.MULTILINE)


def expand(manuscript: Manuscript, expanded: Expand) -> None:
    def fill(match: re.Match[str]) -> str:
        names = [line.strip(" \t>") for line in (match["one"] or match["many"]).split("\n")]
        texts = [one(name, match.start()) for name in names if name and not name.startswith(";")]
        manuscript.ledger.excuse(match[0])
        return set_in(match["margin"], "\n\n".join(texts))

    def one(name: str, place: int) -> str:
        file, _, part = name.partition(":")
        cut = None
        if lines := re.fullmatch(r"(\d{0,9})(?::(\d{0,9}))?", part or "all"):
            cut = partial(lines_of, first=lines[1], last=lines[2])
        elif part:
            cut = partial(section, start=re.escape(f"[start:{part}]"), end=re.escape(f"[end:{part}]"))
        text = included(manuscript, file, place, expanded, cut)
        return f'--8<-- "{name}"' if text is None else text

    if "8<-" in manuscript.text:
        manuscript.sub(_SECTION_MARK, manuscript.drop)
        manuscript.sub(_SNIPPET, fill)
