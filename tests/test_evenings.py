"""What the Fight page does around the rules, held to every bundled ruleset's scripted fight."""

import json
from pathlib import Path

import pytest

from tableside.kit.fight.corrections import difference
from tableside.kit.fight.creatures import example_events
from tableside.kit.fight.evening import sheet_event, survivors
from tableside.kit.fight.html.panels import FIGHTER_PANELS
from tableside.kit.fight.replay import Replay
from tableside.kit.fight.wording import health_of
from tableside.testing import attack, named

SCRIPTS = sorted(Path(__file__).parent.glob("rulesets/*/attacks.json"))


@pytest.fixture(params=SCRIPTS, ids=lambda script: script.parent.name)
def replay(request, project):
    with project.active():
        tracker = project.code.trackers[request.param.parent.name]
        replay, events = Replay(tracker), example_events(tracker)
        for step in json.loads(request.param.read_text("utf-8")):
            fight = replay.play(events).fight
            if plan := step.get("attack"):
                who = plan.get("who") or fight.fighter(fight.now.fighter).name
                chosen = {key: plan[key] for key in ("weapon", "attack", "more_targets") if key in plan}
                event = attack(tracker, fight, who, plan["target"], **chosen, **plan["inputs"]).event
            else:
                event = dict(step["event"])
                if isinstance(event.get("who"), str):
                    event["who"] = named(fight, event["who"]).id
            events.append(json.loads(json.dumps(event)))
        replay.play(events)
        yield replay


def test_an_attack_that_no_correction_has_touched_is_not_marked(replay):
    attacks = [(state.fight, event) for state, event in zip(replay.states, replay.events, strict=False)]
    found = [difference(replay.tracker, *one) for one in attacks if one[1]["do"] == "resolve-attack"]
    assert found
    assert not any(found), found


def test_striking_out_every_attack_leaves_all_unhurt_and_keeps_the_turn(replay):
    tracker, end = replay.tracker, replay.states[-1].fight
    start = tracker.play(example_events(tracker))
    struck = [event if event["do"] in ("join", "next") else {**event, "struck": True} for event in replay.events]
    fight = replay.play(struck).fight
    assert (fight.round, fight.now.key) == (end.round, end.now.key)
    assert healths(tracker, fight) == healths(tracker, start)


def test_the_next_fight_has_the_survivors_with_their_sides_and_wounds(replay):
    tracker, end = replay.tracker, replay.states[-1].fight
    standing = {me.name for me in end.fighters if not tracker.is_fallen(end, me)}
    following = tracker.play(survivors(tracker, end))
    assert following.round == 0
    assert healths(tracker, following) == [one for one in healths(tracker, end) if one[0] in standing]


def test_every_fighters_panels_can_be_drawn_and_a_number_can_be_taken_off_a_sheet(replay):
    tracker, fight = replay.tracker, replay.states[-1].fight
    for me in fight.fighters:
        assert all(me.name in panel(tracker, fight, me)[0] for panel in FIGHTER_PANELS.values())
        own = [field for field in tracker.sheet_fields if field.name not in tracker.weapon_fields]
        blanks = {field.name: "" for field in own if field.optional and field.kind == "int"}
        sheet = tracker.apply(fight, sheet_event(tracker, me, blanks)).fighter(me.id).sheet
        assert sheet == me.sheet | dict.fromkeys(blanks)


def healths(tracker, fight):
    return [(me.name, me.side, health_of(tracker, fight, me)) for me in fight.fighters]
