"""Playing the scripted fights of the bundled rulesets."""

import json

from tableside.kit import Fight
from tableside.testing import NEXT, attack, example, named, tags


def order(tracker, fight):
    return "".join(fight.fighter(slot.fighter).name for slot in tracker.order(fight))


def check_script(tracker, path):
    """Play a `fight.json`, and hold each step to what it expects."""
    fight = Fight()
    for step in json.loads(path.read_text("utf-8")):
        fight = tracker.apply(fight, step["event"])
        check_step(tracker, fight, step)


def check_step(tracker, fight, step):
    expect = step.get("expect", {})
    assert fight.round == expect.get("round", fight.round), step
    for key, moment in (("now", fight), ("next", tracker.apply(fight, NEXT))):
        if key in expect:
            assert moment.fighter(moment.now.fighter).name == expect[key], step
    for key, wanted in (("has", True), ("lacks", False)):
        for name, texts in expect.get(key, {}).items():
            shown = tags(tracker, fight, name)
            assert all((text in shown) == wanted for text in texts), (step, shown)


def check_attacks(tracker, path):
    """Play an `attacks.json` from the start of the example fight, and hold each step to what it expects."""
    fight = example(tracker)
    for step in json.loads(path.read_text("utf-8")):
        if "attack" in step:
            plan = step["attack"]
            chosen = {key: plan[key] for key in ("weapon", "attack") if key in plan}
            who = plan.get("who") or fight.fighter(fight.now.fighter).name
            made = attack(tracker, fight, who, plan["target"], **chosen, **plan["inputs"])
            assert made.event, (step, made.errors, made.refusals, made.asks)
            assert step.get("answer", "") in made.report["answer"], (step, made.report["answer"])
            event = made.event
        else:
            event = dict(step["event"])
            if isinstance(event.get("who"), str):
                event["who"] = named(fight, event["who"]).id
        fight = tracker.apply(fight, event)
        check_step(tracker, fight, step)
    assert fight.round >= 2
