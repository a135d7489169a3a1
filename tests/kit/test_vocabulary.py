"""Marks, allowances, owed checks, health, hands and several targets, in a small game of their own."""

import pickle
from dataclasses import dataclass
from typing import Annotated

import pytest

from tableside.kit import (
    FALLS,
    TURN,
    Allowance,
    Attack,
    Fact,
    Forbidden,
    From,
    Mark,
    Owed,
    Play,
    Roll,
    Rules,
    Turn,
    calculator,
    character,
    effect,
    event,
    giving,
    played,
)
from tableside.kit.fight.actions import check_results
from tableside.kit.fight.tracker import Tracker
from tableside.testing import NEXT, actions, attack, do, join, named, tags

ACTIONS = Allowance("Actions", 2, resets="start of turn", unit="action", shown="on turn")
SHOTS = Allowance("Shots", lambda me: me.sheet["shots"], on_weapon=True, loads_in=lambda me: 2, shown="once used")
PRONE = Mark("Prone", group="posture", modifies={"bonus": -1})
KNEELING = Mark("Kneeling", group="posture")
AIMING = Mark("Aiming", ends_on=("attack", "Stunned", FALLS), modifies={"bonus": 2})
STUNNED = Mark("Stunned", until="same point", bars=("attack",))
WEAK = Mark("Weak", until="end of round", rounds=2, stacks=True, modifies={"bonus": -1})
BENT = Mark("Bent", on_weapon=True, modifies={"bonus": -3})
DAZED = Mark("Dazed", until="end of next turn")
ASLEEP = Mark("Asleep", until="end of round", then=Mark("Groggy", until="end of round"))
LOSES_TURN = Mark("Loses a turn", until="end of turn", bars=(TURN,), stacks=True)
FLANKS = Mark("Flanks", modifies={"bonus": 1})
COVER = Mark("Cover", modifies={"cover": 1}, stays=True)
FOOTING = Owed("Test or fall", fails=PRONE)


@character(weapon=["power", "shots"])
@dataclass(frozen=True)
class Sheet:
    speed: int = 10
    guard: int = 4
    body: int = 6
    power: int = 1
    shots: int | None = None


class Costs:
    @effect
    def swing(self, fight, me):
        return me.does("attack").spend(ACTIONS).spend(SHOTS)

    @effect
    def tumble(self, fight, me, damage: int):
        return fight.with_fighter(me).with_damage(me.id, damage)


RIDING = Owed("Test or be thrown", fails=Costs.tumble)


@calculator
@played
def blow(
    play: Play,
    roll: Annotated[int | None, Roll("d10")] = None,
    dodge: Annotated[int | None, Roll("d10")] = None,
    power: Annotated[int, From("attacker", "power")] = 1,
    bonus: Annotated[int, Fact("attacker", "bonus")] = 0,
    cover: Annotated[int, Fact("defender", "cover")] = 0,
    other: int = 0,
) -> None:
    play.do("attacker", Costs.swing)
    total = play.need("roll", roll, "Roll.") + bonus + other - cover
    play.values["total"] = total
    if total <= play.need("dodge", dodge, "Dodge it."):
        return play.say("Miss.")
    play.damage("defender", power)
    return play.say("Hit.")


class Game(Costs, Rules):
    attacks = (Attack(blow, "Blow", each=["dodge"]), Attack(blow, "Jab", off_hand=True))
    health_fields = ("guard", "body")
    all_allowances = (ACTIONS, SHOTS)
    all_marks = (
        PRONE,
        KNEELING,
        AIMING,
        STUNNED,
        WEAK,
        BENT,
        DAZED,
        ASLEEP,
        LOSES_TURN,
        FLANKS,
        COVER,
        FOOTING,
        RIDING,
    )
    has_off_hand = True
    fall = giving(PRONE)

    def turns(self, fight, me):
        return [Turn((me.sheet["speed"],))]

    def starting_off_hand(self, me):
        return "Knife" if any(weapon.name == "Knife" for weapon in me.weapons) else None

    def on_weapon_change(self, fight, me, weapon, *, off_hand):
        return me.spend(ACTIONS)

    @event(when=lambda fight, me: me.spent(SHOTS) and me.sheet["shots"])
    def reload(self, fight, me):
        return me.spend(ACTIONS).load(SHOTS)


TRACKER = Tracker(Game(), Sheet)
WEAPONS = {"Sword": {"power": 5}, "Knife": {"power": 2}, "Bow": {"power": 3, "shots": 1}}
START = [join("A", speed=9, weapons=WEAPONS), join("B", speed=5), join("C", speed=1), NEXT]


def give(who, mark, **details):
    return do("add-condition", who, text=mark.text, **details)


def after(*events):
    return TRACKER.play([*START, *events])


def marks(fight, name):
    return [mark.text for mark in named(fight, name).conditions]


def bonus(fight, target="B", **plan):
    return attack(TRACKER, fight, "A", target, roll=5, overruled=True, **plan).report["values"]["total"] - 5


def test_a_straight_rule_asks_for_the_fields_that_it_reached():
    assert (blow().asks, blow().answer, blow().effects) == (["roll"], "Roll.", None)
    assert (blow(5).asks, blow(5).effects) == (["roll", "dodge"], None)
    assert [one.name for one in blow(5, 4).effects] == ["swing", "take-damage"]
    assert [one.name for one in blow(5, 5).effects] == ["swing"]


def test_the_cost_is_refused_before_any_die():
    fight = after(give(1, STUNNED))
    assert [str(one) for one in attack(TRACKER, fight, "A", "B").refusals] == ["A cannot attack: Stunned."]
    assert "Blow" not in actions(TRACKER, fight, "A")


@pytest.mark.parametrize(
    ("mark", "who", "turns"),
    [(STUNNED, 2, 3), (WEAK, 2, 6), (DAZED, 2, 2), (DAZED, 1, 4), (ASLEEP, 2, 3)],
)
def test_a_mark_given_on_the_first_turn_lasts_so_many_turns(mark, who, turns):
    assert mark.text in marks(after(give(who, mark), *[NEXT] * (turns - 1)), "AB"[who - 1])
    assert mark.text not in marks(after(give(who, mark), *[NEXT] * turns), "AB"[who - 1])


def test_a_mark_to_the_same_point_ends_there_and_a_shorter_one_does_not_cut_it():
    events = [NEXT, give(3, STUNNED, rounds=2), give(3, STUNNED)]
    assert marks(after(*events, *[NEXT] * 5), "C") == ["Stunned"]
    assert marks(after(*events, *[NEXT] * 6), "C") == []


def test_marks_follow_replace_and_end_each_other():
    assert marks(after(give(2, ASLEEP), *[NEXT] * 3), "B") == ["Groggy"]
    assert marks(after(give(1, KNEELING), do("fall", 1), give(1, AIMING), give(1, STUNNED)), "A") == [
        "Prone",
        "Stunned",
    ]
    assert marks(after(give(2, AIMING), do("take-damage", 2, amount=10)), "B") == []


def test_marks_stack_only_as_declared():
    assert bonus(after(give(1, WEAK), give(1, WEAK), give(1, PRONE), give(1, PRONE))) == -3
    assert bonus(after(give(1, WEAK), give(1, WEAK), do("end-condition", 1, text="Weak", which=0))) == -1


def test_each_lost_turn_passes_one_turn_over():
    fights = [after(give(1, LOSES_TURN), give(1, LOSES_TURN), *[NEXT] * count) for count in range(1, 8)]
    assert "".join(fight.fighter(fight.now.fighter).name for fight in fights) == "BCBCBCA"


def test_a_mark_counts_only_with_its_weapon_or_against_its_fighter():
    fight = after(give(1, BENT), give(1, FLANKS, other="C"))
    assert (bonus(fight), bonus(fight, weapon="Knife"), bonus(fight, "C", weapon="Knife")) == (-3, 0, 1)
    assert tags(TRACKER, fight, "A") == "Actions: 2 | Bent (Sword) | Flanks C | Guard 4 of 4, Body 6 of 6"
    assert marks(TRACKER.apply(fight, do("mark-fallen", 3)), "A") == ["Bent"]
    assert pickle.loads(pickle.dumps(fight)) == fight


def test_a_modifier_that_stays_is_kept_until_it_is_taken_away():
    fight = attack(TRACKER, after(), "A", "B", roll=1, dodge=9, cover=2).after
    assert (bonus(fight), bonus(fight, "C")) == (-2, 0)
    assert marks(attack(TRACKER, fight, "A", "B", roll=1, dodge=9, cover=0).after, "B") == []


def test_an_owed_check_waits_for_its_result():
    fight = after(give(2, FOOTING), give(2, RIDING))
    me = named(fight, "B")
    passed, failed = check_results(TRACKER, fight, me, me.conditions[0])
    assert marks(TRACKER.apply(fight, passed.event), "B") == ["Test or be thrown"]
    assert marks(TRACKER.apply(fight, failed.event), "B") == ["Test or be thrown", "Prone"]
    _, thrown = check_results(TRACKER, fight, me, me.conditions[1])
    fight = TRACKER.apply(fight, {**thrown.event, "inputs": {"damage": "3"}})
    assert (marks(fight, "B"), named(fight, "B").damage) == (["Test or fall"], 3)


def test_damage_overflows_and_healing_counts_up_from_nothing():
    assert tags(TRACKER, after(do("take-damage", 2, amount=5)), "B") == "Guard 0 of 4, Body 5 of 6"
    fallen = [do("take-damage", 2, amount=20)]
    assert after(*fallen, NEXT).now.fighter == 3
    assert tags(TRACKER, after(*fallen, do("take-damage", 2, amount=-5)), "B") == "Guard 0 of 4, Body 5 of 6"


@pytest.mark.parametrize("plan", [{"weapon": "Knife"}, {"attack": "Jab"}])
def test_the_off_hand_has_its_own_figures_and_costs_no_change(plan):
    fight = attack(TRACKER, after(), "A", "B", roll=9, dodge=1, **plan).after
    me = named(fight, "A")
    assert (named(fight, "B").damage, me.weapon, me.other_weapon, me.left(ACTIONS)) == (2, "Sword", "Knife", 1)


def test_changing_weapon_and_loading_cost_what_the_game_says():
    fight = attack(TRACKER, after(), "A", "B", weapon="Bow", roll=9, dodge=1).after
    assert tags(TRACKER, fight, "A").startswith("Actions: 0 | Shots: 0 |")
    with pytest.raises(Forbidden, match="Actions: that takes 1, and A has 0 left"):
        TRACKER.apply(fight, do("reload", 1))
    for step in (NEXT, NEXT, NEXT, do("reload", 1)):
        fight = TRACKER.apply(fight, step)
    assert tags(TRACKER, fight, "A").startswith("Actions: 1 | Shots: 0, loading 1 of 2")
    offered = ["Jab", "Reload", "Take up Sword", "Take Sword in the off hand", "Take up Knife", "Put away Knife"]
    assert actions(TRACKER, fight, "A") == dict.fromkeys(offered, "1 action")
    assert named(TRACKER.apply(fight, do("reload", 1)), "A").left(SHOTS) == 1


def test_several_targets_share_the_roll_and_its_modifiers_and_pay_once():
    fight = after(give(2, COVER, amount=3))
    typed = {"roll": 4, "other": 2, "dodge": 3}
    assert attack(TRACKER, fight, "A", "B", more_targets={"C": {}}, **typed).event is None
    made = attack(TRACKER, fight, "A", "B", more_targets={"C": {"dodge": 5}}, **typed)
    assert made.event["log"]["text"] == "A attacks B, C with Sword: B: Miss. C: Hit."
    assert ([one.damage for one in made.after.fighters], named(made.after, "A").left(ACTIONS)) == ([0, 0, 5], 1)
