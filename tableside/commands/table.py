"""`tableside table`."""

import json
from collections.abc import Sequence
from pathlib import Path

from tableside.commands.terminal import aligned, warn
from tableside.kit.errors import TablesideError
from tableside.kit.tables import Row
from tableside.kit.text import number, quoted
from tableside.sources.model import TableSource
from tableside.sources.problems import Problem, ProblemsFound
from tableside.sources.tables.folder import load_table


def run(file: Path, roll: str | None, as_json: bool, column: str | None = None, encoding: str | None = None) -> None:
    if column is not None and roll is None:
        raise TablesideError("--column says which column to roll on, so it needs --roll too.")
    problems: list[Problem] = []
    warnings: list[Problem] = []
    source = load_table(file, problems, warnings, encoding or "")
    if problems or source is None:
        raise ProblemsFound([*problems, *warnings])
    warn(warnings)
    columns: Sequence[str] = source.table.columns
    rows: Sequence[Sequence[str]] = source.table.cells
    if roll is not None:
        row = _rolled(source, roll, column or "")
        columns, rows = row.table.columns, [row.table.cells[row.index]]
    if as_json:
        print(json.dumps({"columns": columns, "rows": rows}))
    else:
        print(aligned([columns, *rows] if source.headed else rows))


def _rolled(source: TableSource, typed: str, column: str) -> Row:
    table = source.table
    roll = table.roll_column(column)
    is_list = source.random_row and not column
    if not (is_list or any(roll.spans)):
        what = f"cannot be rolled on there: {quoted(column)}" if column else "is not a roll table: its first column"
        raise TablesideError(f"{source.file} {what} holds no rolls or ranges.")
    results = [number(word) for word in (typed.replace(",", " ").split() if roll.second else [typed])]
    if not all(isinstance(result, int) for result in results):
        raise TablesideError(f"--roll takes a whole number, not {quoted(typed)}.")
    found = [row for row in table if [row.index + 1] == results] if is_list else table.rolled(typed, column)
    if len(found) > 1:
        which = "two columns"
        if found[0].table is table:
            which = f"the rows on lines {source.lines[found[0].index]} and {source.lines[found[1].index]}"
        raise TablesideError(f"{source.file}: {which} overlap: both take a roll of {typed}.")
    if not found:
        raise TablesideError(f"{source.file} has no row for a roll of {typed}.")
    return found[0]
