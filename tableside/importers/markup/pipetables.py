"""A markdown-it rule for pipe tables.

The stock rule drops the cells past the header's last, and takes the next line of prose for a row. It knows neither
kramdown's tables with no header, nor the headers of several rows and the `^` that Homebrewery has from MultiMarkdown.
"""

import re
from itertools import zip_longest

from markdown_it.rules_block import StateBlock

from tableside.importers.markup.rules import line_of, push_table

_DASHES = r":?-+(?:\d+%-+)?:?"
_RULE = re.compile(rf"\|?\s*{_DASHES}\s*(?:[|+]\s*{_DASHES}\s*)*+\|?")
_CELL = re.compile(r"((?:\[\[[^\[\]]*\]\]|`dice:[^`]*`|\\.|[^|])*+)\|")
_OTHER_BLOCK = re.compile(r">|#+ |[-*+] |\d+\. ")
_GOES_ON = re.compile(r"(?:\s*\^?|\s[^^]*)\^")
"""A cell that belongs to the one above it. The caret touches the bar."""
_BORDERS = re.compile(r"^(?:--+|—+) *| *(?:--+|—+)$")
_MOST_HEADER_ROWS = 3


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def line(number: int) -> str:
        """The text of a line, or an empty text when the line cannot be a table's row."""
        if number >= end or "|" not in (text := line_of(state, number)):
            return ""
        is_outside = state.sCount[number] < state.blkIndent or state.is_code_block(number)
        return text.strip() if not is_outside and _CELL.match(text) else ""

    if not (first := line(start)) or _OTHER_BLOCK.match(first):
        return False
    top = [line(number) for number in range(start, start + _MOST_HEADER_ROWS + 1)]
    if start + 1 < end and "-+-" in (rule := line_of(state, start + 1).strip()) and _RULE.fullmatch(rule):
        top[1] = rule
    headers = _header_rows(top)
    if not (headers or (first.startswith("|") and top[1].startswith("|"))):
        return False
    if silent:
        return True
    rows = [(start, _header([_cells(text) for text in top[:headers]]) if headers else _cells(first))]
    state.env["manuscript"].ledger.excuse(top[headers] if headers else "")
    number = start + headers + 1
    while (text := line(number)) and not text.startswith((">", "# ", "## ", "### ")):
        if number > start + headers + 1 and "---" in line(number + 1) and _RULE.fullmatch(line(number + 1)):
            break  # A second table starts, with no blank line above it.
        cells = _cells(text)
        if "^|" not in text or len(rows) == bool(headers) or not _join(cells, rows[-1][1]):
            rows.append((number, cells))
        number += 1
    push_table(state, rows, bool(headers))
    state.line = number
    return True


def _header_rows(lines: list[str]) -> int:
    """How many lines stand above the rule. 0 when there is no rule."""
    for count, line in enumerate(lines[1:], 1):
        if _RULE.fullmatch(line) and (count == 1 or "--" in line or ":" in line or " " not in line):
            return count
        if not line.startswith("|") or not lines[0].startswith("|"):
            break
    return 0


def _cells(text: str) -> list[str]:
    cells = _CELL.findall(text.removeprefix("|") + " |")
    if not cells[-1].strip():
        cells.pop()
    return [cell.replace("\\|", "|") for cell in cells]


def _header(rows: list[list[str]]) -> list[str]:
    """`Slots ||` over `1st | 2nd` gives `Slots 1st` and `Slots 2nd`."""
    if len(rows) == 1:
        return rows[0]
    for row in rows[:-1]:
        for at in range(1, len(row)):
            row[at] = row[at] or row[at - 1]
    columns = zip_longest(*rows, fillvalue="")
    return [
        " ".join(filter(None, (_BORDERS.sub("", cell.rstrip("^ ").strip()) for cell in column))) for column in columns
    ]


def _join(cells: list[str], above: list[str]) -> bool:
    """Give each cell that ends in `^` to the one above, and repeat that. Whether the whole row has gone there."""
    joined = [at for at, cell in enumerate(cells[: len(above)]) if _GOES_ON.fullmatch(cell)]
    for at in joined:
        cells[at] = above[at] = f"{above[at].strip()} {cells[at].rstrip('^').strip()}"
    return len(joined) == len(cells)
