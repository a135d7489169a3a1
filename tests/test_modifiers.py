from pathlib import Path

import pytest

from tableside.kit.tables import Table
from tableside.sources import load_project
from tableside.sources.model import Modifies, TableSource
from tableside.sources.tables.modifiers import modifier_cells


def amounts(*cells, exclusive=False):
    table = Table("t", ("Case", "Attack"), tuple((f"Row {at}", cell) for at, cell in enumerate(cells)), (0,), exclusive)
    source = TableSource(table, "", "t.csv", "T", modifiers=(Modifies(1, "attack"),))
    return {cells[row]: cell.amount for (row, _), cell in modifier_cells(source).items()}


@pytest.mark.parametrize(
    ("cell", "amount"),
    [("+2", 2), ("−3", -3), ("– 1", -1), ("4", 4), ("+0.5", 0.5), ("+1[^2]", 1), ("**-2**", -2), ("[+1](a)", 1)],
)
def test_a_bare_number_is_added_as_it_is(cell, amount):
    assert amounts(cell) == {cell: amount}


@pytest.mark.parametrize("cell", ["+1 to +5", "-1 per hex", "+1d6", "-1/-2", "+1 (+2 mounted)", "+1/2", "+1,000"])
def test_a_cell_that_is_more_than_a_number_has_no_amount(cell):
    assert amounts(cell) == {cell: None}


@pytest.mark.parametrize("cell", ["", "-", "0", "x2", "1/2", "1-3", "1d6+2", "by size", "Fair-1", "1e3", "nan"])
def test_a_cell_that_adds_nothing_is_no_modifier(cell):
    assert amounts(cell) == {}


def test_zero_is_a_modifier_where_it_replaces_another_row():
    assert amounts("0", "-1", exclusive=True) == {"0": 0, "-1": -1}


def test_percentages_add_up_only_among_themselves():
    assert amounts("+10%", "-20%", "0") == {"+10%": 10, "-20%": -20}
    assert amounts("+50%", "+2") == {"+50%": None, "+2": 2}


def test_a_row_can_say_what_it_modifies():
    source = load_project(Path(__file__).parent / "table_sample").source("inn/odd")
    whats = {cell.id: cell.what for cell in modifier_cells(source).values()}
    assert whats["inn/odd#surprise#Modifier"] == "attack"
    assert whats["inn/odd#shard#Modifier"] == "damage"
