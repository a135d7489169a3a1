from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tableside.testing import NEXT, do, join, tags
from tests.fights import check_script, order


def test_the_scripted_fight(tracker):
    check_script(tracker, Path(__file__).with_name("fight.json"))


def test_ties_go_by_joining_and_dirty_tricks_come_last(tracker):
    street = {"talents": "Street Fighting"}
    fight = tracker.play([join("A", **street), join("B", agility=40, mail=True), join("C", agility=31, **street)])
    assert order(tracker, fight) == "CABCA"


def test_an_unaware_fighter_loses_two_rounds(tracker):
    start = [join("A", agility=50), join("B", caught="Unaware"), NEXT]
    assert "Helpless" in tags(tracker, tracker.play(start), "B")
    second = tracker.play([*start, NEXT, NEXT])
    assert (second.round, second.now.fighter) == (2, 2)
    assert "Dodges: 0 | Half actions: 2 | Parries: 0 | Surprised" in tags(tracker, second, "B")
    with pytest.raises(Forbidden, match="cannot attack: Surprised"):
        tracker.apply(second, do("act", 2, action="Feint"))
    assert tags(tracker, tracker.apply(second, NEXT), "B") == "Dodges: 1 | Parries: 0 | Wounds 10 of 10"


def test_surprise_in_mid_fight_ends_with_the_round(tracker):
    events = [join("A"), NEXT, do("surprise", 1, caught="Surprised")]
    assert "Surprised" in tags(tracker, tracker.play(events), "A")
    assert "Surprised" not in tags(tracker, tracker.play([*events, NEXT]), "A")


def test_the_second_dodge_is_lost_in_mail(tracker):
    fight = tracker.play([join("A", talents="Dodge Mastery"), join("B", talents="Dodge Mastery", mail=True)])
    assert "Dodges: 2" in tags(tracker, fight, "A")
    assert "Dodges: 1" in tags(tracker, fight, "B")


def test_a_fumble_stays_until_cleared_and_can_change_the_order(tracker):
    events = [join("A", agility=35), join("B"), do("fumble", 1, table="Parry", roll=77), do("reorder", 1, by=-10)]
    fight = tracker.play(events)
    assert order(tracker, fight) == "BA"
    assert "Fumble: twisted ankle" in tags(tracker, fight, "A")
    assert "Fumble" not in tags(tracker, tracker.apply(fight, do("clear", 1)), "A")


def test_healing_counts_from_zero_up_to_full(tracker):
    hurt = [join("A", wounds=10), do("wound", 1, wounds=12)]
    assert tags(tracker, tracker.play([*hurt, do("heal", 1, wounds=3)]), "A").endswith("Wounds 3 of 10")
    assert tags(tracker, tracker.play([*hurt, do("heal", 1, wounds=30)]), "A").endswith("Wounds 10 of 10")
