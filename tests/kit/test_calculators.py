from typing import Annotated, Literal

import pytest

from tableside.kit import (
    Dice,
    Forbidden,
    Ladder,
    Modifier,
    Odds,
    Pick,
    Range,
    Result,
    Roll,
    Step,
    Table,
    Total,
    When,
    calculator,
    dice,
    table,
)
from tableside.kit.calculators import Calculator
from tableside.kit.errors import BadInputs
from tableside.kit.html.fields import fields_html
from tableside.kit.html.result import result_html
from tableside.kit.report import report
from tableside.kit.tables import tables_from

TABLES = {
    "levels": Table("levels", ("Level", "Value"), (("Poor", "−1"), ("Fair", "0"), ("Good", "+1"))),
    "luck": Table(
        "luck",
        ("Situation", "Attack", "Group"),
        (("Half cover", "-2", "cover"), ("Full cover", "-5", "cover"), ("<b>High</b> ground", "+1", "")),
        exclusive="Group",
    ),
}


@calculator
def strike(
    skill: Annotated[int, Ladder("levels")] = 0,
    luck: Annotated[tuple[str, ...], Pick("luck", hint="Attack")] = (),
    roll: Annotated[int | None, Roll("d100")] = None,
    grip: Literal["one hand", "two hands"] = "one hand",
    shield: bool = False,
    *,
    size: Annotated[int, Range(0, 3), When("shield")] = 0,
    reach: float = 1,
    damage: Dice | None = None,
    cry: str = "",
) -> Result:
    """Strike

    Args:
        skill: Weapon skill. Before modifiers.
    """
    if shield and grip == "two hands":
        raise Forbidden("A shield takes a hand.", "house#shields")
    steps = [Step("Skill", skill), *(table("luck")[name].step("Attack") for name in luck), Step("Size", Modifier(size))]
    return Result({"total": (total := Total("Attack", steps)), "roll": roll, "reach": reach, "cry": cry}, [total], cry)


STRIKE = Calculator("house.strike", strike)


@pytest.fixture(autouse=True)
def tables():
    with tables_from(TABLES.__getitem__):
        yield


def run(**typed):
    return report(STRIKE, STRIKE.run(typed))


def test_a_total_is_the_sum_of_the_steps_shown():
    made = run(skill="good", luck="half cover", shield="true", size="2")
    assert [(step["label"], step["amount"], step["sum"]) for step in made["steps"]] == [
        ("Skill", 1, False),
        ("Half cover", -2, False),
        ("Size", 2, False),
        ("Attack", 1, True),
    ]
    assert made["values"]["total"] == 1
    assert made["steps"][1]["rule"] == "table:luck#half-cover"


@pytest.mark.parametrize(
    ("typed", "name", "value"),
    [
        ({"skill": "Poor-2"}, "total", -3),
        ({"skill": "−1"}, "total", -1),
        ({"roll": "00"}, "roll", 100),
        ({"roll": " "}, "roll", None),
        ({"reach": "1,5"}, "reach", 1.5),
    ],
)
def test_values_are_read_as_people_type_them(typed, name, value):
    assert run(**typed)["values"][name] == value


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("skill", "Gud", '"Good"'),
        ("roll", "101", "from 1 to 100"),
        ("roll", "4.5", "whole number"),
        ("reach", "1,000", "Enter a number"),
        ("reach", "nan", "Enter a number"),
        ("reach", "9" * 5000, "too long"),
        ("luck", "Half cover;Full cover", "exclude each other"),
        ("grip", "teeth", "one hand, two hands"),
        ("shield", "maybe", "true or false"),
        ("size", "2", "only when shield"),
        ("damage", "999999d999999", "1 to 100 dice"),
        ("skil", "Good", '"skill"'),
    ],
)
def test_a_bad_value_names_its_field_and_cause(field, text, cause):
    with pytest.raises(BadInputs) as raised:
        run(**{field: text})
    assert list(raised.value.messages) == [field]
    assert cause in raised.value.messages[field]


def test_an_illegal_combination_gets_its_rule_and_no_number():
    made = run(shield="yes", grip="two hands")
    assert made["values"] == {"allowed": False}
    assert made["answer"] == "Not allowed. A shield takes a hand."
    assert made["steps"][0]["rule"] == "house#shields"


def test_the_signature_and_docstring_make_the_form():
    common, folded = fields_html(STRIKE.fields, "strike").split("<details")
    assert ">Weapon skill</label>" in common
    assert "Before modifiers." in common
    assert '<option value="Fair" selected>' in common
    assert 'name="reach"' in folded


def test_markup_in_a_cell_or_an_input_stays_text():
    html = "".join(result_html(run(cry="<img src=x>", luck="<b>High</b> ground")).values())
    assert "&lt;img src=x&gt;" in html
    for page in (html, fields_html(STRIKE.fields, "strike")):
        assert "&lt;b&gt;High" in page
        assert "<img" not in page
        assert "<b>High" not in page


def test_a_chart_of_too_many_outcomes_says_so():
    def drawn(notation):
        return result_html(report(STRIKE, Result({}, odds=[Odds("Roll", dice(notation).chances(str))])))["working"]

    assert drawn("d100").count("<li") == 100
    assert "too many outcomes" in drawn("d1000")
