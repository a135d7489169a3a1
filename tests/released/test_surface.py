"""What the last release offered is still offered. The JSON files here were written by running that release."""

import json
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tableside.cli import _parser
from tableside.kit.fight.replay import Replay
from tests.released import surface


def released(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))


def missing(then, now):
    return [f"{name}: {part}" for name, parts in then.items() for part in parts if part not in now.get(name, ())]


def test_the_kit_keeps_its_names_and_the_order_of_their_parameters():
    then, now = released("kit"), surface.kit()
    assert [name for name in then if name not in now] == []
    assert {name: now[name][: len(parameters)] for name, parameters in then.items()} == then


def test_a_parameter_added_to_the_kit_has_a_default():
    added = {}
    for name, then in released("kit").items():
        member = resolve_name(f"tableside.kit:{name}")
        required = [parameter for parameter in surface.required_parameters(member) if parameter not in then]
        if required:
            added[name] = required
    assert added == {}


def test_commands_keep_their_flags():
    assert missing(released("commands"), surface.commands(_parser())) == []


def test_forms_keep_their_fields_and_choices(project):
    def by_field(forms):
        return {f"{form}.{name}": words.split(";") for form, fields in forms.items() for name, words in fields.items()}

    then, now = released("forms"), surface.forms(project)
    assert [form for form in then if form not in now] == []
    assert missing(then, now) == []
    assert missing({name: filter(None, words) for name, words in by_field(then).items()}, by_field(now)) == []


def test_calculators_keep_their_values(project):
    assert missing(released("values"), surface.values(project)) == []


FIGHTS = released("fights") | released("fights-2")


@pytest.mark.parametrize("name", FIGHTS)
def test_a_stored_fight_opens_whole(project, name):
    stored, tracker = FIGHTS[name], project.code.trackers[name.split()[0]]
    with project.active():
        fight, skipped = Replay(tracker).play(stored["events"])
        if "damage" in stored:
            assert [me.damage for me in fight.fighters] == stored["damage"]
            assert [tracker.is_fallen(fight, me) for me in fight.fighters] == stored["fallen"]
    assert skipped == ()
    assert [me.name for me in fight.fighters] == stored["fighters"]
    assert (fight.round, fight.now and fight.fighter(fight.now.fighter).name) == (stored["round"], stored["now"])


@pytest.mark.parametrize("ruleset", ["fudge", "tomhammer"])
def test_plain_damage_in_an_older_fight_only_moves_the_counter(project, ruleset):
    events = [{"do": "join"}, {"do": "count-damage", "who": 1, "inputs": {"amount": "40"}}]
    with project.active():
        [me] = Replay(project.code.trackers[ruleset]).play(events).fight.fighters
    assert (me.damage, me.conditions) == (40, ())
