from typing import Annotated

import pytest

from tableside.kit import Forbidden, Other, Range, Rules, Status, Tag, Turn, event
from tableside.kit.fight.html.roster import fight_html
from tableside.kit.fight.replay import Replay
from tableside.kit.fight.tracker import Tracker

NEXT = {"do": "next"}


class BySpeed(Rules):
    """A fighter's state is (speed, actions left)."""

    def join(self, speed: Annotated[int, Range(0, 9)] = 1):
        return speed, 0

    def turns(self, fight, me):
        return [Turn((me.state[0],))]

    def status(self, fight, me):
        return Status([Tag(f"{me.state[1]} left")])

    def start_turn(self, fight, me):
        return me.state[0], 1

    @event
    def strike(self, fight, me, target: Annotated[int, Other()]):
        if not me.state[1]:
            raise Forbidden("No action is left.")
        return me.state[0], 0


TRACKER = Tracker(BySpeed())


def join(name, speed):
    return {"do": "join", "name": name, "inputs": {"speed": str(speed)}}


def turns(events, count):
    """Who acts on each of the next `count` turns, as `name` and round."""
    fight, seen = TRACKER.play(events), []
    for _ in range(count):
        fight = TRACKER.apply(fight, NEXT)
        seen.append(f"{fight.fighter(fight.now.fighter).name}{fight.round}")
    return seen


def test_the_fastest_goes_first_and_ties_go_by_joining():
    assert turns([join("A", 1), join("B", 5), join("C", 5)], 4) == ["B1", "C1", "A1", "B2"]


def test_a_late_arrival_acts_this_round_only_if_their_place_is_still_to_come():
    start = [join("A", 5), join("B", 1), NEXT]
    assert turns([*start, join("Fast", 9), join("Slow", 3)], 3) == ["Slow1", "B1", "Fast2"]


def test_when_the_acting_fighter_leaves_the_next_one_acts():
    fight = TRACKER.play([join("A", 5), join("B", 1), NEXT, {"do": "leave", "who": 1}])
    assert (fight.round, fight.fighter(fight.now.fighter).name) == (1, "B")


def test_unnamed_and_like_named_fighters_are_told_apart():
    fight = TRACKER.play([join("", 1), join("", 1), join("Orc", 1), join("orc", 1)])
    assert [me.name for me in fight.fighters] == ["Foe 1", "Foe 2", "Orc", "orc 2"]


def test_a_refused_event_changes_nothing():
    strike = {"do": "strike", "who": 1, "inputs": {"target": "B"}}
    fight = TRACKER.play([join("A", 5), join("B", 1), NEXT, strike])
    with pytest.raises(Forbidden, match="No action is left"):
        TRACKER.apply(fight, strike)
    assert fight.fighter(1).state == (5, 0)


def test_a_fighter_stays_when_one_of_their_values_no_longer_fits():
    events = [join("Too fast", 10), join("A", 5), join("B", 1), {"do": "leave", "who": 2}]
    fight, skipped = Replay(TRACKER).play(events)
    assert [me.name for me in fight.fighters] == ["Too fast", "B"]
    assert skipped == ('Too fast\'s Speed was "10", which no longer fits. It is now 1.',)


def test_replaying_after_an_undo_equals_playing_afresh():
    replay, start = Replay(TRACKER), [join("A", 5), join("B", 1), NEXT]
    for events in ([*start, NEXT, NEXT], start, [*start, join("C", 3)], []):
        assert replay.play(events).fight == TRACKER.play(events)


def test_names_stay_text():
    html = "".join(fight_html(TRACKER, TRACKER.play([join('<i>"A"', 2), join("B", 1), NEXT])).values())
    assert "&lt;i&gt;&quot;A&quot;" in html
    assert "<i>" not in html
