"""Playing a ruleset's tracker without a browser."""

import json

from tableside.kit import Fight

NEXT = {"do": "next"}


def do(event, who, **inputs):
    return {"do": event, "who": who, "inputs": {name: str(value) for name, value in inputs.items()}}


def join(name, **inputs):
    return {"do": "join", "name": name, "inputs": {name: str(value) for name, value in inputs.items()}}


def tags(tracker, fight, name):
    status = tracker.rules.status(fight, next(one for one in fight.fighters if one.name == name))
    return " | ".join(tag.text for tag in (*status.left, *status.conditions))


def order(tracker, fight):
    return "".join(fight.fighter(slot.fighter).name for slot in tracker.order(fight))


def check_script(tracker, path):
    """Play a `fight.json`, and hold each step to what it expects."""
    fight = Fight()
    for step in json.loads(path.read_text("utf-8")):
        fight, expect = tracker.apply(fight, step["event"]), step.get("expect", {})
        assert fight.round == expect.get("round", fight.round), step
        for key, moment in (("now", fight), ("next", tracker.apply(fight, NEXT))):
            if key in expect:
                assert moment.fighter(moment.now.fighter).name == expect[key], step
        for key, wanted in (("has", True), ("lacks", False)):
            for name, texts in expect.get(key, {}).items():
                shown = tags(tracker, fight, name)
                assert all((text in shown) == wanted for text in texts), (step, shown)
