"""Tables that are drawn with spaces, dashes or plus signs, as in Pandoc and plain text.

One whose columns are plain becomes a table. Any other is kept line by line.
"""

import re
from itertools import groupby, pairwise, takewhile, zip_longest

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from tableside.importers.markup.rules import line_of, push_table

Rows = list[tuple[int, list[str]]]

_GRID_RULE = re.compile(r"(?:\+:?[-=]+:?)+\+|[┌├└╔╠╚╞][─═┬┼┴╦╬╩╪]+[┐┤┘╗╣╝╡]")
_BARS = re.compile("[|│║]")
_RULE = re.compile(r"\s*(?:-{2,}|={2,})(?: +(?:-{2,}|={2,}))+\s*")
_BORDER = re.compile(r"\s*(?:-{5,}|={5,})\s*")
_GAP = re.compile(r"(?<![.!?:,;])  +(?=\S)|   +(?=\S)| *\t\s*")
_OTHER_BLOCK = re.compile(r"[>#<|`~]|[-*+] |\d+[.)] |\[.*\]:|:")
_LONGEST = 500
"""How many lines ahead the end of a table with blank lines in it is looked for."""


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("pipe_table", "drawn_table", _drawn_table)
    parser.block.ruler.before("pipe_table", "grid_table", _grid_table, {"alt": ["paragraph"]})


def _grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _GRID_RULE.fullmatch(line_of(state, start).rstrip()):
        return False
    stop = next((at for at in range(start, end) if not re.match("[+|│║┌├└╔╠╚╞]", line_of(state, at))), end)
    if stop < start + 3 or silent:
        return stop >= start + 3
    lines = [(number, line_of(state, number).rstrip()) for number in range(start, stop)]
    bands = [
        [(number, _BARS.split(line)[1:-1]) for number, line in band]
        for is_rule, band in groupby(lines, lambda one: bool(_GRID_RULE.fullmatch(one[1])))
        if not is_rule
    ]
    rows = [row for band in bands for row in band]
    is_even = len({len(cells) for _, cells in rows}) == 1 and all(line[-1] in "+|│║┐┤┘╗╣╝╡" for _, line in lines)
    is_even = is_even and all(_BARS.match(line) or _GRID_RULE.fullmatch(line) for _, line in lines)
    if is_even and len(bands) > 2:  # With a rule under each row, a cell may have several lines.
        rows = [_joined(band) for band in bands]
    has_header = len(bands) == 2 or any("=" in line or "═" in line for _, line in lines[1:-1] if line[0] in "+╠╞")
    return _push(state, start, stop, rows if is_even else [], has_header or _looks_headed(rows))


def _drawn_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 1 >= end or state.isEmpty(start + 1):
        return False
    first, second = line_of(state, start), line_of(state, start + 1)
    is_ruled = any(_RULE.fullmatch(line_of(state, at)) for at in range(start, min(start + 3, end)))
    if _BORDER.fullmatch(first) and state.sCount[start] > state.blkIndent:  # One column, between two equal borders.
        below = list(takewhile(lambda at: not state.isEmpty(at), range(start + 1, min(end, start + _LONGEST))))
        if len(below) > 2 and line_of(state, below[-1]) == first:
            rows = [(at, [line_of(state, at)]) for at in below if not _BORDER.fullmatch(line_of(state, at))]
            return _push(state, start, below[-1] + 1, rows, False)
    if not is_ruled and not (_GAP.search(first.rstrip()) and not _OTHER_BLOCK.match(first) and _GAP.search(second)):
        return False
    stop = next((at for at in range(start, end) if state.isEmpty(at) or state.sCount[at] < state.blkIndent), end)
    if is_ruled and _BORDER.fullmatch(first):
        ahead = range(start + 2, min(end, start + _LONGEST))
        stop = next((at + 1 for at in ahead if _BORDER.fullmatch(line_of(state, at))), stop)
    lines = dict(enumerate(state.getLines(start, stop, state.blkIndent, False).split("\n"), start))
    if any(line.lstrip().startswith(("#", "<", "|", "```")) for at, line in lines.items() if at > start):
        return False
    if is_ruled:
        rule = next((at for at, line in lines.items() if _RULE.fullmatch(line)), None)
        if rule is None or rule == stop - 1 or (rule > start and _OTHER_BLOCK.match(first) and first[0] != "#"):
            return False
        return _push(state, start, stop, *_ruled_rows(lines, rule))
    rows = [(number, _GAP.split(line.strip())) for number, line in lines.items()]
    is_aligned = len({line.rindex(rows[at - start][1][-1]) for at, line in lines.items()}) == 1 or "\t" in first
    is_aligned = is_aligned or len({len(line.rstrip()) for line in lines.values()}) == 1
    if len(rows) > 2 and len({len(cells) for _, cells in rows}) == 1 and is_aligned:
        return _push(state, start, stop, rows, _looks_headed(rows))
    is_plain = all(len(cells) > 1 for _, cells in rows) and not re.search(r"[*_<\[`]", "".join(lines.values()))
    return is_plain and len(rows) > 2 and _push(state, start, stop, [], False)


def _ruled_rows(lines: dict[int, str], rule: int) -> tuple[Rows, bool]:
    """The runs of dashes give the columns. There are no rows if a word lies across two."""
    edges = [0, *[run.start() for run in re.finditer(r"\S+", lines[rule])][1:], None]
    texts = {at: line for at, line in lines.items() if not (_RULE.fullmatch(line) or _BORDER.fullmatch(line))}
    if any(re.fullmatch(r"\S\S", line[edge - 1 : edge + 1]) for line in texts.values() for edge in edges if edge):
        return [], False
    rows = [(at, [line[left:right] for left, right in pairwise(edges)]) for at, line in texts.items() if line.strip()]
    header = [row for row in rows if row[0] < rule]
    if not header and len(rows) > 1 and _RULE.fullmatch(lines.get(rows[0][0] + 1, "")):
        header = rows[:1]
    body = rows[len(header) :]
    if not all(line.strip() for line in texts.values()):  # Blank lines part rows of several lines each.
        runs = groupby(enumerate(body), lambda one: one[1][0] - one[0])
        body = [_joined([row for _, row in run]) for _, run in runs]
    return ([_joined(header)] if header else []) + body, bool(header)


def _joined(lines: Rows) -> tuple[int, list[str]]:
    columns = zip_longest(*(cells for _, cells in lines), fillvalue="")
    return lines[0][0], [" ".join(" ".join(column).split()) for column in columns]


def _looks_headed(rows: Rows) -> bool:
    """Whether the first row has only words, and some column under it has only numbers."""
    starts = [[bool(re.match(r"\s*[-+−]?\d", cell)) for cell in cells] for _, cells in rows]
    return len(rows) > 1 and not any(starts[0]) and any(map(all, zip(*starts[1:], strict=False)))


def _push(state: StateBlock, start: int, stop: int, rows: Rows, headed: bool) -> bool:
    if rows:
        push_table(state, rows, headed)
    else:
        token = state.push("code_block", "code", 0)
        token.content, token.map = state.getLines(start, stop, state.blkIndent, False), [start, stop]
    state.line = stop
    return True
