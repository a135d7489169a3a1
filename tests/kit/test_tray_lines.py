"""The tray and the form agree: a line counts as the number that it shows, or the form names it."""

import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tableside.kit.houserules import house_rules
from tableside.kit.refill import visible_inputs
from tableside.kit.report import report
from tableside.kit.traylines import take_lines, with_lines_named
from tableside.publish.tray import write_tray

SCRIPTS = (Path(__file__).parents[2] / "tableside/web/js/tray").as_uri()
OFFERS = f"""
import {{ readFileSync }} from "node:fs";
import {{ lineOf, ruled, withLine }} from "{SCRIPTS}/lines.js";
import {{ offeredTo }} from "{SCRIPTS}/settings.js";
const {{ data, trays, choices }} = JSON.parse(readFileSync(0, "utf8"));
const offers = trays.map(([id, tapped]) => {{
  const lines = tapped.reduce((held, one) => withLine(data, held, one.id ? one : lineOf(data, one)), []);
  return offeredTo(data, data.calculators.find((taker) => taker.id === id), ruled(data, lines, choices));
}});
console.log(JSON.stringify(offers));
"""
RUNNING = "tomhammer/situations#running-foe#Ranged"
AIM, SHARPSHOOTER = "tomhammer/situations#aim#Ranged", "tomhammer/talents#sharpshooter#Bonus"


@pytest.fixture(scope="module")
def data(project):
    written = {}
    write_tray(SimpleNamespace(project=project, address=str, write_data=written.__setitem__))
    return written["tray"]


def offers(data, trays, choices=None):
    """What the page's own scripts send to Python for each pair of a calculator and the cells tapped."""
    given = json.dumps({"data": data, "trays": trays, "choices": choices or {}})
    done = subprocess.run(["node", "--input-type=module", "-e", OFFERS], input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


class Form:
    def __init__(self, project, id, **inputs):
        self.project, self.calculator, self.inputs, self.filling = project, project.calculator(id), inputs, {}

    def follow(self, lines, stats=None, **typed):
        calculator = self.calculator
        with self.project.active():
            taken = take_lines(calculator, lines, self.inputs | typed, self.filling, stats or {})
            self.inputs, self.filling, self.remarks = taken.inputs, json.loads(json.dumps(taken.filling)), taken.remarks
            changed = {one.name: self.inputs[one.name] for one in calculator.fields}
            changed = {
                one.name: changed[one.name] for one in calculator.fields if changed[one.name] != one.default_text
            }
            result = calculator.run(visible_inputs(calculator.fields, changed))
            self.report = report(calculator, with_lines_named(calculator, result, taken))
        self.steps = [(step["label"], step["amount"]) for step in self.report["steps"]]
        return self


def test_every_cell_counts_as_it_reads_in_every_calculator_that_takes_it_or_is_named(project, data):
    pairs = [
        (taker["id"], [id])
        for taker in data["calculators"]
        for id in taker["cells"]
        if not isinstance(data["cells"][id][2], str)
    ]
    counted = 0
    for (calculator, [id]), lines in zip(pairs, offers(data, pairs), strict=True):
        label, what, amount, _, table, row = data["cells"][id]
        form = Form(project, calculator).follow(lines)
        if form.remarks:
            assert label in form.remarks, (calculator, id)
        elif amount:
            counted += 1
            assert amount in [step for _, step in form.steps], (calculator, id)
        # No other cell of the table that modifies the same thing comes in its place.
        plain = project.report(calculator, {})["steps"]
        others = {
            (f"table:{table}#{cell[5]}", cell[2])
            for cell in data["cells"].values()
            if (cell[1], cell[4]) == (what, table) and cell[2] not in (amount, 0) and cell[0][:5] == label[:5]
        }
        brought = {(step["rule"], step["amount"]) for step in form.report["steps"] if step not in plain}
        assert (f"table:{table}#{row}", amount) in brought or not brought & others, (calculator, id)
    assert counted > len(pairs) / 2


def test_a_line_sets_the_kind_of_weapon_that_it_needs(project, data):
    prone = "actionpoints/complications#prone-opponent-melee#Diff."
    trays = [
        ("tomhammer.attack", [RUNNING]),
        ("tomhammer.attack", [RUNNING, "tomhammer/situations#point-blank#Ranged"]),
        ("actionpoints.attack", [prone]),
    ]
    running, close, prone = offers(data, trays)
    form = Form(project, "tomhammer.attack", skill="50")
    assert form.follow(running).report["values"]["hit_chance"] == "3/10"
    assert form.follow(close).report["values"]["hit_chance"] == "3/5"
    assert (form.inputs["weapon"], form.remarks) == ("Firearm", "")
    assert form.follow([]).inputs["weapon"] == "Melee"
    assert Form(project, "actionpoints.attack").follow(prone).report["values"]["difficulty"] == -2


def test_a_line_is_not_taken_while_the_weapon_would_make_it_another_number(project, data):
    [lines] = offers(data, [("tomhammer.attack", [RUNNING])])
    swordsman = {"texts": {"weapon": "Melee"}, "sources": {"weapon": "Ann"}}
    picked = Form(project, "tomhammer.attack", skill="50").follow(lines, swordsman)
    changed_back = Form(project, "tomhammer.attack", skill="50").follow(lines).follow(lines, weapon="Melee")
    for form in (picked, changed_back.follow(lines)):
        assert form.report["values"]["hit_chance"] == "1/2"
        assert form.remarks == "Not taken from the tray: Running foe (Ranged) −20, which would count as +20."
    assert changed_back.follow(lines, weapon="Thrown").report["values"]["hit_chance"] == "3/10"


@pytest.mark.parametrize(
    ("choices", "bonus"), [({}, 20), ({"tomhammer/sharpshooter": "gone"}, 20), ({"tomhammer/sharpshooter": "adds"}, 30)]
)
def test_the_tray_follows_a_ruling_as_the_form_does(project, data, choices, bonus):
    [lines] = offers(data, [("tomhammer.attack", [AIM, SHARPSHOOTER])], choices)
    assert sum(line["amount"] for line in lines) == bonus
    with house_rules(choices):
        form = Form(project, "tomhammer.attack", skill="20").follow(lines)
    assert (form.report["values"]["hit_chance"], form.remarks) == ({20: "2/5", 30: "1/2"}[bonus], "")


def test_a_typed_line_joins_the_forms_own_number_and_keeps_its_name(project, data):
    luck = {"id": "free", "ruleset": "tomhammer", "what": "attack", "label": "Luck", "amount": 5, "typed": True}
    [lines] = offers(data, [("tomhammer.attack", [luck])])
    form = Form(project, "tomhammer.attack", skill="40", modifier="10").follow(lines)
    assert [amount for _, amount in form.steps[:4]] == [40, 10, 5, 55]
    assert form.steps[2] == ("Luck", 5)
    assert form.follow(lines).follow(lines, modifier="20").steps[2:4] == [("Luck", 5), ("Target", 60)]
    assert form.follow([]).inputs["modifier"] == "15"
    assert "Luck +5" in form.follow(lines).follow(lines, modifier="0").follow(lines).remarks
    assert form.inputs["modifier"] == "0"
