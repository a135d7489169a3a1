from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tableside.testing import NEXT, attack, do, example, join, named, tags
from tests.fights import check_attacks, check_script, order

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
        ([do("attack", 1)], do("attack", 1), "costs 2 AP, and A has 1"),
        ([do("opportunity", 2)], do("opportunity", 2), "B has 0"),
        ([do("effect", 1, name="Shaken")], do("attack", 1), "Shaken"),
        ([do("effect", 1, name="Entangled")], do("move", 1), "Entangled"),
        ([do("effect", 1, name="Bound")], do("act", 1, action="Reload crossbow"), "Bound"),
        ([do("move", 1)], do("act", 1, action="Aim"), "only for ranged"),
        ([do("effect", 1, name="Knockout")], do("spend", 1), "Knockout"),
        ([do("effect", 2, name="Stunned")], do("opportunity", 2), "Stunned"),
        ([join("C", surprised=True)], do("opportunity", 3), "surprised"),
    ],
)
def test_refusals(tracker, before, event, why):
    fight = tracker.play(DUEL + before)
    with pytest.raises(Forbidden, match=why):
        tracker.apply(fight, event)


def test_a_point_borrowed_after_your_turn_comes_out_of_the_next_round(tracker):
    fight = tracker.play([*DUEL, do("attack", 1), NEXT, do("opportunity", 1), NEXT])
    assert (fight.round, tags(tracker, fight, "A")) == (2, "2 of 3 AP")


def test_an_implied_effect_lasts_while_any_cause_does(tracker):
    fight = tracker.play([*DUEL, *(do("effect", 2, name=name) for name in ("Bound", "Entangled", "Bound"))])
    assert tags(tracker, fight, "B") == "1 of 1 AP | Entangled | Distracted (from Entangled)"


def test_with_no_budget_points_are_only_counted(tracker):
    fight = tracker.play([join("A"), NEXT, do("act", 1, action="Item from backpack"), do("attack", 1)])
    assert tags(tracker, fight, "A") == "8 AP spent"


def test_initiative_then_joining_order(tracker):
    assert order(tracker, tracker.play([join("A"), join("B", order=5), join("C")])) == "BAC"


def test_a_late_arrival_owes_a_borrowed_point_until_their_first_turn(tracker):
    fight = tracker.play([*DUEL, join("C", points=4, order=9), do("opportunity", 3), NEXT, NEXT])
    assert (fight.round, fight.now.fighter, tags(tracker, fight, "C")) == (2, 3, "3 of 4 AP")


def test_two_rounds_of_the_example_fight(tracker):
    check_attacks(tracker, Path(__file__).with_name("attacks.json"))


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
    raider = named(fight, "Raider")
    assert (raider.damage, raider.state.fleshrot, raider.state.mounted, raider.state.tests) == (8, True, False, ())


def test_aiming_typed_into_an_attack_is_paid_for_once(tracker):
    fight = tracker.play([join("A", points=6, weapon="Ranged attack"), join("B", base=5), NEXT, do("aim", 1)])
    assert tags(tracker, attack(tracker, fight, "A", "B", aim=2, rolled=0).after, "A") == "3 of 6 AP"


def test_an_execution_needs_no_roll_and_ends_the_victim_s_turns(tracker):
    fight = tracker.play([*DUEL, do("effect", 2, name="Incapacitated")])
    fight = tracker.apply(fight, attack(tracker, fight, "A", "B", special="Execution").event)
    assert "Dead" in tags(tracker, fight, "B")
    assert tracker.apply(fight, NEXT).round == 2


def test_an_attack_that_cannot_be_paid_for_is_refused_before_its_dice(tracker):
    fight = tracker.play([*DUEL, do("move", 1), do("move", 1), join("C", surprised=True)])
    assert "Too few AP" in attack(tracker, fight, "A", "B").refusals[0].reason
    assert "surprised" in attack(tracker, fight, "C", "B").refusals[0].reason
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
