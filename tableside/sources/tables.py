"""CSV files and their `ruleset.yml` entries into tables."""

import csv
from pathlib import Path
from typing import Any

import yaml

from tableside.kit.docstrings import label_for
from tableside.kit.errors import DiceError
from tableside.kit.notation import dice
from tableside.kit.ranges import parse_spans
from tableside.kit.tables import Table
from tableside.sources.model import Modifies, RollColumn, Ruleset, TableSource
from tableside.sources.problems import Problem


def load_tables(root: Path, problems: list[Problem]) -> tuple[dict[str, Ruleset], dict[str, TableSource]]:
    rulesets, tables = {}, {}
    for folder in sorted(path for path in (root / "tables").glob("*") if path.is_dir()):
        file = folder / "ruleset.yml"
        settings = yaml.safe_load(file.read_text("utf-8")) if file.exists() else {}
        entries = settings.pop("tables", {})
        title = settings.pop("title", label_for(folder.name))
        screen = tuple(settings.pop("screen", ()))
        rulesets[folder.name] = Ruleset(folder.name, title, settings.pop("short", title), screen=screen, **settings)
        for path in sorted(folder.glob("*.csv")):
            source = _read(root, path, entries.get(path.stem, {}), problems)
            tables[source.table.id] = source
    return rulesets, tables


def _read(root: Path, path: Path, entry: dict[str, Any], problems: list[Problem]) -> TableSource:
    file = path.relative_to(root).as_posix()
    with path.open(encoding="utf-8", newline="") as stream:
        header, *rows = (tuple(row) for row in csv.reader(stream))
    for line, row in enumerate(rows, 2):
        if len(row) != len(header):
            problems.append(Problem(file, line, f"This row has {len(row)} cells under {len(header)} headers."))

    def columns(name: str) -> tuple[int, ...]:
        names = entry.get(name, [])
        return tuple(map(header.index, [header[0]] if names is True else [names] if isinstance(names, str) else names))

    roll = None
    try:
        if entry.get("roll") is not False and "d" in dice(entry.get("dice", header[0])).notation:
            roll = RollColumn(0, entry.get("dice", header[0]), entry.get("roll") == "lookup")
    except DiceError:
        pass
    spans = tuple(parse_spans(row[0]) for row in rows) if roll else ()
    id = f"{path.parent.name}/{path.stem}"
    modifiers = tuple(
        Modifies(header.index(name), what)
        if isinstance(what, str)
        else Modifies(header.index(name), "", header.index(what["column"]))
        for name, what in entry.get("modifiers", {}).items()
    )
    return TableSource(
        Table(id, header, tuple(rows), columns("key") or (0,), entry.get("exclusive", False), spans),
        path.parent.name,
        file,
        entry.get("title", label_for(path.stem.replace("-", " "))),
        tuple(range(2, len(rows) + 2)),
        tuple(entry.get("notes", ())),
        entry.get("grid", False),
        columns("hidden"),
        modifiers,
        roll,
        columns("terms"),
        entry.get("page", ""),
    )
