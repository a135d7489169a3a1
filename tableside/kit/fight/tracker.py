"""The round tracker: a pure function from a fight and an event to the next fight."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tableside.kit.docstrings import label_for, parse_docstring
from tableside.kit.errors import BadInput, BadInputs, Forbidden
from tableside.kit.fields import Field, fields_of
from tableside.kit.fight import turns, upkeep
from tableside.kit.fight.common import CHANGE_WEAPON, CommonEvents, attacking, settle_owed
from tableside.kit.fight.events import AMEND, ATTACK, CORRECT, JOIN, LEAVE, NEXT, ROLLS, TOGETHER, Event
from tableside.kit.fight.marks import Mark
from tableside.kit.fight.model import Fight, Fighter, LastAttack, Slot, Weapon
from tableside.kit.fight.rules import Rules
from tableside.kit.fight.sheets import corrected, read_what_fits, sheet_fields, typed_values
from tableside.kit.inputs import read_inputs
from tableside.kit.refusals import overruling, refuse

MAX_FIGHTERS = 100
MAX_NAME = 80
MAX_WEAPONS = 20


@dataclass(frozen=True)
class Tracker:
    rules: Rules[Any]
    character: type | None = None

    def apply(self, fight: Fight[Any], event: Event) -> Fight[Any]:
        """Raises Forbidden or BadInputs when the event cannot happen."""
        with overruling() if event.get("overruled") else nullcontext():
            return upkeep.settled(self.rules, self._apply(fight, event))

    def play(self, events: Iterable[Event]) -> Fight[Any]:
        fight: Fight[Any] = Fight()
        for event in events:
            fight = self.apply(fight, event)
        return fight

    def order(self, fight: Fight[Any]) -> list[Slot]:
        """Every turn of the round, first to last."""
        return turns.order(self.rules, fight)

    def offered(self, fight: Fight[Any], me: Fighter[Any]) -> dict[str, Callable[..., Any]]:
        """The events on offer to a fighter, in the order the ruleset wrote them."""
        return {name: method for name, method in self.events.items() if _is_offered(method, fight, me)}

    def is_fallen(self, fight: Fight[Any], me: Fighter[Any]) -> bool:
        return upkeep.has_fallen(self.rules, me) or self.rules.status(fight, me).fallen

    def facts(self, fight: Fight[Any], me: Fighter[Any], other: Fighter[Any] | None) -> dict[str, object]:
        """What fills the fields marked `Fact`: the ruleset's own facts, and what the fighter's marks add to them."""
        facts = dict(self.rules.facts(fight, me, other))
        for mark in me.marks_with():
            if mark.other is None or (other is not None and mark.other == other.id):
                facts |= {name: mark.added_to(facts.get(name), name) for name in mark.modifies}
        return facts

    @property
    def marks(self) -> dict[str, Mark]:
        """The ruleset's marks, by their text."""
        return {mark.text: mark for mark in self.rules.all_marks}

    @cached_property
    def events(self) -> dict[str, Callable[..., Any]]:
        """The ruleset's methods that are buttons."""
        return self._marked("event_when")

    @cached_property
    def methods(self) -> dict[str, Callable[..., Any]]:
        """All that an event or an attack's effect may call."""
        return CommonEvents(self.rules).by_name | self._marked("is_effect") | self.events

    @cached_property
    def retired(self) -> frozenset[str]:
        """The methods that only stored fights still call."""
        return frozenset(self._marked("is_retired"))

    @property
    def join_fields(self) -> tuple[Field, ...]:
        return fields_of(self.rules.join)

    @property
    def sheet_fields(self) -> tuple[Field, ...]:
        return sheet_fields(self.join_fields, fields_of(self.character) if self.character else ())

    @property
    def weapon_fields(self) -> tuple[str, ...]:
        return getattr(self.character, "weapon_fields", ())

    def event_fields(self, fight: Fight[Any], me: Fighter[Any], method: Callable[..., Any]) -> tuple[Field, ...]:
        return fields_of(method, 2, {other.id: other.name for other in fight.fighters if other.id != me.id})

    def wielding(self, me: Fighter[Any], name: str | None) -> Fighter[Any]:
        """The fighter using this weapon, if they have it, at no cost."""
        return self._rejoined(me, me.using(name))

    def without_unusable_inputs(self, event: Event) -> tuple[Event, dict[str, str]]:
        """A stored sheet's event, less the values that today's tables and fields refuse, and those values."""
        fields, inputs = self.sheet_fields, event.get("inputs", {})
        values, unused = read_what_fits(fields, inputs)
        usable = {field.name: field.text(values[field.name]) for field in fields}
        weapons = []
        for weapon in event.get("weapons", ()):
            _, lost = read_what_fits(fields, {**usable, **weapon["fields"]})
            weapons.append({**weapon, "fields": {k: text for k, text in weapon["fields"].items() if k not in lost}})
            unused |= lost
        return {**event, "inputs": usable, "weapons": weapons}, unused  # type: ignore[typeddict-item]

    def _marked(self, mark: str) -> dict[str, Callable[..., Any]]:
        members = {name: member for base in type(self.rules).__mro__[::-1] for name, member in vars(base).items()}
        return {name: getattr(self.rules, name) for name, member in members.items() if hasattr(member, mark)}

    def _apply(self, fight: Fight[Any], event: Event) -> Fight[Any]:
        action = event["do"]
        if action == AMEND:
            return fight
        if event.get("struck"):
            return self._struck(fight, event)
        if action == JOIN:
            return self._join(fight, event)
        if action == NEXT:
            return self._next(fight, event)
        if action == TOGETHER:
            return self._effects(fight, event.get("effects", ()))
        if action == ROLLS:
            return self._rolled(fight, event.get("effects", ()))
        me = fight.fighter(event.get("who"))
        if me is None:
            raise Forbidden("That fighter is not in the fight.")
        if action == LEAVE:
            rest = replace(fight, fighters=tuple(fighter for fighter in fight.fighters if fighter is not me))
            rest = upkeep.settled(self.rules, rest)
            return turns.advance(self.rules, rest, event.get("led_to", ())) if fight.acting(me) else rest
        if action == CORRECT:
            return self._correct(fight, me, event)
        if action == ATTACK:
            return self._attack(fight, me, event)
        method = self.methods.get(action)
        if method is None:
            raise Forbidden(f'These rules have no "{action}".')
        if not _is_offered(method, fight, me):
            refuse(f'{me.name} cannot do that now: "{event_title(method)}".')
        arguments = read_inputs(self.event_fields(fight, me, method), event.get("inputs", {}))
        me = settle_owed(me, action)
        fight = fight.with_fighter(me)
        fight = fight.after(me.id, method(fight, me, **arguments))
        if action == CHANGE_WEAPON and (rearmed := fight.fighter(me.id)):
            return fight.with_fighter(self._rejoined(me, rearmed))
        return fight

    def _struck(self, fight: Fight[Any], event: Event) -> Fight[Any]:
        """Of an event that is struck out, only a change of turn still happens."""
        if event["do"] == JOIN:
            # Later events name fighters by id, so those who do not join still use theirs up.
            return replace(fight, joined=fight.joined + event.get("count", 1))
        return self._next(fight, event) if "led_to" in event and fight.fighters else fight

    def _next(self, fight: Fight[Any], event: Event) -> Fight[Any]:
        if not fight.fighters:
            raise Forbidden("Add a fighter first.")
        return turns.advance(self.rules, turns.end_turn(self.rules, fight), event.get("led_to", ()))

    def _attack(self, fight: Fight[Any], me: Fighter[Any], event: Event) -> Fight[Any]:
        effects = event.get("effects", ())
        fight = self._effects(fight, [effect for effect in effects if effect["do"] == CHANGE_WEAPON])
        me = self.wielding(fight.fighter(me.id) or me, event.get("weapon", ""))
        fight = fight.with_fighter(replace(me, last_attack=LastAttack(event.get("attack", ""), event.get("target"))))
        with attacking():
            fight = self._effects(fight, [effect for effect in effects if effect["do"] != CHANGE_WEAPON])
        me = fight.fighter(me.id) or me
        if me.uses_off_hand:
            fight = fight.with_fighter(self.wielding(me, me.other_weapon))
        return self._next(fight, event) if event.get("ends_turn") else fight

    def _effects(self, fight: Fight[Any], effects: Iterable[Event]) -> Fight[Any]:
        for effect in effects:
            if effect["do"] not in self.methods:
                raise Forbidden(f'These rules have no effect "{effect["do"]}".')
            fight = self.apply(fight, effect)
        return fight

    def _join(self, fight: Fight[Any], event: Event) -> Fight[Any]:
        count = event.get("count", 1)
        if count < 1 or len(fight.fighters) + count > MAX_FIGHTERS:
            raise Forbidden(f"A fight holds {MAX_FIGHTERS} fighters at most.")
        name, side = _short("name", event.get("name", "")), _short("side", event.get("side", ""))
        sheet, weapons = self._read_sheet(event)
        in_hand = weapons[0].name if weapons else ""
        for _ in range(count):
            id = fight.joined + 1
            me = Fighter(id, _unused(name, fight.fighters), self._start(sheet), side, sheet, 0, weapons, in_hand)
            me = replace(me, entry=event.get("entry", ""), other_weapon=self.rules.starting_off_hand(me))
            fight = replace(fight, fighters=(*fight.fighters, self.rules.on_join(fight, me)), joined=id)
            if fight.round:
                fight = turns.arrive(self.rules, fight, id)
        if "damage" in event:
            fight = fight.with_damage(fight.joined, event["damage"])
        return self._effects(fight, event.get("effects", ()))

    def _rolled(self, fight: Fight[Any], rolls: Iterable[Event]) -> Fight[Any]:
        for roll in rolls:
            if me := fight.fighter(roll.get("who")):
                typed = typed_values(self.join_fields, me.sheet) | dict(roll.get("inputs", {}))
                values = read_inputs(self.join_fields, typed, is_sheet=True)
                fight = fight.with_fighter(self._rejoined(me, replace(me, sheet={**me.sheet, **values})))
        return fight

    def _correct(self, fight: Fight[Any], me: Fighter[Any], event: Event) -> Fight[Any]:
        sheet, weapons = self._read_sheet(event)
        in_hand = next((weapon for weapon in weapons if weapon.name == me.weapon), weapons[0] if weapons else None)
        if in_hand:
            sheet |= in_hand.values
        others = [other for other in fight.fighters if other is not me]
        changed = replace(
            self._rejoined(me, replace(me, sheet=sheet)),
            name=_unused(_short("name", event.get("name", "")) or me.name, others),
            side=_short("side", event.get("side", "")),
            weapons=weapons,
            weapon=in_hand.name if in_hand else "",
        )
        off_hand = self.rules.starting_off_hand(changed)
        is_still_there = me.other_weapon is None or any(weapon.name == me.other_weapon for weapon in weapons)
        if off_hand != self.rules.starting_off_hand(me) or not is_still_there:
            changed = replace(changed, other_weapon=None if off_hand == changed.weapon else off_hand)
        was, now = (self.rules.on_join(fight, replace(one, conditions=())).conditions for one in (me, changed))
        if was != now:
            changed = changed.without(*was)
            changed = replace(changed, conditions=(*changed.conditions, *now))
        return fight.with_fighter(changed)

    def _read_sheet(self, event: Event) -> tuple[dict[str, Any], tuple[Weapon, ...]]:
        """The sheet with its first weapon in hand, and all the weapons."""
        fields, inputs, typed_weapons = self.sheet_fields, event.get("inputs", {}), event.get("weapons", ())
        if len(typed_weapons) > MAX_WEAPONS:
            raise Forbidden(f"A fighter holds {MAX_WEAPONS} weapons at most.")
        body = {name: text for name, text in inputs.items() if name not in self.weapon_fields}
        weapons = []
        for weapon in typed_weapons:
            name = _short("weapon", weapon["name"])
            try:
                values = read_inputs(fields, {**body, **weapon["fields"]}, is_sheet=True)
            except BadInputs as error:
                # The form shows one weapon at a time, so the message says which is meant.
                own = {key: f"{name}: {why}" for key, why in error.messages.items() if key in self.weapon_fields}
                raise BadInputs(error.messages | own) from None
            weapons.append(Weapon(name, {key: values[key] for key in self.weapon_fields}))
        sheet = read_inputs(fields, inputs, is_sheet=True)
        if weapons:
            sheet |= weapons[0].values
        return sheet, tuple(weapons)

    def _start(self, sheet: Mapping[str, Any]) -> Any:
        return self.rules.join(**{field.name: sheet[field.name] for field in self.join_fields})

    def _rejoined(self, old: Fighter[Any], new: Fighter[Any]) -> Fighter[Any]:
        """`new`, with the parts of its state that `join` makes differently of the two sheets."""
        if new.sheet is old.sheet:
            return new
        return replace(new, state=corrected(new.state, self._start(old.sheet), self._start(new.sheet)))


def event_title(method: Callable[..., Any]) -> str:
    return parse_docstring(method.__doc__).title or label_for(method.__name__)


def _is_offered(method: Callable[..., Any], fight: Fight[Any], me: Fighter[Any]) -> bool:
    when = getattr(method, "event_when", None)
    return when is None or bool(when(fight, me))


def _short(what: str, text: str) -> str:
    if len(text) > MAX_NAME:
        raise BadInput(what, f"A {what} may have {MAX_NAME} characters at most.")
    return " ".join(text.split())


def _unused(name: str, fighters: Iterable[Fighter[Any]]) -> str:
    """Events pick other fighters by name, so a second Orc becomes Orc 2, and one with no name Foe 1."""
    taken = {fighter.name.casefold() for fighter in fighters}
    numbered = (f"{name or 'Foe'} {number}" for number in range(2 if name else 1, MAX_FIGHTERS + 2))
    return next(one for one in (name, *numbered) if one and one.casefold() not in taken)
