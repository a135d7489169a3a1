"""A page's Markdown as lines that know what they label: `**Armor:** 2`, `4 HP, 8 STR`, or a row of a small table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from tableside.kit.strikes import DICE, parts_of
from tableside.kit.text import DASHES, plain
from tableside.sources.pages.blocks import prose_lines

BOLD_NAME = 7
"""The level of a name in bold, which is below every heading."""

_MARKERS = re.compile(r"^(?:\s*(?:>|[-*+] |\d+\. ))*\s*")
_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*(?:\{[^{}]*\})? *$")
_BOLD = re.compile(r"\*\*+_?([^*]+?)_?\*\*+|__([^_]+)__|<strong>(.+?)</strong>")
_ITALIC = re.compile(r"\*[^*].*\*$|_[^_].*_$|\*[^*]*[^*.:]\*(?= [A-Z])")
_MARKUP = re.compile(r"\\(.)|</?\w[^<>]*>|[*`]|(?<!\w)_|_(?!\w)")
_MAY_HAVE_MARKUP = re.compile(r"[\\<*`_[&−]")
_LABEL = r"[^\W\d_][\w'’ /.-]{0,29}?"
_COLON = re.compile(rf"({_LABEL})::? +(.+)")
_NUMBER_FIRST = re.compile(r"([+-]?\d+) ?([A-Z][^\W\d_]*|hp)( \(.*\))?")
_LABEL_FIRST = re.compile(
    r"([A-Z][^\W\d_]*|[A-Z][a-z]+ [A-Za-z]+|hp) ([+-]?\d+(?:/\d+|%|\+\d+)?(?: [(\[].*)?)|([A-Z]{2,4}) (.+)"
)
_ATTACK = re.compile(rf"[A-Z]?[a-z][\w ]* (?:[-+]\d+|\d+%) \({DICE}.*")
_BRACKETED = re.compile(r"\(((?:[^()]|\([^()]*\))+)\)")
_UNPUNCTUATED = re.compile(r"[A-Z][A-Za-z ]*:? [-+]?\d+ [A-Z]")
"""How a line starts whose stats have only spaces between them: `HP 7 Morale 8`."""
_NEXT_LABEL = re.compile(r"(?<=\d) (?=[A-Z])")
_FULL_STOP = re.compile(r"(?<=[\d)])\. ")
_RULE = re.compile(r"[-:| ]+")
_EDGES = " :,;|·•—–"


@dataclass
class Line:
    number: int
    text: str
    """Without markup."""
    level: int = 0
    """That of a heading, or `BOLD_NAME` when it opens with bold words."""
    name: str = ""
    """The heading, or those bold words."""
    stats: dict[str, str] = field(default_factory=dict)
    listed: dict[str, str] = field(default_factory=dict)
    """The stats in a list that follows the bold words, as in `**Rat:** 1 HP, 3 STR`."""
    unlabelled: list[str] = field(default_factory=list)
    """The other parts of a list of stats, such as `spear (d6)`."""
    italic: str = ""
    """The words in italics that it opens with."""
    is_row: bool = False


def read_lines(markdown: str) -> list[Line]:
    lines = []
    header: list[str] | None = None
    for number, written in prose_lines(markdown):
        text = _MARKERS.sub("", written).strip()
        if not text.startswith("|"):
            header = None
            lines += [_line(number, text)] if text else []
        elif not _RULE.fullmatch(text):
            cells = [bare(cell) for cell in re.split(r"(?<!\\)\|", text.strip("|"))]
            lines.append(Line(number, " ".join(cells), stats=dict(_row_stats(cells, header)), is_row=True))
            header = header or cells
    return lines


def bare(markdown: str) -> str:
    """The words alone."""
    if not _MAY_HAVE_MARKUP.search(markdown):
        return " ".join(markdown.split())
    text = _MARKUP.sub(lambda match: match[1] or "", plain(markdown))
    return " ".join(unescape(text).replace("−", "-").split())


def _line(number: int, written: str) -> Line:
    if heading := _HEADING.match(written):
        return Line(number, bare(heading[2]), len(heading[1]), bare(heading[2]))
    line = Line(number, bare(written))
    bolds = list(_BOLD.finditer(written))
    if not bolds or bolds[0].start():
        line.italic = bare(italic[0]) if (italic := _ITALIC.match(written)) else ""
        line.stats, line.unlabelled = _listed(line.text)
        if not line.stats and (labelled := _COLON.fullmatch(line.text)) and len(labelled[1].split()) <= 3:
            line.stats = {labelled[1]: labelled[2]}
        return line
    ends = [*(bold.start() for bold in bolds[1:]), len(written)]
    pairs = [(bare(bold[0]), bare(written[bold.end() : end])) for bold, end in zip(bolds, ends, strict=True)]
    line.level, line.name = BOLD_NAME, pairs[0][0].strip(f"{_EDGES}.")
    line.listed, line.unlabelled = _listed(bare(written[bolds[0].end() :]).strip(_EDGES))
    # Bold words with a full stop open a paragraph, as an action's name does.
    if not pairs[0][0].endswith("."):
        line.stats = {label.strip(_EDGES): value.strip(_EDGES) for label, value in pairs if value.strip(_EDGES)}
    return line


def _listed(text: str) -> tuple[dict[str, str], list[str]]:
    """The stats in a line such as `4 HP, 8 STR` or `AC 12; HP 5`, and its other parts. It must open with a stat."""
    stats: dict[str, str] = {}
    others = []
    if bracketed := _BRACKETED.match(text):
        text = bracketed[1]
    if _UNPUNCTUATED.match(text):
        text = _NEXT_LABEL.sub(", ", text)
    for part in parts_of(_FULL_STOP.sub(", ", text.removesuffix("."))):
        tidied = part.translate(DASHES)
        if stats and _ATTACK.fullmatch(tidied):
            others.append(part)
        elif found := _NUMBER_FIRST.fullmatch(tidied):
            stats.setdefault(found[2].replace("hp", "HP"), found[1] + (found[3] or ""))
        elif found := _LABEL_FIRST.fullmatch(tidied):
            stats.setdefault(found[1] or found[3], found[2] or found[4])
        elif (found := _COLON.fullmatch(part)) and len(found[1].split()) <= 2:
            stats.setdefault(found[1], found[2])
        elif not stats:
            break
        else:
            others.append(part)
    return (stats, others) if len(stats) > 1 else ({}, [])


def _row_stats(cells: list[str], header: list[str] | None) -> Iterator[tuple[str, str]]:
    """Numbers are labelled by the header above them. Otherwise a row's first cell labels its second."""
    if header and not cells[0][:1].isalpha():
        yield from ((label, cell) for label, cell in zip(header, cells, strict=False) if label and cell)
    elif len(cells) > 1 and cells[0] and cells[1] and (header or not cells[1][0].isalpha()):
        yield cells[0].strip(_EDGES), cells[1]
