"""A markdown-it rule for pipe tables.

The stock rule drops the cells past the header's last, takes the next line of prose for a row, and does not know
kramdown's tables with no header.
"""

import re

from markdown_it.rules_block import StateBlock

_RULE = re.compile(r"\|?\s*:?-+:?\s*(?:[|+]\s*:?-+:?\s*)*+\|?")
_CELL = re.compile(r"((?:\[\[[^\[\]]*\]\]|\\.|[^|])*+)\|")
_OTHER_BLOCK = re.compile(r">|#+ |[-*+] |\d+\. ")


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def line(number: int) -> str:
        """The text of a line, or an empty text when the line cannot be a table's row."""
        if number >= end or state.sCount[number] < state.blkIndent or state.is_code_block(number):
            return ""
        text = state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()
        return text if "|" in text and _CELL.match(text) else ""

    first, second = line(start), line(start + 1)
    headed = bool(_RULE.fullmatch(second))
    if not first or _OTHER_BLOCK.match(first) or not (headed or (first.startswith("|") and second.startswith("|"))):
        return False
    if silent:
        return True
    state.push("table_open", "table", 1).map = [start, start + 1]
    _push_row(state, start, first, "th" if headed else "td")
    number = start + (2 if headed else 1)
    while (text := line(number)) and not text.startswith((">", "# ", "## ", "### ")):
        if number > start + 2 and "---" in line(number + 1) and _RULE.fullmatch(line(number + 1)):
            break  # A second table starts, with no blank line above it.
        _push_row(state, number, text, "td")
        number += 1
    state.push("table_close", "table", -1)
    state.line = number
    return True


def _push_row(state: StateBlock, number: int, text: str, tag: str) -> None:
    cells = _CELL.findall(text.removeprefix("|") + " |")
    if not cells[-1].strip():
        cells.pop()
    state.push("tr_open", "tr", 1).map = [number, number + 1]
    for cell in cells:
        state.push(f"{tag}_open", tag, 1)
        token = state.push("inline", "", 0)
        token.content, token.children = cell.strip().replace("\\|", "|"), []
        state.push(f"{tag}_close", tag, -1)
    state.push("tr_close", "tr", -1)
