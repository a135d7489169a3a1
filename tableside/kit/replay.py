"""A stored fight is its list of events. Playing them again gives its state, under today's rules and tables."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from tableside.kit.errors import TablesideError
from tableside.kit.fight import Fight, Rules
from tableside.kit.html.fight import fight_html
from tableside.kit.tracker import Event, Tracker


class Played(NamedTuple):
    fight: Fight[Any]
    skipped: tuple[str, ...] = ()
    """Why each event that the rules now refuse was passed over. The rest of the fight still opens."""


class Replay:
    """Remembers the last list it played, so that one more event or an undo costs one step, however long the fight."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self._events: list[Event] = []
        self._states = [Played(Fight())]

    def play(self, events: Sequence[Event]) -> Played:
        shorter = min(len(events), len(self._events))
        same = next((at for at in range(shorter) if events[at] != self._events[at]), shorter)
        del self._events[same:], self._states[same + 1 :]
        for event in events[same:]:
            self._states.append(self._after(self._states[-1], event))
            self._events.append(event)
        return self._states[-1]

    def _after(self, before: Played, event: Event) -> Played:
        try:
            return Played(self.tracker.apply(before.fight, event), before.skipped)
        except TablesideError as error:
            # Later events name fighters by id, so one who cannot join still uses theirs up.
            fight = replace(before.fight, joined=before.fight.joined + (event["do"] == "join"))
            why = f'Step {len(self._states)}, "{event["do"]}", no longer fits the rules and was passed over. {error}'
            return Played(fight, (*before.skipped, why))


def answer(rules: type[Rules[Any]], events: Sequence[Event], event: Event | None) -> dict[str, Any]:
    """What a tracker's page draws for a stored fight, and perhaps one new event, which may be refused."""
    replay = _replay(rules)
    fight, skipped = replay.play(events)
    if event:
        fight = replay.tracker.apply(fight, event)
    html = fight_html(replay.tracker, fight)
    return {"html": html, "round": fight.round, "fighters": [me.name for me in fight.fighters], "skipped": skipped}


@cache
def _replay(rules: type[Rules[Any]]) -> Replay:
    return Replay(Tracker(rules()))
