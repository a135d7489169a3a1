"""Weapons in a fight. Each figure is worked out from the rule text."""

import pytest

from tableside.kit.fight.evening import survivors
from tableside.kit.fight.replay import Replay
from tableside.testing import NEXT, actions, attack, do, join, named, tags

SWORD = {"weapon_kind": "Melee weapon", "melee_type": "Sword", "base_damage": 60, "melee_weight": 4}
KNIFE = {"weapon_kind": "Melee weapon", "base_damage": 20, "melee_weight": 1}
HAMMER = {"weapon_kind": "Melee weapon", "base_damage": 90, "melee_weight": 8}
PISTOL = {"weapon_kind": "Gun", "base_damage": 30, "gun_weight": 2}
BAZOOKA = {"weapon_kind": "Missile or bazooka", "base_damage": 80}
BOTH_HIT = {"roll": 15, "second_roll": 15, "defend": False, "redirect_roll": 2, "second_redirect_roll": 2}


@pytest.fixture
def tracker(project):
    with project.active():
        yield project.code.trackers["mobilesuit"]


@pytest.fixture
def duel(tracker):
    def start(mine, theirs=None, *events, **sheet):
        pilots = [join("A", roll=9, tier=2, weapons=mine, **sheet), join("B", roll=5, weapons=theirs)]
        return tracker.play([*pilots, join("C", roll=7), NEXT, *events])

    return start


@pytest.mark.parametrize("grip", ["Normal", "Dual wield"])
def test_each_weapon_of_a_pair_deals_its_own_base_damage(tracker, duel, grip):
    fight = duel({"Sword": SWORD | {"grip": grip}, "Knife": KNIFE}, melee_bonus=10)
    after = attack(tracker, fight, "A", "B", attack="Dual Wield", **BOTH_HIT).after
    assert (named(after, "B").damage, named(after, "A").other_weapon) == (60 + 20, "Knife")


def test_a_gun_and_a_blade_keep_their_own_accuracy_type_and_weight(tracker, duel):
    fight = duel({"Axe": SWORD | {"melee_type": "Axe"}, "Pistol": PISTOL}, melee_accuracy=1, ranged_accuracy=5)
    values = attack(tracker, fight, "A", "B", attack="Dual Wield", **BOTH_HIT).report["values"]
    assert [values[name] for name in ("total", "second_total")] == [15 + 1 - 2, 15 + 5 - 2]
    assert [values[name] for name in ("redirect_total", "second_redirect_total")] == [2 - 1, 2]


@pytest.mark.parametrize("second", [HAMMER, KNIFE | {"two_handed": True}])
def test_a_heavy_or_two_handed_weapon_cannot_be_the_second(tracker, duel, second):
    fight = duel({"Sword": SWORD, "Big": second}, None, do("change-weapon", 1, weapon="Big", off_hand=True))
    assert "Dual Wield" not in actions(tracker, fight, "A")
    assert "cannot be dual wielded" in attack(tracker, fight, "A", "B", grip="Dual wield").refusals[0].reason


def test_a_dual_wield_may_follow_the_single_attack(tracker, duel):
    fight = duel({"Sword": SWORD | {"grip": "Dual wield"}, "Knife": KNIFE})
    single = attack(tracker, fight, "A", "B", attack="Melee", roll=2)
    assert single.report["values"]["total"] == 2
    fight = tracker.apply(fight, single.event)
    assert {"Dual Wield", "Melee"} & actions(tracker, fight, "A").keys() == {"Dual Wield"}
    assert attack(tracker, fight, "A", "B", attack="Dual Wield", **BOTH_HIT).event["ends_turn"]


@pytest.mark.parametrize(
    ("mine", "theirs", "total"),
    [
        (SWORD, SWORD | {"grip": "Two-hander in one hand"}, 10 + 1 - 3),
        (SWORD, SWORD | {"grip": "One-hander in two hands"}, 10 + 1),
        (BAZOOKA, PISTOL | {"grip": "One-hander in two hands"}, 10 + 1),
        (BAZOOKA, PISTOL | {"grip": "Two-hander in one hand"}, 10 - 3),
    ],
)
def test_grip_reaches_a_parry_and_an_intercept(tracker, duel, mine, theirs, total):
    made = attack(tracker, duel({"Mine": mine}, {"Theirs": theirs}), "A", "B", roll=15, defence_roll=10)
    assert made.report["values"]["defence_total"] == total


def test_a_gun_clubbed_in_two_hands_adds_a_fifth_and_wears(tracker, duel):
    fight = duel({"Pistol": PISTOL}, {"Gun": PISTOL}, do("grip_in_two_hands", 1))
    for _ in range(2):
        fight = attack(tracker, fight, "A", "B", attack="Club", roll=15, redirect_roll=2, overruled=True).after
    assert named(fight, "B").damage == 2 * 48
    next_fight = Replay(tracker).play(survivors(tracker, fight)).fight
    for one in (fight, next_fight):
        assert "Durability lost 19.2 (Pistol)" in tags(tracker, one, "A")


def test_a_second_weapon_leaves_one_hand_for_a_two_hander(tracker, duel):
    weapons = {"Hammer": HAMMER | {"two_handed": True}, "Knife": KNIFE}
    fight = duel(weapons, None, do("change-weapon", 1, weapon="Knife", off_hand=True))
    assert attack(tracker, fight, "A", "B", roll=10).report["values"]["total"] == 7


def test_each_parry_keeps_its_own_counter(tracker, duel):
    fight = duel({"Sword": SWORD}, {"Sword": SWORD})
    fight = tracker.apply(fight, attack(tracker, fight, "A", "B", roll=12, defence_roll=20).event)
    fight = attack(tracker, fight, "C", "B", attack="Melee", roll=12, defence_roll=15).after
    on_c = attack(tracker, fight, "B", "C", roll=2)
    on_a = attack(tracker, on_c.after, "B", "A", roll=2)
    # Both last attacked B, so B flanks neither.
    assert [made.report["values"]["total"] for made in (on_c, on_a)] == [2, 4]
    assert attack(tracker, on_a.after, "B", "A").refusals


@pytest.mark.parametrize(
    ("mine", "drawn"), [(HAMMER, "Sword"), (SWORD | {"weapon_kind": "Beam saber"}, "Heat hawk"), (SWORD, "Sword")]
)
def test_every_spare_weapon_is_considered_for_a_parry(tracker, duel, mine, drawn):
    hawk = KNIFE | {"weapon_kind": "Beam-resistant or heat weapon"}
    fight = duel({"Mine": mine}, {"Pistol": PISTOL, "Knife": KNIFE, "Heat hawk": hawk, "Sword": SWORD})
    assert named(attack(tracker, fight, "A", "B", roll=12, defence_roll=15).after, "B").weapon == drawn


def test_a_fumble_loses_the_weapon_that_parried(tracker, duel):
    fight = duel({"Sword": SWORD}, {"Pistol": PISTOL | {"grip": "Dual wield"}, "Knife": KNIFE})
    fight = attack(tracker, fight, "A", "B", roll=12, defence_roll=1, redirect_roll=2).after
    assert "Disarmed (Knife)" in tags(tracker, fight, "B")
    fight = tracker.apply(tracker.apply(fight, NEXT), NEXT)
    offered = actions(tracker, fight, "B")
    assert (offered["Recover weapon"], offered["Shoot"], "Dual Wield" in offered) == ("the turn", "1 attack", False)


def test_a_gun_runs_dry_and_is_reloaded_while_stowed(tracker, duel):
    fight = duel({"Pistol": PISTOL | {"shots": 1, "reload_value": 2}, "Hammer": HAMMER})
    assert "Reload" not in actions(tracker, fight, "A")
    fight = attack(tracker, fight, "A", "B", roll=2).after
    for event in (NEXT, NEXT, NEXT):
        fight = tracker.apply(fight, event)
    assert "empty" in attack(tracker, fight, "A", "B").refusals[0].reason
    fight = tracker.apply(fight, do("change-weapon", 1, weapon="Hammer"))
    for left in (2, 1):
        assert actions(tracker, fight, "A")["Reload other gun"] == "1 swift action"
        fight = tracker.apply(fight, do("reload_other_gun", 1))
        assert f"Reloads left: {left}" in tags(tracker, fight, "A")
    assert "Reloaded" in attack(tracker, fight, "A", "B", weapon="Pistol", attack="Shoot").refusals[0].reason
    for event in (NEXT, NEXT, NEXT):
        fight = tracker.apply(fight, event)
    assert attack(tracker, fight, "A", "B", weapon="Pistol", attack="Shoot", roll=2).event


def test_an_ambush_is_for_one_attack_and_a_grapple_bars_redirection_both_ways(tracker, duel):
    fight = duel({"Pistol": PISTOL}, None, do("add-condition", 1, text="Unseen"), do("grapple", 1, other="B"))
    first = attack(tracker, fight, "A", "B", roll=8)
    assert (first.report["values"]["total"], named(first.after, "B").damage) == (10, 30)
    assert "Unseen" not in tags(tracker, first.after, "A")
    assert "redirect_roll" not in attack(tracker, fight, "B", "A", roll=15).asks
    assert "redirect_roll" in attack(tracker, fight, "C", "A", roll=15).asks


def test_a_kick_takes_no_penalty_in_flight(tracker, duel):
    fights = [duel(None), duel(None, None, do("add-condition", 1, text="Flying or weightless"))]
    kicks = [attack(tracker, fight, "A", "B", attack="Kick", roll=5) for fight in fights]
    assert [made.report["values"]["total"] for made in kicks] == [4, 5]


def test_a_stored_sheet_keeps_a_value_that_its_form_now_hides(duel):
    assert named(duel({"Sword": SWORD | {"gun_weight": 3}}), "A").sheet["gun_weight"] == 3


def test_a_matched_pair_fires_one_shot_from_each_gun_and_a_counter_is_no_second_dual_wield(tracker, duel):
    fight = duel({"Pistols": PISTOL | {"grip": "Dual wield", "shots": 3}})
    fight = tracker.apply(attack(tracker, fight, "A", "B", **BOTH_HIT).after, do("earn_counter", 1, against="B"))
    assert (named(fight, "B").damage, "Shots: 2" in tags(tracker, fight, "A")) == (60, True)
    assert "Dual Wield" not in actions(tracker, fight, "A")
