"""CSV text as records of cells, with the separator worked out from the text.

The standard `csv` module either refuses a stray space after a quote or swallows the file after an unclosed one.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tableside.sources.faults import Faults, Unreadable
from tableside.sources.files.misreadings import doubt_separator

_SAMPLE_RECORDS = 60
_SAMPLE_LENGTH = 100_000
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
_FENCE = re.compile(r"\s*```\w*(?=\n)")
_MARKDOWN_RULE = re.compile(r"^\|? ?:?-{3,}:? ?\|[-:| ]*$", re.MULTILINE)
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)\b", re.IGNORECASE)


class Record(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """Without the spaces around each, and without the blank cells at the end. A blank line has none."""
    width: int
    """How many cells were written, blank ones included."""
    prose: bool = False
    """It has commas, and a space after each, as a title might."""


def read_records(text: str, faults: Faults) -> Iterator[Record]:
    if _MARKUP.match(text):
        raise Unreadable("This is a web page or XML, not CSV. Open it in a spreadsheet and save it as CSV.")
    start = text[:2000]
    if "---" in start and '"' not in start and _MARKDOWN_RULE.search(start):
        raise Unreadable("This is a Markdown table, not CSV. Name the file .md and run tableside import on it.")
    if fence := _FENCE.match(text):
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if declared := _SEP_LINE.match(text):
        return _scan(text[declared.end() :], declared[1], faults)
    sample = text[:_SAMPLE_LENGTH]
    separator = _separator(sample)
    doubt_separator(sample, separator, faults)
    return _scan(text, separator, faults)


def _separator(sample: str) -> str:
    found = [separator for separator in "\t;,|" if separator in sample]
    if found == [","]:
        return ","
    doubts = {separator: doubt for separator in found if (doubt := _doubt(sample, separator))}
    return min(doubts, key=doubts.__getitem__, default=",")


def _doubt(sample: str, separator: str) -> tuple[float, ...]:
    """How badly a separator fits, gravest sign first. Empty when it cannot be the one."""
    faults = Faults()
    records = list(islice((record for record in _scan(sample, separator, faults) if record.cells), _SAMPLE_RECORDS))
    widths = [record.width for record in records if record.width > 1]
    if not widths:
        return ()
    # Punctuation has a space after it, and a decimal comma has a digit on each side.
    # A tab after another separator only lines the cells up.
    patterns = {",": r", |(?<=\d),(?=\d)", "\t": r"\t |[,;]\t"}
    punctuation = len(re.findall(patterns.get(separator, re.escape(separator) + " "), sample))
    share = punctuation / sample.count(separator)
    if records[0].width == 1 and (len(widths) < 2 or (share == 1 and separator != ",")):
        return ()
    uneven = 1 - Counter(widths).most_common(1)[0][1] / len(widths)
    return len(records) - len(widths), separator == "|", faults.count, uneven + share


def _scan(text: str, separator: str, faults: Faults) -> Iterator[Record]:
    stop = re.escape(separator)
    space = "[ \u00a0]*+" if separator == "\t" else "[ \t\u00a0]*+"
    cell = re.compile(rf'{space}"((?:[^"]++|"")*+)"{space}(?=[{stop}\n]|\Z)|([^{stop}\n]*)')
    blank_lines = re.compile(rf"[\s{stop}]*(?=\n)")
    position, line = 0, 1
    while position < len(text):
        end = text.find("\n", position)
        end = len(text) if end < 0 else end
        whole = text[position:end]
        if '"' in whole:
            cells, end = _quoted_cells(text, position, cell, separator, line, faults)
            width = len(cells)
        else:
            cells = list(map(str.strip, whole.rstrip(separator).split(separator)))
            width = whole.count(separator) + 1
        while cells and not cells[-1]:
            cells.pop()
        # A spreadsheet may save blank rows down to its millionth. They are one record.
        if not cells and (more := blank_lines.match(text, end)):
            end = more.end()
        yield Record(line, tuple(cells), width, separator == "," and 0 < whole.count(", ") == width - 1)
        line += 1 + text.count("\n", position, end)
        position = end + 1


def _quoted_cells(
    text: str, start: int, cell: re.Pattern[str], separator: str, line: int, faults: Faults
) -> tuple[list[str], int]:
    """The cells of the record at `start`, and where it ends."""
    cells = []
    while match := cell.match(text, start):
        quoted, bare = match.groups()
        if quoted is None:
            cells.append(bare.strip())
            # Quotes inside a cell are text, as in 6" or "Lucky" Jack.
            if cells[-1].startswith('"') and cells[-1].count('"') % 2:
                faults.add(line, f'Cell {len(cells)} opens a quote that is not closed. End the cell with ", and write '
                           'any quote inside it twice: "".', "quote")  # fmt: skip
        else:
            if _between_dittos(quoted, separator):
                faults.add(line, f"Cell {len(cells) + 1} is a lone quote, which swallows all up to the next one. If it "
                           "is a ditto mark, write the value again in its place.", "quote")  # fmt: skip
            cells.append(quoted.replace('""', '"').strip())
            line += quoted.count("\n")
        start = match.end() + 1
        if text[start - 1 : start] in ("\n", ""):
            break
    return cells, start - 1


def _between_dittos(quoted: str, separator: str) -> bool:
    """Whether this is the end of one row and the start of a later one, and no cell that anyone would write."""
    ends = {quoted[:1], quoted[-1:]}
    return "\n" in quoted and separator in ends and ends <= {separator, "\n"} and any(map(str.isalnum, quoted))
