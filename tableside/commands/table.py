"""`tableside table`."""

import json
import re
from pathlib import Path

from tableside.commands.terminal import aligned
from tableside.kit.errors import TablesideError
from tableside.kit.ranges import parse_spans
from tableside.kit.text import number, quoted
from tableside.sources.model import TableSource
from tableside.sources.problems import Problem, ProblemsFound
from tableside.sources.tables import load_table


def run(file: Path, roll: str | None, as_json: bool) -> None:
    problems: list[Problem] = []
    source = load_table(file, problems)
    if problems or source is None:
        raise ProblemsFound(problems)
    columns = source.table.columns
    rows = source.table.cells if roll is None else (source.table.cells[_selected(source, roll)],)
    print(json.dumps({"columns": columns, "rows": rows}) if as_json else aligned([columns, *rows]))


def _selected(source: TableSource, typed: str) -> int:
    roll = number(typed)
    if not isinstance(roll, int):
        raise TablesideError(f"--roll takes a whole number, not {quoted(typed)}.")
    spans = source.table.spans or [parse_spans(row[0]) for row in source.table.cells]
    if not any(spans):
        raise TablesideError(f"{source.file} is not a roll table: its first column holds no rolls or ranges.")
    if typed in ("00", "000") and not any(span.low == 0 for ranges in spans for span in ranges):
        roll = 10 ** len(typed)  # As the dice show it.
    rows = [at for at, ranges in enumerate(spans) if any(span.holds(roll) for span in ranges)]
    if not rows and roll == 0 and source.roll:
        # A zero stands for the top of the dice. It is found as written: 0 on a d10, or a first row of 00-09.
        cells = [row[source.roll.column] for row in source.table.cells]
        rows = [at for at, cell in enumerate(cells) if re.search(r"\b0\b" if at else r"^0+\b", cell)]
    if len(rows) > 1:
        lines = " and ".join(str(source.lines[at]) for at in rows[:2])
        raise TablesideError(f"{source.file}: the rows on lines {lines} overlap: both take a roll of {typed}.")
    if not rows:
        raise TablesideError(f"{source.file} has no row for a roll of {typed}.")
    return rows[0]
