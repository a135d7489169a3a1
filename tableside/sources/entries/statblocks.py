"""The stat blocks of a page: sections under a heading or a bold name that give their numbers labels."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tableside.kit.strikes import Strike
from tableside.kit.text import fold, slug, without_aside
from tableside.sources.entries.statattacks import attacks_in
from tableside.sources.entries.statlines import BOLD_NAME, Line

TYPE = "Type"
"""The label of the line in italics under a name."""

_OWN_SUBHEADING = re.compile(r"stats|statistics|stat ?block|attributes|characteristics", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\((\d+) ?(hp)\)", re.IGNORECASE)


@dataclass
class StatBlock:
    name: str
    line: int
    level: int
    stats: dict[str, str]
    """As they are written, by label."""
    tabled: frozenset[str] = frozenset()
    """The labels that come from a table."""
    lines: list[Line] = field(default_factory=list)
    """All that is under the name, but for other stat blocks."""
    namesakes: int = 0
    """How many earlier headings, or bold words, in its page are the same as its name."""

    def get(self, label: str) -> str:
        """The stat as it is written. Initials serve for a label, so `AC` gives the Armor Class and the other way."""
        by_initials = (text for own, text in self.stats.items() if same_label(own, label))
        return self._folded.get(fold(label)) or next(by_initials, "")

    def cell(self, label: str) -> str:
        """The stat without an aside in brackets: `59 (7d10 + 21)` is 59."""
        return without_aside(self.get(label))

    @cached_property
    def attacks(self) -> list[Strike]:
        return attacks_in(self.lines)

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(label): text for label, text in reversed(self.stats.items())}


def same_label(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    words = long.split()
    return fold(one) == fold(other) or (len(words) > 1 and "".join(word[0] for word in words).lower() == short.lower())


def find_blocks(lines: Sequence[Line], counts: Callable[[StatBlock], bool]) -> list[StatBlock]:
    """The sections that `counts` accepts, in order. A name's stats are those before the next heading or stat block."""
    starts: dict[int, StatBlock] = {}
    end = len(lines)
    for at in reversed(range(len(lines))):
        line = lines[at]
        if not line.level or _OWN_SUBHEADING.fullmatch(line.name):
            continue
        is_alone = line.text.strip(":.") == line.name or line.level < BOLD_NAME
        if is_alone:
            block = _block(line, lines[at + 1 : end])
        else:
            block = StatBlock(line.name, line.number, line.level, line.listed)
        # Bold words straight under a heading are its subtitle, unless they are the first of several names.
        opens_section = at > 0 and 0 < lines[at - 1].level < BOLD_NAME
        is_subtitle = (
            line.level == BOLD_NAME and opens_section and not (end in starts and starts[end].level == BOLD_NAME)
        )
        if block.stats and not (is_subtitle and is_alone) and counts(block):
            starts[at], end = block, at
        elif line.level < BOLD_NAME:
            end = at
    _share_lines(lines, starts)
    return [starts[at] for at in sorted(starts)]


def with_properties(lines: list[Line], title: str, properties: Mapping[str, object]) -> list[Line]:
    """A note's properties are stats under its title."""
    stats = {
        str(label): ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        for label, value in properties.items()
        if value is not None and not isinstance(value, dict)
    }
    if not stats:
        return lines
    first = next((at for at, line in enumerate(lines) if line.level == 1), None)
    if first is None:
        return [Line(1, title, 1, title), Line(1, "", stats=stats), *lines]
    return [*lines[: first + 1], Line(1, "", stats=stats), *lines[first + 1 :]]


def _block(name: Line, own: Sequence[Line]) -> StatBlock:
    stats = {TYPE: own[0].italic} if own and own[0].italic else {}
    tabled = set()
    for line in own:
        for label, text in line.stats.items():
            if label not in stats or label == TYPE:
                stats[label] = text
                tabled |= {label} if line.is_row else set()
            if inner := _IN_BRACKETS.search(text):
                stats.setdefault(inner[2].upper(), inner[1])
    return StatBlock(name.name, name.number, name.level, stats, frozenset(tabled))


def _share_lines(lines: Sequence[Line], starts: Mapping[int, StatBlock]) -> None:
    opened: list[StatBlock] = []
    names: Counter[tuple[bool, str]] = Counter()
    for at, line in enumerate(lines):
        if at in starts or 0 < line.level < BOLD_NAME:
            opened = [block for block in opened if block.level < line.level]
        if line.level:
            name = (line.level == BOLD_NAME, slug(line.name))
            if at in starts:
                starts[at].namesakes = names[name]
                opened.append(starts[at])
            names[name] += 1
        if opened:
            opened[-1].lines.append(line)
