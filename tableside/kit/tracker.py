"""The round tracker: a pure function from a fight and an event to the next fight."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NotRequired, TypedDict

from tableside.kit.docstrings import label_for, parse_docstring
from tableside.kit.errors import BadInput, Forbidden
from tableside.kit.fields import Field, fields_of
from tableside.kit.fight import Fight, Fighter, Rules, Slot
from tableside.kit.inputs import read_inputs

MAX_FIGHTERS = 100
MAX_NAME = 80


class Event(TypedDict):
    """`do` is `join`, `leave`, `next`, or the name of one of the ruleset's events. Stored fights are lists of these."""

    do: str
    who: NotRequired[int]
    name: NotRequired[str]
    inputs: NotRequired[Mapping[str, str]]


@dataclass(frozen=True)
class Tracker:
    rules: Rules[Any]

    def apply(self, fight: Fight[Any], event: Event) -> Fight[Any]:
        """Raises Forbidden or BadInputs when the event cannot happen."""
        if event["do"] == "join":
            return self._join(fight, event.get("name", ""), event.get("inputs", {}))
        if event["do"] == "next":
            return self._next(fight)
        me = fight.fighter(event.get("who"))
        if me is None:
            raise Forbidden("That fighter is not in the fight.")
        if event["do"] == "leave":
            rest = replace(fight, fighters=tuple(fighter for fighter in fight.fighters if fighter is not me))
            return self._advance(rest) if fight.acting(me) else rest
        method = self.offered(fight, me).get(event["do"])
        if method is None:
            raise Forbidden(f"{me.name} cannot do that now.")
        outcome = method(fight, me, **read_inputs(self.event_fields(fight, me, method), event.get("inputs", {})))
        return outcome if isinstance(outcome, Fight) else fight.with_state(me.id, outcome)

    def play(self, events: Iterable[Event]) -> Fight[Any]:
        fight: Fight[Any] = Fight()
        for event in events:
            fight = self.apply(fight, event)
        return fight

    def order(self, fight: Fight[Any]) -> list[Slot]:
        """Every turn of the round, first to last."""
        slots = [
            Slot(me.id, number, turn)
            for me in fight.fighters
            for number, turn in enumerate(self.rules.turns(fight, me))
        ]
        return sorted(slots, key=lambda slot: slot.turn.rank, reverse=True)

    def offered(self, fight: Fight[Any], me: Fighter[Any]) -> dict[str, Callable[..., Any]]:
        """The events on offer to a fighter, in the order the ruleset wrote them."""
        return {
            name: method
            for name, method in self.events.items()
            if (when := vars(method)["event_when"]) is None or when(fight, me)
        }

    @property
    def events(self) -> dict[str, Callable[..., Any]]:
        members = {name: member for base in type(self.rules).__mro__[::-1] for name, member in vars(base).items()}
        return {name: getattr(self.rules, name) for name, member in members.items() if hasattr(member, "event_when")}

    @property
    def join_fields(self) -> tuple[Field, ...]:
        return fields_of(self.rules.join)

    def event_fields(self, fight: Fight[Any], me: Fighter[Any], method: Callable[..., Any]) -> tuple[Field, ...]:
        return fields_of(method, 2, {other.id: other.name for other in fight.fighters if other.id != me.id})

    def _join(self, fight: Fight[Any], name: str, typed: Mapping[str, str]) -> Fight[Any]:
        if len(fight.fighters) >= MAX_FIGHTERS:
            raise Forbidden(f"A fight holds {MAX_FIGHTERS} fighters at most.")
        if len(name) > MAX_NAME:
            raise BadInput("name", f"A name may have {MAX_NAME} characters at most.")
        state = self.rules.join(**read_inputs(self.join_fields, typed))
        me = Fighter(fight.joined + 1, _unused(" ".join(name.split()), fight), state)
        fight = replace(fight, fighters=(*fight.fighters, me), joined=me.id)
        if not fight.round:
            return fight
        fight = _call(self.rules.start_round, fight, me.id)
        now = fight.now
        passed = [
            slot for slot in self.order(fight) if slot.fighter == me.id and now and slot.turn.rank > now.turn.rank
        ]
        return replace(fight, done=fight.done | {slot[:2] for slot in passed})

    def _next(self, fight: Fight[Any]) -> Fight[Any]:
        if not fight.fighters:
            raise Forbidden("Add a fighter first.")
        if now := fight.now:
            fight = _call(self.rules.end_turn, fight, now.fighter)
            fight = replace(fight, done=fight.done | {now[:2]})
        return self._advance(fight)

    def _advance(self, fight: Fight[Any]) -> Fight[Any]:
        """Start the next turn, in a new round if need be. A whole round with no turn in it leaves `now` empty."""
        if fight.round:
            fight = self._start_turn(fight)
        if fight.now or not fight.fighters:
            return fight
        fight = replace(fight, round=fight.round + 1, done=frozenset())
        for fighter in fight.fighters:
            fight = _call(self.rules.start_round, fight, fighter.id)
        return self._start_turn(fight)

    def _start_turn(self, fight: Fight[Any]) -> Fight[Any]:
        for slot in self.order(fight):
            me = fight.fighter(slot.fighter)
            if me is None or slot[:2] in fight.done:
                continue
            fight = replace(fight, now=slot)
            if not self.rules.skips(fight, me, slot):
                return _call(self.rules.start_turn, fight, me.id)
            fight = replace(fight, done=fight.done | {slot[:2]})
        return replace(fight, now=None)


def event_title(method: Callable[..., Any]) -> str:
    return parse_docstring(method.__doc__).title or label_for(method.__name__)


def _call(hook: Callable[[Fight[Any], Fighter[Any]], Any], fight: Fight[Any], id: int) -> Fight[Any]:
    me = fight.fighter(id)
    return fight.with_state(id, hook(fight, me)) if me else fight


def _unused(name: str, fight: Fight[Any]) -> str:
    """Events pick other fighters by name, so a second Orc becomes Orc 2, and one with no name Foe 1."""
    taken = {fighter.name.casefold() for fighter in fight.fighters}
    numbered = (f"{name or 'Foe'} {number}" for number in range(2 if name else 1, MAX_FIGHTERS + 2))
    return next(one for one in (name, *numbered) if one and one.casefold() not in taken)
