"""What the modifier tray needs to know: every modifier, and the calculators that take them."""

from collections import Counter
from typing import Any

from tableside.kit.markers import Roll
from tableside.kit.tables import Row, published_option, ruling_id, ruling_options
from tableside.kit.text import plain
from tableside.publish.site import Site
from tableside.publish.takers import Cell, number_fields, settings_by_cell
from tableside.sources.model import TableSource
from tableside.sources.tables.adjustments import adjustments_of
from tableside.sources.tables.modifiers import former_ids, modifier_cells
from tableside.sources.tables.rulings import all_rulings


def write_tray(site: Site) -> None:
    project = site.project
    tables = {
        id: {"title": plain(source.title), "ruleset": source.ruleset, "url": site.address(source.table.link)}
        for id, source in project.tables.items()
        if source.modifiers
    }
    cells = {id: _cells(project.tables[id]) for id in tables}
    calculators = _calculators(site)
    # What a ruleset's modifiers are for, the commonest first.
    uses: dict[str, Counter[str]] = {id: Counter() for id in project.rulesets}
    for id, found in cells.items():
        uses[project.tables[id].ruleset].update(cell[1] for cell in found.values())
    for one in calculators:
        uses.setdefault(one["ruleset"], Counter()).update(what for whats in one["fields"].values() for what in whats)
    titles = {id: ruleset.short for id, ruleset in project.rulesets.items()}
    rulesets = {
        id: {"title": titles.get(id, id), "whats": [what for what, _ in counts.most_common()]}
        for id, counts in uses.items()
    }
    flat = {id: cell for found in cells.values() for id, cell in found.items()}
    former = {old: ids for id in tables for old, ids in former_ids(project.tables[id]).items()}
    data = {"rulesets": rulesets, "tables": tables, "cells": flat, "former": former, "calculators": calculators}
    adjustments = [
        {
            "ruling": ruling_id(row),
            "topic": row["Topic"],
            "published": published_option(row),
            "options": ruling_options(row),
        }
        | one._asdict()
        for row in all_rulings(project)
        for one in adjustments_of(project, row)
    ]
    site.write_data("tray", data | {"adjustments": adjustments})


def _cells(source: TableSource) -> dict[str, tuple[str, str, float | str, str, str, str]]:
    """In the order of `Cell` in `tray/lines.js`. A cell that is more than a number gives its text."""
    table = source.table
    cells = modifier_cells(source)
    columns = Counter(what for what, _ in {(cell.what, column) for (_, column), cell in cells.items()})
    found = {}
    for (row, column), cell in cells.items():
        label = table.names[row] + (f" ({plain(table.columns[column])})" if columns[cell.what] > 1 else "")
        amount = plain(table.cells[row][column]) if cell.amount is None else cell.amount
        found[cell.id] = (label, cell.what, amount, cell.group, table.id, table.anchors[row])
    return found


def _calculators(site: Site) -> list[dict[str, Any]]:
    """As `Taker` in `tray/lines.js`: those that a page shows, and that take any line."""
    project = site.project
    found = []
    for ruleset in dict.fromkeys(id.partition(".")[0] for id in project.code.calculators):
        calculators = [one for id, one in project.code.calculators.items() if id.partition(".")[0] == ruleset]
        cells = [
            Cell(cell.id, Row(source.table, row), plain(source.table.columns[column]), cell.what)
            for source in project.tables.values()
            if source.ruleset == ruleset
            for (row, column), cell in modifier_cells(source).items()
        ]
        with project.active():
            settings = settings_by_cell(calculators, cells)
        for calculator in calculators:
            fields, url = number_fields(calculator.fields), site.address(f"calculator:{calculator.id}")
            if url and (fields or settings[calculator.id]):
                place = {"id": calculator.id, "title": calculator.title, "ruleset": ruleset, "url": url}
                rolls = any(field.marker(Roll) for field in calculator.fields)
                found.append(place | {"fields": fields, "cells": settings[calculator.id], "rolls": rolls})
    return found
