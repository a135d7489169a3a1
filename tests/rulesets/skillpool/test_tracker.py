from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tableside.testing import NEXT, actions, attack, do, example, join, tags
from tests.fights import check_script, order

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
        ([do("move", 1), do("act", 1, action="Take a step")], "both move"),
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
    for ending in (do("take_upper_hand", 2), do("end_wrestle", 2), do("end_wrestle", 3)):
        assert order(tracker, tracker.play([*held, ending])) == "ABC"


def test_countering_a_wrestling_move_takes_the_round(tracker):
    fight = tracker.play([*START, do("upper_hand", 1, over="B"), do("counter_move", 2)])
    assert tags(tracker, fight, "B") == "Actions: 0 | Wrestling"


def test_each_major_action_once(with_choice):
    project = with_choice("skillpool/major", "each once")
    with project.active():
        tracker = project.code.trackers["skillpool"]
        strike, trip = (do("named_major", 1, action=name) for name in ("Strike", "Trip"))
        assert tags(tracker, tracker.play([*START, strike]), "A") == "Actions: 1 | Strike used"
        assert tags(tracker, tracker.play([*START, strike, trip]), "A") == "Actions: 0"
        assert (
            tags(tracker, tracker.play([*START, strike, NEXT, NEXT, NEXT, strike]), "A") == "Actions: 1 | Strike used"
        )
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
    assert (fight.now.fighter, tags(tracker, fight, "B")) == (2, "Actions: 1 | Surprised")


def test_a_late_arrival_is_surprised_for_one_round_only(tracker):
    fight = tracker.play([*START, join("D", result=7, surprised=True), NEXT, NEXT])
    assert fight.now.fighter == 3
    for _ in range(3):
        fight = tracker.apply(fight, NEXT)
    assert (fight.round, fight.now.fighter, tags(tracker, fight, "D")) == (2, 4, "Actions: 2")


def test_a_wrestle_ends_when_either_wrestler_leaves(tracker):
    held = [*START, do("upper_hand", 3, over="B")]
    assert tags(tracker, tracker.play([*held, do("leave", 2)]), "C") == "Actions: 2"
    assert tags(tracker, tracker.play([*held, do("leave", 3)]), "B") == "Actions: 2"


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
    assert attack(tracker, fight, "Ines", "Weasel", rolled=8, metres=0, **inputs).report["values"]["needed"] == needed


def test_a_won_parry_allows_an_attack_out_of_turn_that_is_no_major_action(tracker):
    fight = example(tracker)
    parried = attack(tracker, fight, "Mara", "Brick", rolled=8, counter_roll=9)
    assert "may attack back" in parried.report["answer"]
    fight = tracker.apply(fight, parried.event)
    assert "Major Action" in attack(tracker, fight, "Mara", "Brick").refusals[0].reason
    fight = tracker.apply(fight, attack(tracker, fight, "Brick", "Mara", rolled=1).event)
    assert tags(tracker, fight, "Brick") == "Actions: 0 | 16 of 16"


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
    assert tags(tracker, fight, "A").endswith("Pin | Upper Hand over B")


def test_a_winded_fighter_may_reroll_later(tracker):
    winded = [*START, do("winded", 1)]
    assert "reroll due" in tags(tracker, tracker.play(winded), "A")
    assert order(tracker, tracker.play([*winded, do("reroll", 1, result=8), NEXT, NEXT, NEXT])) == "BAC"


def test_a_shot_s_distance_serves_both_fighters_until_one_moves(tracker):
    fight = example(tracker)
    fight = tracker.apply(fight, attack(tracker, fight, "Ines", "Weasel", rolled=1, metres=20).event)
    assert attack(tracker, fight, "Weasel", "Ines").report["values"]["difficulty"] == 4
    assert attack(tracker, fight, "Weasel", "Mara").inputs["metres"] == ""
    for event in (NEXT, NEXT, NEXT, do("move", 4)):
        fight = tracker.apply(fight, event)
    unmeasured = attack(tracker, fight, "Ines", "Weasel", rolled=1)
    assert (unmeasured.report["answer"], unmeasured.event) == ("Enter the distance in metres", None)


@pytest.mark.parametrize(
    ("events", "label", "why"),
    [
        ([do("move", 1), do("move", 1)], "Melee", "has 0 left"),
        ([do("winded", 1)], "Shoot", "has 0 left"),
        ([do("act", 1, action="Drink a potion")], "Shoot", "Major Action"),
        ([do("move", 1), do("upper_hand", 1, over="B")], "Wrestle", "takes 2"),
    ],
)
def test_an_attack_that_the_round_has_no_room_for_is_refused_before_its_dice(tracker, events, label, why):
    fight = tracker.play([*START, *events])
    assert why in attack(tracker, fight, "A", "B", attack=label).refusals[0].reason


def test_a_refusal_for_lack_of_actions_can_be_overruled(tracker):
    fight = tracker.play([*START, do("move", 1), do("move", 1)])
    assert attack(tracker, fight, "A", "B", overruled=True, base=5, target_agility=2, rolled=1).event["overruled"]


def test_any_damage_calls_for_a_save_to_keep_aim(tracker):
    hurt = [*START, do("take", 1, action="Aim"), do("take-damage", 1, amount=1)]
    assert "Fortitude save due" in tags(tracker, tracker.play(hurt), "A")
    assert tags(tracker, tracker.play([*hurt, do("fail_save", 1)]), "A") == "Actions: 1 | Damage 1"


@pytest.mark.parametrize("event", [do("take", 1, action="Bullrush"), do("upper_hand", 2, over="A")])
def test_a_bullrush_or_a_wrestle_ends_aim_and_cover(tracker, event):
    ready = [*START, do("take", 1, action="Aim"), do("take_cover", 1, cover=30), NEXT, NEXT, NEXT]
    assert "Aiming | Cover % 30" in tags(tracker, tracker.play(ready), "A")
    assert not {"Aiming", "Cover"} & set(tags(tracker, tracker.play([*ready, event]), "A").split())


@pytest.mark.parametrize(("falls", "stands"), [(2, "C"), (3, "B")])
def test_a_wrestle_ends_when_either_wrestler_falls(tracker, falls, stands):
    fight = tracker.play([*START, do("upper_hand", 3, over="B"), do("mark-fallen", falls)])
    assert tags(tracker, fight, stands) == "Actions: 2"


def test_a_wrestler_cannot_move_or_turn_on_another(tracker):
    fight = tracker.play([*START, do("upper_hand", 2, over="A"), do("shift", 2, opponent="A", position="Pin")])
    paid = {title: price for title, price in actions(tracker, fight, "A").items() if price}
    assert paid == {"Wrestle": "2 actions"}
    assert "Take a step" not in actions(tracker, fight, "A")
    assert "not in one" in attack(tracker, fight, "A", "C").refusals[0].reason


def test_a_dual_wield_attack_pays_for_one_attack_with_each_weapon(tracker):
    weapons = {"Sword": {"weapon_kind": "Melee"}, "Pistol": {"weapon_kind": "Ranged"}}
    events = [join("A", result=9, weapons=weapons), join("B", base=5, agility=2), NEXT]
    fight = tracker.play([*events, do("take", 1, action="Dual-wield attack")])
    fight = tracker.apply(fight, attack(tracker, fight, "A", "B", rolled=1).event)
    assert [title for title in actions(tracker, fight, "A") if title in ("Melee", "Off-hand shot")] == ["Off-hand shot"]
    second = attack(tracker, fight, "A", "B", rolled=7, metres=2, damage=3).event
    assert (second["weapon"], second["ends_turn"]) == ("Pistol", True)


def test_a_burst_pays_for_its_shots(tracker):
    fight = tracker.play([*START, do("take", 1, action="Burst attack")])
    assert attack(tracker, fight, "A", "B", attack="Shoot", metres=0, base=5, target_agility=2, rolled=1).event
    assert attack(tracker, fight, "A", "B", attack="Melee").refusals


def test_deflecting_a_grapple_takes_the_round_s_step(tracker):
    grapple = {"attack": "Grapple", "base": 5, "target_agility": 2, "rolled": 9, "counter_roll": 10}
    deflected = attack(tracker, tracker.play(START), "A", "B", **grapple).after
    assert "Move" not in actions(tracker, tracker.apply(deflected, NEXT), "B")
    moved = tracker.play([*START, do("take", 1, action="Move"), NEXT])
    assert "Upper Hand over A" in tags(tracker, attack(tracker, moved, "B", "A", **grapple).after, "B")


def test_the_better_parrying_weapon_in_hand_defends(tracker):
    weapons = {"Pistol": {"weapon_kind": "Ranged"}, "Dagger": {"weapon_kind": "Melee", "parry": 2}}
    events = [join("A", result=9), join("B", base=5, agility=2, weapons=weapons)]
    fight = tracker.play([*events, do("change-weapon", 2, weapon="Dagger", off_hand=True), NEXT])
    assert attack(tracker, fight, "A", "B", rolled=9, counter_roll=8).report["answer"].startswith("Parried: 10")


def test_cover_typed_for_one_shot_stays_on_the_target(tracker):
    fight = attack(tracker, example(tracker), "Ines", "Weasel", metres=0, cover=40, rolled=1).after
    assert attack(tracker, fight, "Ines", "Weasel").report["values"]["difficulty"] == 4


def test_a_swordswoman_is_offered_nothing_that_needs_a_gun(tracker):
    offered = actions(tracker, example(tracker), "Mara")
    assert (offered["Melee"], offered["Move"], offered["Bullrush"]) == ("1 action", "1 action", "2 actions")
    assert not {"Shoot", "Aim", "Burst attack", "Dual-wield attack", "Stand up from prone"} & offered.keys()


@pytest.mark.parametrize(("choice", "rounds"), [("used", [4]), ("not used", [])])
def test_endurance_3_tires_in_the_fourth_round_of_a_wrestle(with_choice, choice, rounds):
    project = with_choice("skillpool/tiring-used", choice)
    with project.active():
        tracker = project.code.trackers["skillpool"]
        start = [join("A", result=9, endurance=3), join("B", result=5), NEXT, do("upper_hand", 1, over="B")]
        fights = [tracker.play([*start, *[NEXT] * turns]) for turns in (0, 2, 4, 6)]
        assert [fight.round for fight in fights if "Winded" in tags(tracker, fight, "A")] == rounds


@pytest.mark.parametrize(("choice", "price"), [("free", ""), ("minor", "1 action")])
def test_what_changing_weapon_costs(with_choice, choice, price):
    project = with_choice("skillpool/changing-weapon", choice)
    with project.active():
        tracker = project.code.trackers["skillpool"]
        fight = tracker.play([join("A", weapons={"Sword": {}, "Pistol": {}}), NEXT])
        assert actions(tracker, fight, "A")["Take up Pistol"] == price
