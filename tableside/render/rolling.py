"""What the page needs to roll on a table, and to roll on from the result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from markdown_it.token import Token

from tableside.kit.html.markup import attributes, escape
from tableside.kit.links import Target
from tableside.kit.ranges import RollColumn, read_result
from tableside.kit.text import fold, plain
from tableside.render.cells import cell_targets, html_token, text_token
from tableside.render.dice import dice_in, throw_for
from tableside.sources import Project
from tableside.sources.model import TableSource
from tableside.sources.rolls.headers import roll_header
from tableside.sources.rolls.writtendice import find_dice

_LONG_TITLE = 80
_COUNTS = {"again": 1, "once": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4}
_HOW_OFTEN = (
    r"(?P<count>again|once|twice|thrice|(?:two|three|four|[2-9])(?= (?:more )?times))(?: more| again)?(?: times)?"
)
# Only as a sentence of its own: in "attackers roll twice and take the lower", it is not this table that is rolled.
_ROLL_AGAIN = re.compile(
    rf"(?:^|(?<=[.!:;] )|(?<=, and )|(?<=, then ))(?:re-?roll|roll {_HOW_OFTEN})"
    r"(?=\s*(?:$|[.!;(]|on this table|,? ?(?:and )?(?:ignor|re-?roll|combin|appl|us(?:e|ing) both)))",
    re.IGNORECASE,
)
_TIMES_ON = re.compile(rf"\b{_HOW_OFTEN} on(?: the)?\s*$", re.IGNORECASE)
_DICE_TIMES_ON = re.compile(r" times on(?: the)?\s*$", re.IGNORECASE)
_IGNORING = re.compile(r"ignor|\bre-?rolling", re.IGNORECASE)


def rolls_data(source: TableSource, shown: Sequence[int]) -> dict[str, object] | None:
    """`Rolls` in `table/outcome.js`. Columns are counted among those shown."""
    if not (source.rolls or source.random_row):
        return None
    return {"each": source.roll_each, "columns": [_column_data(source, roll, shown) for roll in source.rolls]}


def _column_data(source: TableSource, roll: RollColumn, shown: Sequence[int]) -> dict[str, object]:
    spans = roll.spans
    if roll.across:
        spans = tuple(spans[at - roll.column] if at >= roll.column else () for at in shown)
    return {
        "second": roll.second and _column_data(source, roll.second, shown),
        "column": shown.index(roll.column) if roll.column in shown else -1,
        "across": roll.across,
        "notation": _dice_name(roll),
        "dice": throw_for(roll.dice) if roll.dice else None,
        "spans": spans,
        "zeros": [read_result(zeros, roll.spans, roll.zero) for zeros in ("0", "00", "000")],
        "results": [shown.index(at) for at in _results(source, roll) if at in shown],
    }


def _dice_name(roll: RollColumn) -> str:
    """The dice as a reader knows them: `d66`, and not the sum that it is read as."""
    if digits := re.fullmatch(r"(?:d\d\*10+\+)+d\d", roll.dice):
        return "d" + "".join(re.findall(r"d(\d)", digits[0]))
    return roll.dice.replace("d1..", "d")


def _results(source: TableSource, roll: RollColumn) -> list[int]:
    """The columns that a roll gives. Where dice and results alternate, each dice column has its own."""
    dice_columns = sorted(one.column for one in source.rolls)
    if roll.second and not roll.second.across:
        dice_columns.append(roll.second.column)
    others = [at for at in range(len(source.table.columns)) if at not in dice_columns]
    if len(dice_columns) > 1 and dice_columns[0] == 0 and all(at + 1 in others for at in dice_columns):
        return [at for at in others if max(one for one in dice_columns if one < at) == roll.column]
    return others


def as_rolled_on(project: Project, address: str) -> TableSource | None:
    """The table that a result's link is to be rolled on: one with dice of its own and no modifier, or a plain list."""
    target = Target.parse(address)
    source = project.tables.get(target.name) if target.kind == "table" and not target.anchor else None
    if source is None or not len(source.table):
        return None
    if source.rolls:
        return source if source.rolls[0].dice and not source.rolls[0].lookup_only else None
    is_list = len(source.table.columns) - len(source.hidden) == 1
    return replace(source, random_row=True) if source.random_row or is_list else None


def with_titles_linked(project: Project, source: TableSource) -> TableSource:
    """A result that is just the title of another of its ruleset's tables becomes a link, and so is rolled on there."""
    if not (source.rolls or source.random_row):
        return source
    titled: dict[str, list[TableSource]] = {}
    for other in project.tables.values():
        if other.ruleset == source.ruleset and (other.rolls or other.random_row):
            titled.setdefault(_title_key(other.title), []).append(other)
    links = {
        title: other.table.link
        for title, (other, *namesakes) in titled.items()
        if title and not namesakes and other is not source and other.table.link in project.homes
    }
    cells = {cell for row in source.table.cells for cell in row if len(cell) < _LONG_TITLE} if links else ()
    linked = {
        cell: f"[{cell}](<{links[key]}>)" for cell in cells if "[" not in cell and (key := _result_key(cell)) in links
    }
    if not linked:
        return source
    rows = tuple(tuple(linked.get(cell, cell) for cell in row) for row in source.table.cells)
    return replace(source, table=replace(source.table, cells=rows))


def _result_key(cell: str) -> str:
    return fold(plain(cell).strip(" .:")).removesuffix("s")


@lru_cache(maxsize=8192)
def _title_key(title: str) -> str:
    """The same for "Spellbook" and "Spellbooks (d100)". Empty for a number."""
    words = re.sub(r"\([^()]*\)$", lambda aside: "" if roll_header(aside[0]) else aside[0], plain(title))
    for start, end in reversed(list(find_dice(words))):
        words = words[:start] + words[end:]
    return _result_key(words) if any(map(str.isalpha, words)) else ""


def tables_rolled_on(project: Project) -> dict[str, TableSource]:
    """Every table that some result rolls on, by its ID."""
    found: dict[str, TableSource] = {}
    waiting = [source for source in project.tables.values() if source.rolls or source.random_row]
    while waiting:
        cells = (cell for row in with_titles_linked(project, waiting.pop()).table.cells for cell in row)
        for address in (address for cell in cells for address in cell_targets(cell)):
            linked = as_rolled_on(project, address)
            if linked and linked.table.id not in found:
                found[linked.table.id] = linked
                waiting.append(linked)
    return found


def mark_links_rolled_on(project: Project, tokens: Sequence[Token]) -> Iterator[Token]:
    """A pass over a result's cell. `data-times` is a number, or `dice` for the dice just before the link."""
    before = ""
    for token in tokens:
        linked = as_rolled_on(project, str(token.attrs["href"])) if token.type == "link_open" else None
        if linked:
            often = _TIMES_ON.search(before)
            is_rolled = any(_DICE_TIMES_ON.match(before, found.end) for found in dice_in(before))
            times = "dice" if is_rolled else str(_count(often) if often else 1)
            yield token.copy(attrs=token.attrs | {"data-roll-on": linked.table.id, "data-times": times})
        else:
            yield token
        before = (before + token.content)[-80:] if token.type != "link_close" else ""


def mark_rolling_again(tokens: Sequence[Token]) -> Iterator[Token]:
    """A pass over a result's cell, for the words "Roll twice" and their like."""
    whole = "".join(token.content for token in tokens)
    start = 0
    for token in tokens:
        match = _ROLL_AGAIN.search(whole, start) if token.type == "text" else None
        if match and match.end() <= start + len(token.content):
            marks = attributes(data_roll_again=True, data_times=_count(match), data_once=bool(_IGNORING.search(whole)))
            yield text_token(token.content[: match.start() - start])
            yield html_token("span", f"<span{marks}>{escape(match[0])}</span>")
            yield text_token(token.content[match.end() - start :])
        else:
            yield token
        start += len(token.content)


def _count(match: re.Match[str]) -> int:
    word = (match["count"] or "once").lower()
    return _COUNTS.get(word) or int(word)


def roll_controls(source: TableSource, title: str) -> str:
    """The picker among several dice columns, the boxes for a result and a modifier, and the Roll button."""
    button = f'<button type="button" class="ts-roll" aria-label="Roll on {title}">Roll</button>'
    if not source.rolls:
        return button if source.random_row else ""
    first = source.rolls[0]
    # Some phones' number pads have no minus key and no space.
    ends = (end for roll in source.rolls for row in roll.spans for span in row for end in span)
    digits_only = not (source.roll_each or first.second) and all(end is None or end >= 0 for end in ends)
    names = " ".join(_dice_name(roll) for roll in (first, first.second) if roll)
    box = attributes(inputmode="numeric" if digits_only else None, placeholder=names or "Number")
    parts = [
        _picker(source, title),
        f'<input type="text" class="ts-rolled"{box} autocomplete="off" aria-label="Result on {title}">',
    ]
    if first.dice and not source.never_rolled:
        modifier = f'type="number" step="1" class="ts-roll-modifier" placeholder="±0" aria-label="Modifier on {title}"'
        parts += [button] if first.second or first.as_list else [f"<input {modifier}>", button]
    return "".join(parts)


def _picker(source: TableSource, title: str) -> str:
    if len(source.rolls) < 2:
        return ""
    names = source.table.column_names
    options = []
    for place, roll in sorted(enumerate(source.rolls), key=lambda pair: pair[1].column):
        label = names[roll.column]
        if names.count(label) > 1 and (results := _results(source, roll)):
            label = f"{names[results[0]]} ({label})"
        options.append(f"<option{attributes(value=place, selected=place == 0)}>{escape(plain(label))}</option>")
    return f'<select class="ts-roll-column" aria-label="Column of {title}">{"".join(options)}</select>'
