"""What holds for every bundled calculator, whatever its game."""

import json
import random
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import pytest

from tableside.kit.errors import BadInputs, Forbidden
from tableside.kit.fields import fields_of
from tableside.kit.fight.attacks import label_of, resolve
from tableside.kit.fight.creatures import example_events
from tableside.kit.fight.html.attack import attack_html
from tableside.kit.fight.html.roster import fight_html
from tableside.kit.fight.likely import idle
from tableside.kit.fight.model import Fight
from tableside.kit.fight.replay import Replay
from tableside.kit.inputs import read_inputs
from tableside.kit.markers import From, Roll
from tableside.testing import attack, example
from tests.fights import check_attacks
from tests.samples import random_inputs, random_text, reports

SCRIPTS = Path(__file__).with_name("rulesets")


def test_any_inputs_give_a_result_or_a_message_and_totals_add_up(project):
    for id in project.code.calculators:
        sampled = list(reports(project, id, count=60))
        assert len(sampled) >= 5, id
        for typed, made in sampled:
            assert made["answer"], (id, typed)
            for _, lines in groupby(made["steps"], lambda line: line["total"]):
                added = 0
                for line in lines:
                    if line["sum"]:
                        assert abs(line["amount"] - added) < 1e-9, (id, typed)
                        added = 0
                    elif isinstance(line["amount"], int | float):
                        added += line["amount"]
            for odds in made["odds"]:
                assert all(0 <= Fraction(chance) <= 1 for chance in odds["chances"].values()), (id, typed)


def test_a_saved_character_fits_every_field_that_it_fills(project):
    filled = set()
    with project.active():
        for id, calculator in project.code.calculators.items():
            ruleset = id.partition(".")[0]
            sheet = {field.name: field for field in fields_of(project.code.characters[ruleset])}
            for field in calculator.fields:
                for source in field.every(From):
                    saved = sheet[source.field]
                    filled.add(ruleset)
                    assert (saved.kind == "several") == (field.kind == "several"), (id, field.name)
                    if field.kind == "choice":
                        offered = {option.word for option in field.options}
                        assert {option.word for option in saved.options} <= offered, (id, field.name)
        assert filled == set(project.rulesets)
        for sheet in project.code.characters.values():
            assert sheet(**read_inputs(fields_of(sheet), {})) == sheet()


@pytest.mark.slow
def test_a_fight_of_random_taps_is_always_drawn_or_refused(project):
    with project.active():
        for ruleset, tracker in project.code.trackers.items():
            chance, fight = random.Random(ruleset), Fight()
            for _ in range(250):
                event = random_event(tracker, fight, chance)
                try:
                    fight = tracker.apply(fight, event)
                except (Forbidden, BadInputs):
                    continue
                assert fight_html(tracker, fight)["fight"].count("data-who") == len(fight.fighters)
            assert fight.round > 2


@pytest.mark.parametrize("script", sorted(SCRIPTS.glob("*/attacks.json")), ids=lambda script: script.parent.name)
def test_two_rounds_of_the_example_fight(project, script):
    with project.active():
        check_attacks(project.code.trackers[script.parent.name], script)


@pytest.mark.slow
def test_random_attacks_are_resolved_or_refused_and_replay_the_same(project):
    with project.active():
        for ruleset, tracker in project.code.trackers.items():
            chance, events, applied = random.Random(ruleset), example_events(tracker), 0
            fight = tracker.play(events)
            for _ in range(60):
                made = random_attack(tracker, fight, chance)
                attack_html(tracker, fight, made)
                applied += bool(made.event)
                events.append(json.loads(json.dumps(made.event or {"do": "next"})))
                fight = tracker.apply(fight, events[-1])
            assert applied > 10, ruleset
            assert Replay(tracker).play(events) == (fight, ()), ruleset


def test_a_modifier_that_changes_nothing_is_held_back(project):
    tracker = project.code.trackers["skillpool"]
    with project.active():
        made = attack(tracker, example(tracker), "Mara", "Brick")
        assert "alert_in_cover" in idle(tracker, made)
        assert "alert_in_cover" not in idle(tracker, attack(tracker, example(tracker), "Mara", "Brick", in_cover=True))


def test_a_target_with_no_gun_is_not_said_to_be_reloading(project):
    tracker = project.code.trackers["mobilesuit"]
    with project.active():
        assert attack(tracker, example(tracker), "Kestrel", "Bulwark").inputs["target_reloading"] == "false"


def random_attack(tracker, fight, chance):
    """Any attack by anyone, overruled or not, with a random result for each die that it asks for."""
    me, target = chance.sample(fight.fighters, 2)
    plan = {"who": me.id, "target": target.id, "overruled": chance.random() < 0.7, "inputs": {}}
    plan["attack"] = label_of(chance.choice(tracker.rules.attacks))
    while True:
        made = resolve(tracker, fight, plan)
        asked = [field for field in made.calculator.fields if field.name in made.asks and field.marker(Roll)]
        blank = [field for field in asked if field.name not in plan["inputs"]]
        if not blank:
            return made
        plan["inputs"] |= {field.name: random_text(field, chance) for field in blank}


def random_event(tracker, fight, chance):
    if len(fight.fighters) < chance.randint(1, 4):
        return {"do": "join", "inputs": random_inputs(tracker.join_fields, chance)}
    me = chance.choice(fight.fighters)
    offered = tracker.offered(fight, me)
    name = chance.choices(["next", "leave", *offered], [len(offered) / 2 + 1, 0.2, *[1] * len(offered)])[0]
    fields = tracker.event_fields(fight, me, offered[name]) if name in offered else ()
    return {"do": name, "who": me.id, "inputs": random_inputs(fields, chance)}
