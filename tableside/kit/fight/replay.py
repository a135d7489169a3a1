"""A stored fight is its list of events. Playing them again gives its state, under today's rules and tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tableside.kit.errors import BadInputs, TablesideError
from tableside.kit.fight import turns
from tableside.kit.fight.events import AMEND, ATTACK, CORRECT, JOIN, LEAVE, NEXT, TOGETHER, Event
from tableside.kit.fight.model import Fight
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import call_text, log_entry
from tableside.kit.refusals import overruling


class Played(NamedTuple):
    fight: Fight[Any]
    skipped: tuple[str, ...] = ()
    """A sentence for each stored value or event that no longer fits. The rest of the fight still opens."""


class Replay:
    """Remembers the last list it played, so that one more event or an undo costs one step, however long the fight."""

    def __init__(self, tracker: Tracker, start: Played | None = None) -> None:
        self.tracker = tracker
        self.events: list[Event] = []
        """The list last played, each event with its line for the log and the turn that it led to."""
        self.states = [start or Played(Fight())]
        """The state before each event, and after the last."""

    def play(self, events: Sequence[Event]) -> Played:
        shorter = min(len(events), len(self.events))
        same = next((at for at in range(shorter) if events[at] != self.events[at]), shorter)
        del self.events[same:], self.states[same + 1 :]
        for event in events[same:]:
            before = self.states[-1]
            # A stored event happened, whatever today's rules would say to it.
            with overruling():
                fight, skipped = self._after(before.fight, event)
            self.states.append(Played(fight, (*before.skipped, *skipped)))
            self.events.append(recorded(self.tracker, before.fight, event, fight))
        return self.states[-1]

    def _after(self, fight: Fight[Any], event: Event) -> tuple[Fight[Any], list[str]]:
        try:
            return self.tracker.apply(fight, event), []
        except Exception as error:  # The ruleset's code may have changed too, and fail on an old event.
            if event["do"] in (JOIN, CORRECT) and isinstance(error, BadInputs):
                return self._with_usable_sheet(fight, event)
            if event["do"] in (ATTACK, TOGETHER) and event.get("effects"):
                return self._with_usable_effects(fight, event)
            return self._passed_over(fight, event, error)

    def _with_usable_sheet(self, fight: Fight[Any], event: Event) -> tuple[Fight[Any], list[str]]:
        try:
            usable, unused = self.tracker.without_unusable_inputs(event)
            after = self.tracker.apply(fight, usable)
        except TablesideError as error:
            return self._passed_over(fight, event, error)
        fields = {field.name: field for field in self.tracker.sheet_fields}
        name = (after.fighter(event.get("who")) or after.fighters[-1]).name
        notes = []
        for key, text in unused.items():
            if key in fields:
                now = usable["inputs"][key] or "none"
                notes.append(f'{name}\'s {fields[key].label} was "{text}", which no longer fits. It is now {now}.')
            else:
                notes.append(f'{name}\'s "{key}" was "{text}", but these rules have no such field.')
        return after, notes

    def _with_usable_effects(self, fight: Fight[Any], event: Event) -> tuple[Fight[Any], list[str]]:
        steps: list[Event] = [{**event, "effects": [], "ends_turn": False}]
        steps += [effect for effect in event["effects"] if effect["do"] not in (JOIN, NEXT, LEAVE, ATTACK, CORRECT)]
        if event.get("ends_turn"):
            steps.append({"do": NEXT, "led_to": event.get("led_to", ())})
        notes = []
        for step in steps:
            fight, skipped = self._after(fight, step)
            notes += skipped
        return fight, notes

    def _passed_over(self, fight: Fight[Any], event: Event, error: Exception) -> tuple[Fight[Any], list[str]]:
        cause = " ".join(error.messages.values()) if isinstance(error, BadInputs) else str(error)
        if event["do"] == JOIN:
            rest = self.tracker.apply(fight, {**event, "struck": True})
            return rest, [f"{event.get('name') or 'A fighter'} can no longer join. {cause}"]
        what = event["log"]["text"] if "log" in event else call_text(self.tracker, fight, event)
        return fight, [f'In round {fight.round}, "{what}" no longer fits the rules and was passed over. {cause}']


def recorded(tracker: Tracker, before: Fight[Any], event: Event, after: Fight[Any]) -> Event:
    """The event as it is stored: with its line for the log, and the turn that it led to."""
    complete = event.copy()
    if event["do"] == AMEND:
        return complete
    if "log" not in event:
        complete["log"] = log_entry(tracker, before, event, after)
    if "led_to" not in event and turns.place(after) != turns.place(before):
        complete["led_to"] = turns.place(after)
    return complete
