from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tableside.testing import NEXT, attack, do, example, join, tags
from tests.fights import check_attacks, check_script, order

START = [join("A", result=12), join("B", result=9), join("C", result=5), NEXT]


@pytest.fixture
def tracker(project):
    with project.active():
        yield project.code.trackers["skillpool"]


def test_scripted_fight(tracker):
    check_script(tracker, Path(__file__).with_name("fight.json"))


@pytest.mark.parametrize(
    ("events", "why"),
    [
        ([do("major", 1), do("major", 1)], "one Major"),
        ([do("move", 1), do("act", 1, action="Take a step")], "both Move"),
        ([do("act", 2, action="Strike")], "not B's turn"),
        ([do("minor", 1), do("full_round", 1)], "A has 1"),
        ([do("counter", 2), do("counter", 2), do("opportunity", 2)], "B has 0"),
        ([do("major", 1), do("recheck", 1, result=20)], "cannot do that"),
        ([do("recheck", 1, result=20), do("major", 1)], "recheck"),
        ([join("D", result=1, surprised=True), do("counter", 4)], "Surprised"),
    ],
)
def test_what_is_refused(tracker, events, why):
    fight = tracker.play([*START, *events[:-1]])
    with pytest.raises(Forbidden, match=why):
        tracker.apply(fight, events[-1])


@pytest.mark.parametrize(("choice", "expected"), [("new", "BCA"), ("better", "ABC")])
def test_a_worse_recheck(with_choice, choice, expected):
    project = with_choice("skillpool/recheck", choice)
    with project.active():
        tracker = project.code.trackers["skillpool"]
        assert order(tracker, tracker.play([*START, do("recheck", 1, result=2), NEXT, NEXT, NEXT])) == expected


def test_a_fighter_winded_before_their_turn_loses_it(tracker):
    assert tracker.play([*START, do("winded", 2, result=9), NEXT]).now.fighter == 3


def test_a_parry_ends_aim(tracker):
    aiming = [*START, do("condition", 1, name="Aiming"), NEXT]
    assert "Aiming" in tags(tracker, tracker.play(aiming), "A")
    assert "Aiming" not in tags(tracker, tracker.play([*aiming, do("counter", 1)]), "A")


def test_the_upper_hand_goes_first_until_it_is_lost(tracker):
    held = [*START, do("upper_hand", 3, over="B")]
    assert order(tracker, tracker.play(held)) == "ACB"
    for ending in (do("upper_hand", 2, over="C"), do("end_wrestle", 2), do("end_wrestle", 3)):
        assert order(tracker, tracker.play([*held, ending])) == "ABC"


def test_countering_a_wrestling_move_takes_the_round(tracker):
    fight = tracker.play([*START, do("upper_hand", 1, over="B"), do("counter_move", 2)])
    assert tags(tracker, fight, "B") == "0 actions | Wrestling"


def test_each_major_action_once(with_choice):
    project = with_choice("skillpool/major", "each once")
    with project.active():
        tracker = project.code.trackers["skillpool"]
        strike, trip = (do("named_major", 1, action=name) for name in ("Strike", "Trip"))
        assert tags(tracker, tracker.play([*START, strike]), "A") == "1 action | Strike used"
        assert tags(tracker, tracker.play([*START, strike, trip]), "A") == "0 actions"
        assert tags(tracker, tracker.play([*START, strike, NEXT, NEXT, NEXT, strike]), "A") == "1 action | Strike used"
        with pytest.raises(Forbidden, match="repeated"):
            tracker.play([*START, strike, strike])


def test_a_tied_reroll_is_rolled_again_by_both_and_keeps_its_place(tracker):
    events = [join(name, result=9) for name in "ABC"]
    events += [do("break_tie", who, result=result) for who, result in ((1, 6), (2, 6), (3, 4), (1, 1))]
    assert "Tied with A" in tags(tracker, tracker.play(events), "B")
    fight = tracker.play([*events, do("break_tie", 2, result=2)])
    assert order(tracker, fight) == "BAC"
    assert not any("Tied" in tags(tracker, fight, name) for name in "ABC")


def test_a_fighter_surprised_in_mid_fight_keeps_their_actions(tracker):
    fight = tracker.play([*START, do("condition", 2, name="Surprised"), do("counter", 2), NEXT])
    assert (fight.now.fighter, tags(tracker, fight, "B")) == (2, "1 action | Surprised")


def test_a_late_arrival_is_surprised_for_one_round_only(tracker):
    fight = tracker.play([*START, join("D", result=7, surprised=True), NEXT, NEXT])
    assert fight.now.fighter == 3
    for _ in range(3):
        fight = tracker.apply(fight, NEXT)
    assert (fight.round, fight.now.fighter, tags(tracker, fight, "D")) == (2, 4, "2 actions")


def test_a_wrestle_ends_when_either_wrestler_leaves(tracker):
    held = [*START, do("upper_hand", 3, over="B")]
    assert tags(tracker, tracker.play([*held, do("leave", 2)]), "C") == "2 actions"
    assert tags(tracker, tracker.play([*held, do("leave", 3)]), "B") == "2 actions"


def test_two_rounds_of_the_example_fight(tracker):
    check_attacks(tracker, Path(__file__).with_name("attacks.json"))


@pytest.mark.parametrize(
    ("events", "inputs", "needed"),
    [
        ([], {}, 9),
        ([do("act", 4, action="Drop to the floor")], {}, 5),
        ([do("take_cover", 4, cover=30)], {}, 8),
        ([do("take_cover", 4, cover=30)], {"alert_in_cover": True}, 12),
        ([do("upper_hand", 1, over="Weasel")], {}, 5),
        ([do("condition", 4, name="Surprised")], {"reaction": 8}, 5),
        ([do("condition", 4, name="Surprised")], {"reaction": 9}, 9),
    ],
)
def test_a_shot_takes_the_target_as_the_fight_has_them(tracker, events, inputs, needed):
    fight = example(tracker)
    for event in events:
        fight = tracker.apply(fight, event)
    assert attack(tracker, fight, "Ines", "Weasel", rolled=8, **inputs).report["values"]["needed"] == needed


def test_a_won_parry_allows_an_attack_out_of_turn_that_is_no_major_action(tracker):
    fight = example(tracker)
    parried = attack(tracker, fight, "Mara", "Brick", rolled=8, counter_roll=9)
    assert "may attack back" in parried.report["answer"]
    fight = tracker.apply(fight, parried.event)
    assert "Major Action" in attack(tracker, fight, "Mara", "Brick").refusals[0].reason
    fight = tracker.apply(fight, attack(tracker, fight, "Brick", "Mara", rolled=1).event)
    assert tags(tracker, fight, "Brick") == "0 actions | 16 of 16 HP"


def test_a_pin_needs_a_full_round_on_the_ground_and_a_counter_restarts_it(tracker):
    fight = tracker.play([join("A", result=9), join("B", result=5), NEXT, do("upper_hand", 1, over="B")])

    def press(move, counter_roll):
        return attack(tracker, fight, "A", "B", move=move, rolled=5, counter_roll=counter_roll)

    def after(*events):
        changed = fight
        for event in events:
            changed = tracker.apply(changed, event)
        return changed

    for move, counter_roll in (("Wrestle", 6), ("Pin", 7)):
        fight = after(press(move, counter_roll).event, NEXT)
        assert "Ground" in tags(tracker, fight, "A")
        assert "full round" in press("Pin", 6).refusals[0].reason
        fight = after(NEXT, NEXT)
    fight = after(press("Pin", 6).event)
    assert tags(tracker, fight, "A").endswith("Upper Hand over B | Pin")


def test_a_winded_fighter_may_reroll_later(tracker):
    winded = [*START, do("winded", 1)]
    assert "reroll due" in tags(tracker, tracker.play(winded), "A")
    assert order(tracker, tracker.play([*winded, do("reroll", 1, result=8), NEXT, NEXT, NEXT])) == "BAC"


def test_a_shot_s_distance_serves_both_fighters_until_one_moves(tracker):
    fight = example(tracker)
    fight = tracker.apply(fight, attack(tracker, fight, "Ines", "Weasel", rolled=1, metres=20).event)
    assert attack(tracker, fight, "Weasel", "Ines").report["values"]["difficulty"] == 4
    assert attack(tracker, fight, "Weasel", "Mara").report["values"]["difficulty"] == 0
    for event in (NEXT, NEXT, NEXT, do("move", 4)):
        fight = tracker.apply(fight, event)
    assert attack(tracker, fight, "Ines", "Weasel").report["values"]["difficulty"] == 0


@pytest.mark.parametrize(
    ("events", "label", "why"),
    [
        ([do("move", 1), do("move", 1)], "Melee", "no action left"),
        ([do("winded", 1)], "Shoot", "no action left"),
        ([do("act", 1, action="Drink a potion")], "Shoot", "Major Action"),
        ([do("move", 1), do("upper_hand", 1, over="B")], "Wrestle", "Full Round Action"),
    ],
)
def test_an_attack_that_the_round_has_no_room_for_is_refused_before_its_dice(tracker, events, label, why):
    fight = tracker.play([*START, *events])
    assert why in attack(tracker, fight, "A", "B", attack=label).refusals[0].reason


def test_a_refusal_for_lack_of_actions_can_be_overruled(tracker):
    fight = tracker.play([*START, do("move", 1), do("move", 1)])
    assert attack(tracker, fight, "A", "B", overruled=True, base=5, target_agility=2, rolled=1).event["overruled"]


def test_damage_in_a_wrestle_calls_for_a_save_to_keep_aim(tracker):
    fight = tracker.play([*START, do("condition", 2, name="Aiming"), do("upper_hand", 1, over="B")])
    made = attack(tracker, fight, "A", "B", move="Strike", rolled=9, counter_roll=2, damage=1)
    assert "Fortitude save due" in tags(tracker, made.after, "B")
