"""A trial fight, in which each of a tracker's events and attacks is played once."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from tableside.checks.markers import require
from tableside.checks.samples import required_inputs
from tableside.kit.errors import BadInputs, DiceError, Forbidden, TablesideError
from tableside.kit.fields import REQUIRED, Field
from tableside.kit.fight.attacks import Plan, attacks_of, calculator_of, label_of, resolve
from tableside.kit.fight.creatures import example_events, fault_in, join_event
from tableside.kit.fight.events import JOIN, NEXT, Event
from tableside.kit.fight.html.attack import attack_html
from tableside.kit.fight.html.roster import fight_html
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.settings_rules import SettingsRules
from tableside.kit.fight.tracker import Tracker
from tableside.kit.markers import FOLLOWED, Roll
from tableside.kit.notation import dice
from tableside.kit.refusals import overruling
from tableside.kit.tables import table
from tableside.kit.text import nearest

_TURNS = 6
_MOST_TRIES = 32


def try_tracker(tracker: Tracker) -> Iterator[str]:
    """Play the first turns of a fight and the buttons then on offer. Raises for a fault; gives the rules named."""
    if any(field.default is REQUIRED for field in tracker.join_fields):
        return
    fight = tracker.play([Event(do=JOIN), Event(do=JOIN), *[Event(do=NEXT)] * _TURNS])
    me = fight.fighters[0]
    yield from _rules_named(tracker, fight, me)
    for name in tracker.offered(fight, me):
        try:
            yield from _rules_named(tracker, tracker.apply(fight, {"do": name, "who": me.id}), me)
        except Forbidden as stop:
            yield stop.rule
        except BadInputs:
            continue


def try_every_event(tracker: Tracker) -> Iterator[str]:
    """Play each event, effect and attack with sample inputs. Raises for a fault; gives the rules named."""
    _check_declarations(tracker)
    yield from (mark.rule for mark in tracker.rules.all_marks)
    joining = Event(do=JOIN, inputs=required_inputs(tracker.join_fields))
    pair = [*_creatures(tracker), joining, joining][:2]
    fight = tracker.play(example_events(tracker) or [*pair, Event(do=NEXT)])
    untried = [name for name in tracker.methods if name.isidentifier()]
    # An event may be offered only after another, or on another turn, so each result is a place to go on from.
    fights = [fight]
    for _ in range(_TURNS):
        fights.append(tracker.apply(fights[-1], {"do": NEXT}))
    for moment in fights:
        for me in moment.fighters:
            offered = tracker.offered(moment, me)
            for name in [name for name in untried if name in offered or name not in tracker.events]:
                if after := _play(tracker, moment, me, name):
                    untried.remove(name)
                    fights.append(after)
                    yield from _rules_named(tracker, after, me)
    for name in untried:
        _play_unoffered(tracker, fight, name)
    for me in fight.fighters[:2]:
        for attack in attacks_of(tracker, fight, me):
            with _naming(f'the attack "{label_of(attack)}"'):
                yield from _attack(tracker, fight, me, label_of(attack))


def _creatures(tracker: Tracker) -> list[Event]:
    """Two that can attack, from the tables that a fight's settings name."""
    names = tracker.rules.settings.creatures if isinstance(tracker.rules, SettingsRules) else ()
    events = (join_event(tracker, row) for name in names for row in table(name) if not fault_in(tracker, row))
    return list(islice((event for event in events if "weapons" in event), 2))


def _check_declarations(tracker: Tracker) -> None:
    require(tracker.weapon_fields, [field.name for field in tracker.sheet_fields], "weapon=")
    for attack in tracker.rules.attacks:
        require(attack.inputs, [field.name for field in calculator_of(attack).fields], "Attack")


@contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"(in {what})")
        raise


def _play(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], name: str) -> Fight[Any] | None:
    """None when the rules refuse it."""
    with _naming(f'the event "{name}"'):
        inputs = required_inputs(tracker.event_fields(fight, me, tracker.methods[name]))
        try:
            after = tracker.apply(fight, {"do": name, "who": me.id, "inputs": inputs})
        except (Forbidden, BadInputs):
            return None
        tracker.apply(after, {"do": NEXT})
        return after


def _play_unoffered(tracker: Tracker, fight: Fight[Any], name: str) -> None:
    """Out of its moment an event may trip over a state that it never meets. A missing name or row is a fault in any."""
    try:
        with overruling():
            _play(tracker, fight, fight.fighters[0], name)
    except (AttributeError, TypeError, LookupError, ValueError, ArithmeticError, AssertionError, StopIteration):
        return


def _attack(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], label: str) -> Iterator[str]:
    """Go through an attack with each die at its lowest and at its highest, and apply each outcome's effects."""
    target = next((other for other in fight.fighters if other.id != me.id), me)
    waiting: deque[dict[str, str]] = deque([{}])
    for _ in range(_MOST_TRIES):
        if not waiting:
            return
        inputs = waiting.popleft()
        made = resolve(tracker, fight, Plan(who=me.id, attack=label, target=target.id, inputs=inputs))
        if not inputs:
            attack_html(tracker, fight, made)
        yield from (refusal.rule for refusal in made.refusals)
        fields = {field.name: field for field in made.calculator.fields}
        for name in made.asks:
            if name not in fields:
                raise TablesideError(f'The result asks for "{name}", which is not a field.{nearest(name, fields)}')
        after = fight
        for effect in made.effects or ():
            with _naming(f'the effect "{effect["do"]}"'), overruling(), suppress(Forbidden):
                after = tracker.apply(after, effect)
        if made.effects:
            yield from _rules_named(tracker, after)
        blank = [fields[name] for name in made.asks if fields[name].marker(Roll) and name not in inputs]
        if blank:
            ends = {field.name: _ends(field, made.inputs) for field in blank}
            waiting += (inputs | {name: f"{both[end]:g}" for name, both in ends.items()} for end in (0, 1))


def _ends(field: Field, form: Mapping[str, str]) -> tuple[float, float]:
    """The least and the most that a field's dice show."""
    roll = field.marker(Roll)
    try:
        rolled = dice(FOLLOWED.sub(lambda match: form.get(match[1], ""), roll.dice if roll else ""))
    except DiceError:
        low, high = field.bounds
        return max(low, min(high, -100)), min(high, max(low, 100))
    return rolled.low, rolled.high


def _rules_named(tracker: Tracker, fight: Fight[Any], drawn: Fighter[Any] | None = None) -> Iterator[str]:
    """The rules that the fighters' tags link to. The roster is tried too, with the row of `drawn` open."""
    if drawn:
        fight_html(tracker, fight, drawn.id)
    for me in fight.fighters:
        status = tracker.rules.status(fight, me)
        yield from (tag.rule for tag in (*status.left, *status.conditions))
        yield from (mark.rule for mark in me.conditions)
