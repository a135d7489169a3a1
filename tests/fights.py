"""Playing a ruleset's tracker without a browser."""

import json

from tableside.kit import Fight
from tableside.kit.fight.attacks import resolve
from tableside.kit.fight.creatures import example_events
from tableside.kit.fight.wording import health_of

NEXT = {"do": "next"}


def do(event, who, **inputs):
    return {"do": event, "who": who, "inputs": {name: str(value) for name, value in inputs.items()}}


def join(name, **inputs):
    return {"do": "join", "name": name, "inputs": {name: str(value) for name, value in inputs.items()}}


def tags(tracker, fight, name):
    me = named(fight, name)
    status = tracker.rules.status(fight, me)
    texts = [*(tag.text for tag in (*status.left, *status.conditions, *me.conditions)), health_of(tracker, fight, me)]
    return " | ".join(filter(None, texts))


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


def attack(tracker, fight, who, target, *, weapon=None, attack=None, overruled=False, **inputs):
    """What the attack panel works out, with these fields typed over what the fight fills in. Fighters go by name."""
    plan = {"who": named(fight, who).id, "target": named(fight, target).id, "overruled": overruled}
    plan |= {key: value for key, value in (("weapon", weapon), ("attack", attack)) if value}
    opened = resolve(tracker, fight, plan)
    typed = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in inputs.items()}
    assert typed.keys() <= {field.name for field in opened.calculator.fields}
    plan["filled"] = opened.filled
    return resolve(tracker, fight, {**plan, "inputs": opened.inputs | typed})


def example(tracker):
    return tracker.play(example_events(tracker))


def named(fight, name):
    return next(one for one in fight.fighters if one.name == name)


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
