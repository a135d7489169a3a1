from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tableside.kit.fight.filling import Person, filled_inputs
from tableside.testing import NEXT, attack, do, example, join, named, tags
from tests.fights import check_script, order


@pytest.fixture
def tracker(project):
    with project.active():
        yield project.code.trackers["mobilesuit"]


def test_scripted_fight(tracker):
    check_script(tracker, Path(__file__).with_name("fight.json"))


def test_flanking_example(tracker):
    start = [join("Pilot", roll=20), join("A", roll=3), join("B", roll=2), join("C", roll=1), NEXT]
    start += [do("attack", who, target="Pilot") for who in (2, 3, 4)]

    def flankers(*targets):
        fight = tracker.play([*start, *(do("attack", 1, target=target) for target in targets)])
        return [name for name in "ABC" if "flanking +1" in tags(tracker, fight, name)]

    assert flankers() == []
    assert flankers("A") == ["B", "C"]
    assert flankers("A", "B") == ["A", "C"]


def test_a_tie_of_three_is_settled_from_first_to_last(tracker):
    fight = tracker.play(
        [join("A", roll=9), join("B", roll=7, reaction="2"), join("C", roll=9), do("win_tie", 3), do("win_tie", 2)]
    )
    assert order(tracker, fight) == "CBA"
    assert not any("Tied" in tags(tracker, fight, name) for name in "ABC")


def test_a_pilot_with_no_roll_goes_last_until_they_roll(tracker):
    events = [join("A", roll=""), join("B", roll=1, reaction="-3")]
    assert order(tracker, tracker.play(events)) == "BA"
    assert order(tracker, tracker.play([*events, do("roll_initiative", 1, roll="2")])) == "AB"


def test_a_third_reload_is_refused(tracker):
    spent = [join("A", roll=9), NEXT, do("reload", 1), do("longer_reload", 1), do("keep_reloading", 1)]
    for third in ("reload", "longer_reload"):
        with pytest.raises(Forbidden, match="every reload"):
            tracker.play([*spent, do(third, 1)])


@pytest.mark.parametrize(
    ("events", "streak"),
    [
        ([("critical", 1), ("hit", 1)], 0),
        ([("critical", 1)] * 2, 2),
        ([("critical", 1), ("critical", 1), ("hit", 1), ("miss", 2)], 2),
        ([("critical", 1), ("critical", 1), ("miss", 1)], 0),
        ([("critical", 1), ("critical", 1), ("hit", 2)], 0),
    ],
)
def test_streak_in_a_duel(tracker, events, streak):
    fight = tracker.play([join("A", roll=9, arena="true"), join("B", roll=5), NEXT, *(do(*event) for event in events)])
    assert f"Critical streak {streak} of 2" in tags(tracker, fight, "A")


def test_the_range_between_two_machines_holds_for_both(tracker):
    fight = tracker.apply(example(tracker), do("change_range", 2, other="Lancer", range="Close Range"))
    fight = tracker.apply(tracker.apply(fight, NEXT), NEXT)
    assert attack(tracker, fight, "Lancer", "Bulwark", roll=2).report["values"]["total"] == 8
    assert attack(tracker, fight, "Lancer", "Mortar", roll=2).report["values"]["total"] == 7
    fight = tracker.apply(fight, do("change_range", 2, other="Lancer", range="Long Range"))
    assert "Long Range" in attack(tracker, fight, "Lancer", "Bulwark", roll=2).refusals[0].reason


def test_a_critical_parry_earns_one_counterattack_at_plus_two(tracker):
    fight = tracker.apply(example(tracker), NEXT)
    fight = tracker.apply(fight, attack(tracker, fight, "Bulwark", "Lancer", roll=11, defence_roll=20).event)
    counter = attack(tracker, fight, "Lancer", "Bulwark", roll=2)
    again = attack(tracker, tracker.apply(fight, counter.event), "Lancer", "Bulwark", roll=2)
    assert [made.report["values"]["total"] for made in (counter, again)] == [9, 7]


def test_a_turn_holds_one_dual_wield_and_one_single_attack(tracker):
    fight, dual = example(tracker), {"grip": "Dual wield", "roll": 2, "second_roll": 2}
    assert "Out of turn" in attack(tracker, fight, "Mortar", "Kestrel").refusals[0].reason
    fight = tracker.apply(fight, attack(tracker, fight, "Kestrel", "Mortar", **dual).event)
    assert "once a turn" in attack(tracker, fight, "Kestrel", "Mortar", grip="Dual wield").refusals[0].reason
    assert attack(tracker, fight, "Kestrel", "Mortar", roll=2).event["ends_turn"]


def test_a_reloaded_gun_waits_unless_the_game_master_overrules(tracker):
    fight = tracker.apply(example(tracker), do("reload", 1))
    assert "Reloaded" in attack(tracker, fight, "Kestrel", "Mortar").refusals[0].reason
    assert attack(tracker, fight, "Kestrel", "Mortar", roll=2, overruled=True).event
    assert attack(tracker, fight, "Kestrel", "Mortar", attack="Punch", roll=2).event


def test_a_pilot_with_a_gun_in_hand_draws_a_sword_to_parry(tracker):
    sword = {"weapon_kind": "Melee weapon", "melee_type": "Sword"}
    weapons = [{"name": "Rifle", "fields": {"weapon_kind": "Gun"}}, {"name": "Sword", "fields": sword}]
    fight = tracker.play([join("A", roll=9, weapon_kind="Melee weapon"), {**join("B"), "weapons": weapons}, NEXT])
    made = attack(tracker, fight, "A", "B", roll=12, defence_roll=11)
    assert (made.report["values"]["stopped"], named(made.after, "B").weapon) == (True, "Sword")


def test_a_machine_falls_at_its_hit_points_and_loses_its_turns(tracker):
    events = [join("A", roll=9, base_damage=60), join("B", roll=5, hit_points=60), join("C", roll=1), NEXT]
    fight = tracker.play(events)
    fight = tracker.apply(fight, attack(tracker, fight, "A", "B", roll=12, redirect_roll=2).event)
    assert tracker.is_fallen(fight, named(fight, "B"))
    assert fight.now.fighter == 3


def test_attacks_in_the_arena_keep_the_streak(tracker):
    fight = tracker.play([join("A", roll=9, arena="true", base_damage=10), join("B", roll=5), NEXT])
    for _ in range(2):
        fight = tracker.apply(fight, attack(tracker, fight, "A", "B", roll=20, confirm=15).event)
        fight = tracker.apply(fight, NEXT)
    assert attack(tracker, fight, "A", "B", roll=20).report["values"]["result"] == "Nullified critical"


def test_a_gun_that_is_being_reloaded_cannot_intercept(tracker):
    fight = example(tracker)
    for event in (do("reload", 1, actions=2), NEXT, NEXT, NEXT):
        fight = tracker.apply(fight, event)
    assert attack(tracker, fight, "Mortar", "Kestrel", roll=15).asks == ["roll", "redirect_roll"]
    assert "defence_roll" in attack(tracker, fight, "Mortar", "Kestrel", roll=15, target_reloading=False).asks


def test_a_counterattack_out_of_turn_is_only_against_the_machine_parried(tracker):
    fight = tracker.play([join("A", roll=9), join("B", roll=5), join("C", roll=7), NEXT])
    fight = tracker.apply(fight, attack(tracker, fight, "A", "B", attack="Melee", roll=12, defence_roll=15).event)
    assert attack(tracker, fight, "B", "A", roll=2).event
    assert "Out of turn" in attack(tracker, fight, "B", "C").refusals[0].reason


@pytest.fixture
def with_bayonet(tracker):
    def start(**weapon):
        rifle = join("A", roll=9, weapon_kind="Gun", base_damage=90, melee_type="Dagger", melee_bonus=10, **weapon)
        return tracker.play([rifle, join("B", roll=5, weapon_kind="Gun"), NEXT])

    return start


def test_a_bayonet_deals_its_own_damage_and_the_melee_bonus(tracker, with_bayonet):
    fight = with_bayonet(bayonet_damage=30)
    stab = attack(tracker, fight, "A", "B", attack="Melee", roll=12, redirect_roll=2)
    shot = attack(tracker, fight, "A", "B", attack="Shoot", roll=12, redirect_roll=2)
    assert (named(stab.after, "B").damage, named(shot.after, "B").damage) == (30 + 10, 90)


def test_a_bayonet_with_no_damage_on_the_sheet_asks_for_it(tracker, with_bayonet):
    stab = attack(tracker, with_bayonet(), "A", "B", attack="Melee", roll=12, redirect_roll=2)
    assert (stab.inputs["base"], stab.asks[-1], stab.event) == ("", "base", None)


@pytest.mark.parametrize(
    ("kind", "base"),
    [({"weapon_kind": "Gun"}, ""), ({"weapon_kind": "Beam saber"}, "90"), ({"weapon_kind": ""}, "90"), ({}, "90")],
)
@pytest.mark.parametrize("calculator", ["mobilesuit.attack", "mobilesuit.damage"])
def test_a_sheet_saved_without_a_bayonet_field_lends_no_gun_damage_to_melee(project, calculator, kind, base):
    with project.active():
        fields = project.calculator(calculator).fields
        filled = filled_inputs(fields, {"attacker": Person({"base_damage": "90", **kind})}, {"weapon": "Melee"})
    assert filled.get("base", "") == base
