"""Small Fudge fights for the tests."""

from tableside.testing import NEXT, attack, do, join

HIT_BY_2 = {"attack_roll": 1, "defence_roll": 0}
MISS = {"attack_roll": -4, "defence_roll": 4}
AXE_AND_SWORD = {"weapon_skill": "Superb", "two_weapon": "Good", "second_weapon": "Fair"}


def duel(tracker, *events, a=None, b=None):
    """A and B are Fair at everything and act on phases 8 and 4, A first. A hit by 2 is a Scratch."""
    return tracker.play([join("A", offence=0, **a or {}), join("B", offence=0, **b or {}), NEXT, *events])


def then(tracker, fight, *events):
    for event in events:
        fight = tracker.apply(fight, event)
    return fight


def give(who, text, **details):
    return do("add-condition", who, text=text, **details)


def levels(made):
    return made.report["values"]["attack"], made.report["values"]["defence"]


def applied(tracker, fight, who="A", target="B", **plan):
    made = attack(tracker, fight, who, target, **plan)
    assert made.event, (made.errors, made.refusals, made.asks)
    return tracker.apply(fight, made.event)


def acting(fight):
    return fight.fighter(fight.now.fighter).name, fight.now.turn.rank[0]


def refusal(tracker, fight, who="A", target="B", **plan):
    made = attack(tracker, fight, who, target, **plan)
    assert made.event is None
    return made.refusals[0].reason
