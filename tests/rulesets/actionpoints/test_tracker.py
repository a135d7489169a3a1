from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tableside.testing import NEXT, actions, attack, do, example, join, tags
from tests.fights import check_script, order

DUEL = [join("A", points=3), join("B", points=1), NEXT]


@pytest.fixture
def tracker(project):
    with project.active():
        yield project.code.trackers["actionpoints"]


def test_scripted_fight(tracker):
    check_script(tracker, Path(__file__).with_name("fight.json"))


@pytest.mark.parametrize(
    ("before", "event", "why"),
    [
        ([do("attack", 1)], do("attack", 1), "takes 2, and A has 1"),
        ([do("opportunity", 2)], do("opportunity", 2), "B has 0"),
        ([do("effect", 1, name="Shaken")], do("attack", 1), "Shaken"),
        ([do("effect", 1, name="Entangled")], do("move", 1), "Entangled"),
        ([do("effect", 1, name="Bound")], do("act", 1, action="Reload crossbow"), "Bound"),
        ([do("move", 1)], do("act", 1, action="Aim"), "only for ranged"),
        ([do("effect", 1, name="Knockout")], do("spend", 1), "Knockout"),
        ([join("C", surprised=True)], do("opportunity", 3), "Surprised"),
    ],
)
def test_refusals(tracker, before, event, why):
    fight = tracker.play(DUEL + before)
    with pytest.raises(Forbidden, match=why):
        tracker.apply(fight, event)


def test_a_point_borrowed_after_your_turn_comes_out_of_the_next_round(tracker):
    fight = tracker.play([*DUEL, do("attack", 1), NEXT, do("opportunity", 1), NEXT])
    assert (fight.round, tags(tracker, fight, "A")) == (2, "AP: 2")


def test_an_implied_effect_lasts_while_any_cause_does(tracker):
    fight = tracker.play([*DUEL, *(do("effect", 2, name=name) for name in ("Bound", "Entangled", "Bound"))])
    assert tags(tracker, fight, "B") == "AP: 1 | Distracted (from Entangled) | Entangled"


def test_with_no_budget_points_are_only_counted(tracker):
    fight = tracker.play([join("A"), NEXT, do("act", 1, action="Item from backpack"), do("attack", 1)])
    assert tags(tracker, fight, "A") == "AP: 8 used"


def test_initiative_then_joining_order(tracker):
    assert order(tracker, tracker.play([join("A"), join("B", order=5), join("C")])) == "BAC"


def test_a_late_arrival_owes_a_borrowed_point_until_their_first_turn(tracker):
    fight = tracker.play([*DUEL, join("C", points=4, order=9), do("opportunity", 3), NEXT, NEXT])
    assert (fight.round, fight.now.fighter, tags(tracker, fight, "C")) == (2, 3, "AP: 3")


def test_a_swept_fighter_is_a_prone_target_until_they_stand(tracker):
    fight = example(tracker)
    fight = tracker.apply(fight, attack(tracker, fight, "Tarn", "Raider", special="Sweep", rolled=9, dealt=1).event)
    attacks = [attack(tracker, fight, who, "Raider", overruled=True) for who in ("Tarn", "Sela")]
    assert [made.report["values"]["needed"] for made in attacks] == [3, 9]
    fight = tracker.apply(tracker.apply(fight, NEXT), do("act", 2, action="Stand up or fall prone"))
    assert "Prone" not in tags(tracker, fight, "Raider")


def test_a_wounded_rider_owes_two_rolls_in_turn(tracker):
    fight = tracker.apply(example(tracker), do("mount", 2))
    made = attack(tracker, fight, "Tarn", "Raider", special="Stinking Blade", rolled=9, dealt=3)
    fight = tracker.apply(tracker.apply(fight, made.event), do("fail_test", 2))
    fight = tracker.apply(fight, do("fall_off", 2, damage=5))
    assert tags(tracker, fight, "Raider").endswith("Toughness 5 | Fleshrot | Damage 8")


def test_aiming_typed_into_an_attack_is_paid_for_once(tracker):
    fight = tracker.play([join("A", points=6, weapon="Ranged attack"), join("B", base=5), NEXT, do("aim", 1)])
    assert tags(tracker, attack(tracker, fight, "A", "B", aim=2, rolled=0).after, "A") == "AP: 3 | Shots ready: 0"


def test_an_execution_needs_no_roll_and_ends_the_victim_s_turns(tracker):
    fight = tracker.play([*DUEL, do("effect", 2, name="Incapacitated")])
    fight = tracker.apply(fight, attack(tracker, fight, "A", "B", special="Execution").event)
    assert "Dead" in tags(tracker, fight, "B")
    assert tracker.apply(fight, NEXT).round == 2


def test_an_attack_that_cannot_be_paid_for_is_refused_before_its_dice(tracker):
    fight = tracker.play([*DUEL, do("move", 1), do("move", 1), join("C", surprised=True)])
    assert "takes 2" in attack(tracker, fight, "A", "B").refusals[0].reason
    assert "Surprised" in attack(tracker, fight, "C", "B").refusals[0].reason
    assert attack(tracker, fight, "A", "B", attack="Unarmed", base=5, rolled=1).event
    assert attack(tracker, fight, "A", "B", base=5, rolled=1, overruled=True).event["overruled"]


@pytest.mark.parametrize(
    ("distracted", "inputs", "answer"),
    [
        (3, {"special": "Grapple", "rolled": 5, "opposing": 6}, "Hit: 5 against 4"),
        (3, {"special": "Push", "rolled": 9, "strength": 5, "opposing": 6}, "Pushed back 1 m"),
        (4, {"special": "Push", "rolled": 9, "strength": 6, "opposing": 5}, "The push fails"),
    ],
)
def test_distracted_takes_two_off_either_side_of_a_contest(tracker, distracted, inputs, answer):
    fight = example(tracker)
    for event in (NEXT, NEXT, NEXT, do("effect", distracted, name="Entangled")):
        fight = tracker.apply(fight, event)
    assert answer in attack(tracker, fight, "Brute", "Sela", attack="Unarmed", **inputs).report["answer"]


def test_spit_that_damages_a_rider_calls_for_a_riding_roll(tracker):
    fight = tracker.apply(example(tracker), do("mount", 2))
    made = attack(tracker, fight, "Sela", "Raider", special="Spitting", rolled=9, dealt=1)
    assert "Roll Agility + Riding" in tags(tracker, made.after, "Raider")


BOW, SWORD = {"weapon": "Ranged attack"}, {"weapon": "Light melee attack"}


@pytest.fixture
def armed(tracker):
    def start(weapons, *events, points=4, **sheet):
        return tracker.play([join("A", points=points, weapons=weapons, **sheet), join("B", base=5), NEXT, *events])

    return start


@pytest.mark.parametrize(
    ("weapons", "left"),
    [
        ({"Bow": BOW}, [3, 1]),
        ({"Heavy crossbow": BOW}, [3, 0]),
        ({"Arbalest": BOW | {"loads_as": "Crossbow"}}, [3, 0]),
        ({"Darts": BOW | {"loads_as": "No reload"}}, [3, 2, 1, 0]),
    ],
)
def test_four_points_buy_only_the_shots_that_can_be_reloaded(tracker, armed, weapons, left):
    fight = armed(weapons)
    for points in left:
        fight = attack(tracker, fight, "A", "B", rolled=1).after
        assert tags(tracker, fight, "A").startswith(f"AP: {points}")
    assert "Armed" not in actions(tracker, fight, "A")


def test_a_crossbow_s_reload_may_span_two_turns(tracker, armed):
    fight = attack(tracker, armed({"Crossbow": BOW}, points=2), "A", "B", rolled=1).after
    assert [title for title in actions(tracker, fight, "A") if "eload" in title] == ["Start reloading"]
    fight = tracker.apply(tracker.apply(fight, do("start_reloading", 1)), NEXT)
    assert "must reload" in attack(tracker, fight, "A", "B").refusals[0].reason
    offered = actions(tracker, tracker.apply(fight, NEXT), "A")
    assert (offered["Reload crossbow"], offered["Armed"]) == ("1 AP", "2 AP")


@pytest.mark.parametrize(("result", "can_shoot"), [(do("reloads", 1), True), (do("move", 1), False)])
def test_a_rider_must_roll_to_reload(tracker, armed, result, can_shoot):
    fight = attack(tracker, armed({"Bow": BOW}, do("add-condition", 1, text="Mounted")), "A", "B", rolled=1).after
    fight = tracker.apply(fight, do("take", 1, action="Reload bow or sling"))
    assert "Riding to reload" in tags(tracker, fight, "A")
    assert ("Armed" in actions(tracker, tracker.apply(fight, result), "A")) == can_shoot


def test_changing_weapon_costs_a_draw_and_ends_an_aim(tracker, armed):
    fight = armed({"Bow": BOW, "Sword": SWORD}, do("take", 1, action="Aim"))
    assert tags(tracker, attack(tracker, fight, "A", "B", weapon="Sword", rolled=1).after, "A") == "AP: 0"
    shaken = tracker.apply(fight, do("add-condition", 1, text="Shaken"))
    assert "Take up Sword" not in actions(tracker, shaken, "A")


def test_a_disarm_loses_one_weapon_and_leaves_the_other(tracker, armed):
    fight = armed({"Sword": SWORD, "Bow": BOW}, do("add-condition", 1, text="Disarmed"))
    offered = actions(tracker, fight, "A")
    assert ("Armed" in offered, offered["Draw a handy weapon"]) == (False, "1 AP")
    assert attack(tracker, fight, "A", "B", weapon="Bow", rolled=1).event


def test_two_weapons_and_a_difference_in_size_reach_the_difficulty(tracker, armed):
    fight = armed({"Sword": SWORD, "Axe": SWORD}, do("change-weapon", 1, weapon="Axe", off_hand=True), size="Large")
    values = attack(tracker, fight, "A", "B").report["values"]
    assert (values["difficulty"], values["damage"]) == (2 - 1, 2)


def test_cover_stays_until_the_target_travels_and_moving_until_their_turn(tracker, armed):
    picks = {"cover": "Heavy (3/4)", "situation": "Moving Target"}
    fight = attack(tracker, armed({"Bow": BOW}), "A", "B", rolled=1, **picks).after
    seen = []
    for event in (NEXT, do("take", 2, action="Sprint"), NEXT):
        seen.append(attack(tracker, fight, "A", "B").report["values"]["difficulty"])
        fight = tracker.apply(fight, event)
    assert seen == [3 + 2, 3, 0]


def test_a_shaken_fighter_may_only_move_or_recover(tracker, armed):
    fight = armed({"Sword": SWORD}, do("add-condition", 1, text="Shaken"))
    offered = actions(tracker, fight, "A")
    assert {"Move", "Recover"} <= offered.keys()
    assert not {"Armed", "Spit", "Item from pocket", "Talk or scream"} & offered.keys()
    fight = tracker.apply(tracker.apply(fight, do("take", 1, action="Recover")), do("recovers", 1))
    assert tags(tracker, fight, "A") == "AP: 3"


def test_plain_damage_to_a_rider_calls_for_the_roll_too(tracker, armed):
    fight = armed(None, do("add-condition", 1, text="Mounted"), do("take-damage", 1, amount=2))
    assert "Roll Agility + Riding, or fall" in tags(tracker, fight, "A")
