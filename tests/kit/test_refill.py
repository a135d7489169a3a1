"""Filled fields and typed ones, as a calculator and an attack both merge them."""

from typing import Annotated

from tableside.kit import Pick, Table
from tableside.kit.fields import fields_of
from tableside.kit.refill import refill
from tableside.kit.tables import tables_from

ROWS = (("Flank", "side"), ("Rear", "side"), ("Prone", ""), ("Dazed", ""))
CASES = Table("cases", ("Case", "Group"), ROWS, exclusive="Group")


def strike(skill: int = 0, picks: Annotated[tuple[str, ...], Pick("cases")] = ()): ...


def fill(source="tray", **texts):
    return {"texts": texts, "sources": dict.fromkeys(texts, source)}


def after(*changes):
    """The form after each change in turn: the fills now wanted, or what the reader typed."""
    with tables_from(lambda _: CASES):
        fields = fields_of(strike)
    form, before = {}, {}
    for change in changes:
        if "texts" in change:
            form, before = refill(fields, form, before, change)
        else:
            form |= change
    return form


def test_a_fill_that_is_no_longer_wanted_gives_back_what_was_typed_before_it():
    assert after({"skill": "3"}, fill("Ann", skill="5"), fill("Bob", skill="6"), fill())["skill"] == "3"


def test_a_value_typed_over_a_fill_stays_until_the_fill_or_its_source_changes():
    typed_over = fill("Ann", skill="5"), {"skill": "9"}
    assert after(*typed_over, fill("Ann", skill="5"))["skill"] == "9"
    assert after(*typed_over, fill())["skill"] == "9"
    assert after(*typed_over, fill("Bob", skill="5"))["skill"] == "5"


def test_a_pick_counts_once_and_only_one_that_was_filled_in_is_taken_out_again():
    both = {"picks": "Prone"}, fill(picks="Prone;Dazed")
    assert after(*both)["picks"] == "Prone;Dazed"
    assert after(*both, fill(picks="Dazed"))["picks"] == "Prone;Dazed"
    assert after(*both, fill())["picks"] == "Prone"
    assert after(*both, {"picks": "Prone"}, fill(picks="Rear;Dazed"))["picks"] == "Rear;Prone"


def test_a_pick_puts_out_its_rivals():
    assert after({"picks": "Flank;Prone"}, fill(picks="Rear"))["picks"] == "Rear;Prone"


def test_a_fill_for_a_field_that_an_update_has_removed_is_dropped():
    assert after(fill(luck="2"), fill(fate="1")) == {"skill": "0", "picks": ""}
