"""A table as a CSV download that a spreadsheet opens as it reads on the page."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tableside.kit.text import plain
from tableside.sources.model import TableSource

_FORMULA_START = "=@+-＝＠＋－"
_ONLY_WORDS = re.compile("[A-Za-z ]*")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9]\d{0,14}|-?(0|[1-9]\d{0,8})\.\d{0,5}[1-9]", re.ASCII)
_SIGNED_WORDS = re.compile(r"-+|[+-]\d[\w\s.,;:/%+-]*")
_CONVERTED = re.compile(r"[\d.,:/ e%-]*\d[\d.,:/ e%-]*", re.IGNORECASE)
_AFTER_SEPARATOR = re.compile(rf"(?<=[;\t\n])(?=[{re.escape(_FORMULA_START)}])")
_NO_BREAK_SPACE = "\u00a0"
_ZERO_WIDTH_SPACE = "\u200b"


def safe_csv(source: TableSource) -> bytes:
    """The visible columns, in UTF-8 with the byte-order mark that Excel needs. No cell runs as a formula."""
    table = source.table
    visible = [at for at in range(len(table.columns)) if at not in source.hidden]
    text = io.StringIO()
    rows = (table.columns, *table.cells) if source.headed else table.cells
    columns = list(zip(*rows, strict=True))
    # Git may turn CRLF into LF on the way to a host, and the offline copy would then refuse the file by its hash.
    csv.writer(text, lineterminator="\n").writerows(zip(*(_safe_column(columns[at]) for at in visible), strict=True))
    return text.getvalue().encode("utf-8-sig")


def _safe_column(cells: Sequence[str]) -> Iterable[str]:
    """Most columns are only words, which need no look at each cell."""
    if _ONLY_WORDS.fullmatch(" ".join(cells)):
        return cells
    return map(_safe, map(plain, cells))


@lru_cache(maxsize=4096)
def _safe(cell: str) -> str:
    if _ONLY_WORDS.fullmatch(cell) or _PLAIN_NUMBER.fullmatch(cell):
        return cell
    # Where the list separator is a semicolon, Excel starts new cells in the middle of these.
    cell = _AFTER_SEPARATOR.sub(_NO_BREAK_SPACE, cell)
    if _SIGNED_WORDS.fullmatch(cell) or (len(cell) < 40 and _CONVERTED.fullmatch(cell)):
        # Unseen, it keeps +1, 00 and 1/2 from becoming 1, 0 and a date. The table reader strips it again.
        return _ZERO_WIDTH_SPACE + cell
    return "'" + cell if cell[0] in _FORMULA_START else cell
