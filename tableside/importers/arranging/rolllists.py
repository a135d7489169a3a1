"""Numbered lists that are there to be rolled on. Each becomes a table, which the site shows as the list again."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tableside.importers.arranging.pages import Page
from tableside.importers.markup.tree import HEADINGS, Node
from tableside.kit.errors import DiceError
from tableside.kit.notation import dice
from tableside.sources.rolls.headers import roll_header
from tableside.sources.rolls.writtendice import find_dice

_DICE_BY_LENGTH = (4, 6, 8, 10, 12, 20, 30, 100)
_DIGIT_DICE = ("d66", "d88", "d44", "d666", "d3*10+d6", "d4*10+d6", "d6*10+d8", "d4*10+d8")
_FEWEST_LISTS = 3
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\S)")
_STEPS = re.compile(r"\b(?:steps?|in (?:this |the following )?order|procedure|sequence|phases|contents|how to)\b", re.I)
_AMOUNT = re.compile(r" *(?:\w+ )?(?:damage|hit points|hp|rounds?|turns?|minutes?|hours?|days?|gp|gold|feet)\b", re.I)
_NOT_FOR_A_CELL = (*HEADINGS, "table", "pre", "details", "blockquote", "anchor", "del", "contents")
_RANGE = re.compile(r"\s*([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3}))?(?:[.):]\s+|\s+(?=[^\W\d]))")
_FILE_LINK = re.compile(r"(?!https?:).*\.(?!md$|html?$)\w{3,4}$", re.IGNORECASE)


class _List(NamedTuple):
    node: Node
    numbers: list[int]
    heading: str
    lead: Node | None
    """The paragraph just before it."""
    holder: list[Node] | list[Node | str]
    """The blocks that it is among."""
    ranges: Sequence[Node] = ()
    """Its rows, if its items have ranges such as 1-2, which no list can show."""

    @property
    def sentence(self) -> str:
        return _SENTENCE_END.split(self.lead.text)[-1] if self.lead else ""

    @property
    def is_steps(self) -> bool:
        return bool(_STEPS.search(f"{self.heading} {self.sentence}"))


def make_lists_roll(pages: Sequence[Page]) -> None:
    chapters = [[one for page in own for one in _lists(page)] for _, own in groupby(pages, lambda page: page.chapter)]
    for one in (one for lists in chapters for one in lists if one.ranges):
        if _named_dice(one):
            _make_table(one, "")
    chapters = [[one for one in lists if not one.ranges] for lists in chapters]
    # A book may give each of its lists a file.
    scattered = [one for lists in chapters if len(lists) < _FEWEST_LISTS for one in lists]
    scattered_roll = _are_for_rolling(scattered, shortest=6)
    for lists in chapters:
        all_roll = _are_for_rolling(lists) if len(lists) >= _FEWEST_LISTS else scattered_roll
        for one in lists:
            if notation := _named_dice(one) or _digit_dice(one) or (_dice_by_length(one) if all_roll else ""):
                _make_table(one, notation)


def _lists(page: Page) -> Iterator[_List]:
    """A list within a list or a table is only a part of that."""
    heading = ""

    def among(holder: list[Node] | list[Node | str]) -> Iterator[_List]:
        nonlocal heading
        lead = None
        for node in (one for one in holder if isinstance(one, Node)):
            if node.level:
                heading = node.text
            elif node.tag in ("p", "ol", "ul") and (ranged := _ranged(node)):
                yield _List(node, ranged[0], heading, lead, holder, ranged[1])
            elif node.tag == "ol":
                typed = [item.attributes.get("value", str(at)) for at, item in enumerate(node.elements, 1)]
                if len(typed) > 1 and all(re.fullmatch("[0-9]{1,6}", number) for number in typed):
                    yield _List(node, [int(number) for number in typed], heading, lead, holder)
            elif node.tag not in ("ul", "table", "p"):
                yield from among(node.children)
            lead = node if node.tag == "p" else None

    return among(page.blocks)


def _ranged(node: Node) -> tuple[list[int], list[Node]] | None:
    """The numbers and rows of lines that each start with a number, and some with a range."""
    numbers: list[int] = []
    rows = []
    for first, *rest in _lines(node):
        if not isinstance(first, str) or not (start := _RANGE.match(first)):
            return None
        numbers += range(int(start[1]), (int(start[2] or start[1]) or 100) + 1)
        cells = [Node("td", ["-".join(filter(None, start.groups()))]), Node("td", [first[start.end() :], *rest])]
        rows.append(Node("tr", list(cells), line=node.line))
    return (numbers, rows) if len(numbers) > len(rows) > 1 else None


def _lines(node: Node) -> Iterator[list[Node | str]]:
    """Markdown takes a line that starts with a range for more of the paragraph or item above it."""
    for at, item in enumerate([Node("li", [node])] if node.tag == "p" else node.elements, 1):
        marker = f"{item.attributes.get('value', at)}. " if node.tag == "ol" else ""
        for block in item.elements or [item]:
            parts = block.children if block.tag == "p" else [block]
            for is_break, line in groupby(parts, lambda part: isinstance(part, Node) and part.tag == "br"):
                if not is_break:
                    yield list(filter(None, [marker, *line]))
                    marker = ""


def _fits(notation: str, one: _List) -> bool:
    try:
        return list(dice(notation).weights) == one.numbers
    except DiceError:
        return False


def _named_dice(one: _List) -> str:
    """Dice that give an amount, as in "1d4 damage", are not the list's."""
    for words in (one.sentence, one.heading) if not _STEPS.search(one.sentence) else ():
        for start, end in find_dice(words):
            named = roll_header(words[start:end])
            if named and _fits(named.dice, one) and not _AMOUNT.match(words, end):
                return named.dice
    return ""


def _digit_dice(one: _List) -> str:
    """Numbers such as 11 to 16 and then 21 can only be two dice read as digits."""
    return next((notation for notation in _DIGIT_DICE if one.numbers[0] > 10 and _fits(notation, one)), "")


def _dice_by_length(one: _List) -> str:
    length = len(one.numbers)
    return f"d{length}" if length in _DICE_BY_LENGTH and not one.is_steps and _fits(f"d{length}", one) else ""


def _are_for_rolling(lists: Sequence[_List], shortest: int = 4) -> bool:
    """Whether most of them are as long as a die has sides. A few lists of four are as likely to be chance."""
    found = [one for one in lists if _named_dice(one) or _digit_dice(one) or _dice_by_length(one)]
    long = [one for one in found if len(one.numbers) >= shortest]
    return len(long) >= _FEWEST_LISTS and 3 * len(found) >= 2 * len(lists) and any(len(one.numbers) > 4 for one in long)


def _make_table(one: _List, notation: str) -> None:
    """With no `notation` it is shown as a table, whose dice are found as for any other."""
    node = one.node
    links = (link.attributes.get("href", "") for link in node.walk("a"))
    if any(node.walk(*_NOT_FOR_A_CELL)) or any(map(_FILE_LINK.match, links)):
        return
    rows = one.ranges or [
        Node("tr", [Node("td", [str(number)]), Node("td", item.children)], line=item.line)
        for number, item in zip(one.numbers, node.elements, strict=True)
    ]
    node.tag, node.children, node.attributes = "table", list(rows), {"dice": notation} if notation else {}
    # As for a table, a bold line above is the title.
    lead = one.lead
    if lead and [bold.text for bold in lead.walk("strong")] == [lead.text] and not any(lead.walk("a", "anchor", "img")):
        node.attributes["title"] = lead.text.rstrip(":")
        one.holder.remove(lead)
