from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tests.fights import NEXT, check_script, do, join, order, tags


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
        with pytest.raises(Forbidden, match="only 2 reloads"):
            tracker.play([*spent, do(third, 1)])


def test_a_quick_reload_leaves_a_longer_one_under_way(tracker):
    events = [join("A", roll=9), NEXT, do("longer_reload", 1, actions="3"), do("reload", 1), NEXT]
    assert tags(tracker, tracker.play(events), "A") == "Reloads left: 1 | Reloading: 2 more actions"
    assert tags(tracker, tracker.play([*events, do("reload", 1), NEXT]), "A") == "Reloads left: 0"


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


def test_streak_buttons_appear_only_in_the_arena(tracker):
    fight = tracker.play([join("A", roll=9), join("B", roll=5), join("C", roll=4), NEXT])
    assert list(tracker.offered(fight, fight.fighter(1))) == ["attack", "reload", "longer_reload"]


def test_no_critical_is_offered_at_the_streak_limit(tracker):
    fight = tracker.play(
        [join("A", roll=9, arena="true"), join("B", roll=5), NEXT, do("critical", 1), do("critical", 1)]
    )
    assert ["critical" in tracker.offered(fight, pilot) for pilot in fight.fighters] == [False, True]
