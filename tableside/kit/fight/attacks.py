"""An attack inside a fight: the ruleset's own calculator, filled from two live fighters, and the event it leads to."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypedDict

from tableside.kit.calculators import Calculator, id_of
from tableside.kit.effects import Effect
from tableside.kit.errors import BadInputs, Forbidden, TablesideError
from tableside.kit.fields import REQUIRED, Field
from tableside.kit.fight.common import CHANGE_WEAPON
from tableside.kit.fight.events import ATTACK, ON_ATTACKS, TOGETHER, Event
from tableside.kit.fight.filling import fill_attack, live_person
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.names import could_be
from tableside.kit.fight.rules import Attack
from tableside.kit.fight.staying import staying_effects
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import call_text, changes
from tableside.kit.houserules import chosen_options
from tableside.kit.markers import Fact, From, Other, Roll, Tray
from tableside.kit.refill import visible_inputs
from tableside.kit.refusals import overruling
from tableside.kit.report import Report, report


class Plan(TypedDict, total=False):
    """What the game master has chosen so far. What is left out is as it was in the fighter's last attack."""

    who: int
    weapon: str
    attack: str
    target: int
    inputs: Mapping[str, str]
    """The form as it stands."""
    filled: Mapping[str, str]
    """What the fight last put in the form. A field keeps what was typed over it until that changes."""
    more_targets: Mapping[str, Mapping[str, str]]
    """For an attack that may have several: by each further target's id, what is typed for that one alone."""
    effects: Sequence[Event]
    """The outcome, when the game master has edited it."""
    overruled: bool


@dataclass
class Resolution:
    """An attack as far as it has got."""

    attacker: Fighter[Any]
    attack: Attack
    calculator: Calculator
    defender: Fighter[Any] | None
    filled: dict[str, str]
    inputs: dict[str, str]
    asks: Sequence[str] = ()
    report: Report | None = None
    errors: Mapping[str, str] = field(default_factory=dict)
    refusals: list[Forbidden] = field(default_factory=list)
    effects: Sequence[Event] | None = None
    after: Fight[Any] | None = None
    """The fight once the effects are applied, but before any change of turn."""
    event: Event | None = None
    """What Apply records. None until the outcome is known and allowed."""
    so_far: Sequence[Event] = ()
    """The effects that are certain already, such as the attack's cost."""
    more: list["Resolution"] = field(default_factory=list)
    """The attack on each further target. Their refusals and effects are in this one's too."""
    own: Mapping[str, str] = field(default_factory=dict)
    """For a further target, what was typed for that one alone."""


def calculator_of(attack: Attack) -> Calculator:
    return Calculator(id_of(attack.calculator), attack.calculator)


def label_of(attack: Attack) -> str:
    return attack.label or calculator_of(attack).title


def attacks_of(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> list[Attack]:
    """The attacks on offer to a fighter, with the weapon in hand."""
    return [attack for attack in tracker.rules.attacks if attack.when is None or attack.when(fight, me)]


def targets_of(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> list[Fighter[Any]]:
    """Everyone else: foes first, then friends, then the fallen."""
    others = [other for other in fight.fighters if other.id != me.id]
    return sorted(others, key=lambda other: (tracker.is_fallen(fight, other), bool(me.side) and other.side == me.side))


def resolve(tracker: Tracker, fight: Fight[Any], plan: Plan) -> Resolution:
    """Run the attack on what is known. Nothing is recorded: that is for the caller to do, with its `event`."""
    me = fight.fighter(plan.get("who"))
    if me is None or not tracker.rules.attacks:
        raise Forbidden("That fighter is not in the fight.")
    taking_up = _taking_up(me, plan.get("weapon", me.weapon))
    with overruling():
        armed = tracker.apply(fight, {"do": TOGETHER, "effects": taking_up}) if taking_up else fight
    me = tracker.wielding(armed.fighter(me.id) or me, plan.get("weapon"))
    offered = attacks_of(tracker, armed.with_fighter(me), me) or list(tracker.rules.attacks)
    attack = next((one for one in offered if label_of(one) == plan.get("attack", me.last_attack.label)), offered[0])
    if attack.off_hand and not me.uses_off_hand:
        me = tracker.wielding(me, me.other_weapon)
    armed = armed.with_fighter(me)
    resolution = _prepare(tracker, armed, me, attack, _defender(tracker, armed, me, attack, plan), plan)
    if resolution.defender is None:
        return resolution
    with overruling(plan.get("overruled", False)) as overruled:
        _calculate(tracker, armed, resolution, plan)
        if attack.each is not None:
            _add_targets(tracker, armed, resolution, plan)
        resolution.so_far = [*taking_up, *resolution.so_far]
        if resolution.effects is not None:
            calculated = [*taking_up, *resolution.effects]
            resolution.effects = plan.get("effects", calculated)
            _record(tracker, fight, resolution, plan, overruled)
            if resolution.event and "effects" in plan:
                resolution.event["calculated"] = outcome_key(calculated)
        elif resolution.so_far:
            _tried(tracker, fight, resolution, resolution.so_far)
    resolution.refusals[:0] = overruled
    return resolution


def _taking_up(me: Fighter[Any], weapon: str) -> list[Event]:
    """The change of weapon that an attack with this one needs first, if any."""
    if me.holds(weapon) or all(one.name != weapon for one in me.weapons):
        return []
    return [{"do": CHANGE_WEAPON, "who": me.id, "inputs": {"weapon": weapon}}]


def _add_targets(tracker: Tracker, fight: Fight[Any], first: Resolution, plan: Plan) -> None:
    """Run the same attack on each further target. What it does to the attacker is recorded once."""
    me, attack = first.attacker, first.attack
    own = {one.name for one in fields_for_each(first)}
    shared = {name: text for name, text in first.inputs.items() if name not in own}
    for id, typed in plan.get("more_targets", {}).items():
        target = fight.fighter(int(id))
        if target is None or target.id in (me.id, first.defender and first.defender.id):
            continue
        further = _prepare(tracker, fight, me, attack, target, Plan(inputs=shared, filled=first.filled))
        further.own = {name: text for name, text in typed.items() if name in own}
        further.inputs |= further.own
        _calculate(tracker, fight, further, plan)
        first.more.append(further)
        first.refusals += [one for one in further.refusals if one.reason not in map(str, first.refusals)]
        first.so_far = [*first.so_far, *(one for one in further.so_far if one not in first.so_far)]
        if first.effects is None or further.effects is None:
            first.effects = None
        else:
            first.effects = [*first.effects, *(one for one in further.effects if one not in first.effects)]


def fields_for_each(made: Resolution) -> list[Field]:
    """The fields that each of several targets has for itself."""
    return [one for one in made.calculator.fields if one.name in (made.attack.each or ()) or _is_defenders(one)]


def _is_defenders(one: Field) -> bool:
    """Whether a field holds a figure of one target's. The game master's own picks in a list go for all of them."""
    sources: list[From | Fact] = [*one.every(From), *one.every(Fact)]
    return one.kind != "several" and any(source.role == "defender" for source in sources)


def chance_against(
    tracker: Tracker, fight: Fight[Any], resolution: Resolution, target: Fighter[Any]
) -> Fraction | None:
    """The exact chance to hit a target before any die is rolled, if the rules name their dice and allow it."""
    attack, me = resolution.attack, resolution.attacker
    if not attack.chance:
        return None
    plan = Plan(inputs=undiced(resolution), filled=resolution.filled)
    trial = _prepare(tracker, fight.with_fighter(me), me, attack, target, plan)
    chance = (values_of(trial.calculator, trial.inputs) or {}).get(attack.chance)
    return chance if isinstance(chance, Fraction) else None


def undiced(resolution: Resolution) -> dict[str, str]:
    dice = {one.name for one in resolution.calculator.fields if one.marker(Roll)}
    return {name: text for name, text in resolution.inputs.items() if name not in dice}


def values_of(calculator: Calculator, inputs: Mapping[str, str]) -> Mapping[str, object] | None:
    """A trial's values, or None if it is refused. The panel makes the same trials again after every die."""
    changed = [
        (one.name, inputs[one.name])
        for one in calculator.fields
        if inputs.get(one.name) not in (None, one.default_text)
    ]
    return _values_of(calculator, tuple(changed), tuple(chosen_options().items()))


@lru_cache(maxsize=1024)
def _values_of(
    calculator: Calculator, inputs: tuple[tuple[str, str], ...], _rulings: object
) -> Mapping[str, object] | None:
    try:
        result = calculator.run(visible_inputs(calculator.fields, dict(inputs)))
    except BadInputs:
        return None
    return None if result.forbidden else result.values


def outcome_key(effects: Sequence[Event]) -> str:
    """A text that is the same for the same effects."""
    return json.dumps(effects, sort_keys=True)


def _defender(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], attack: Attack, plan: Plan) -> Fighter[Any] | None:
    if "target" in plan:
        return fight.fighter(plan["target"]) if plan["target"] != me.id else None
    last = fight.fighter(me.last_attack.target)
    return last if last and attack.each is None and not tracker.is_fallen(fight, last) else None


def _prepare(
    tracker: Tracker, fight: Fight[Any], me: Fighter[Any], attack: Attack, defender: Fighter[Any] | None, plan: Plan
) -> Resolution:
    calculator = calculator_of(attack)
    fields = calculator.fields
    if defender:
        defender = tracker.wielding(defender, tracker.rules.defends_with(fight, defender, me))
        fight = fight.with_fighter(defender)
    people = {"attacker": live_person(tracker, fight, me, defender)}
    if defender:
        people["defender"] = live_person(tracker, fight, defender, me)
    preset = dict(attack.inputs)
    if (bonus := people["attacker"].facts.get(ON_ATTACKS)) and (taker := _bonus_field(fields)):
        preset[taker.name] = str(bonus)
    filled, inputs = fill_attack(fields, people, preset, plan.get("inputs", {}), plan.get("filled"))
    return Resolution(me, attack, calculator, defender, filled, inputs)


def _bonus_field(fields: Sequence[Field]) -> Field | None:
    """The number that takes other modifiers to the attack roll, and so the game master's own conditions."""
    numbers = (one for one in fields if one.kind in ("int", "float"))
    return next((one for one in numbers if any(tray.what in ("attack", "roll") for tray in one.every(Tray))), None)


def _calculate(tracker: Tracker, fight: Fight[Any], resolution: Resolution, plan: Plan) -> None:
    calculator = resolution.calculator
    typed = visible_inputs(calculator.fields, resolution.inputs)
    needed = [one.name for one in calculator.fields if one.marker(Roll) or one.default is REQUIRED]
    try:
        result = calculator.run(typed)
    except BadInputs as error:
        resolution.errors = error.messages
        return
    resolution.report, resolution.asks = report(calculator, result), result.asks
    if result.forbidden:
        step = resolution.report["steps"][0]
        resolution.refusals.append(Forbidden(step["label"], step["rule"], step["ruling"]))
        # The calculator cannot go on past this refusal, so the game master says what happens.
        if plan.get("overruled"):
            resolution.effects = []
        return
    parties = {"attacker": resolution.attacker, "defender": resolution.defender}
    if (bonus := tracker.facts(fight, resolution.attacker, None).get(ON_ATTACKS)) and not _bonus_field(
        calculator.fields
    ):
        resolution.report["notes"].append(
            f"This attack has no place for the conditions' {bonus}, so it is not counted."
        )
    for role, name in result.about.items():
        party = parties.get(role)
        if party and not could_be(name, party, fight):
            resolution.refusals.append(Forbidden(f'This is about "{name}", but the {role} is {party.name}.'))
            if not plan.get("overruled"):
                return
    staying = staying_effects(tracker, calculator.fields, parties, resolution.filled, resolution.inputs)
    effects = result.effects
    if effects is None and not result.asks and not result.so_far:
        # A calculator that knows nothing of fights is asked for its dice, and leaves the outcome to the game master.
        resolution.asks = needed
        shown = visible_inputs(calculator.fields, dict.fromkeys(needed, "") | typed)
        if all(shown[name] for name in needed if name in shown):
            effects = []
    certain = result.so_far if effects is None else effects
    resolution.so_far = [_stored(tracker, fight, resolution, one) for one in (*staying, *certain)]
    if effects is not None:
        resolution.effects = resolution.so_far


def _stored(tracker: Tracker, fight: Fight[Any], resolution: Resolution, effect: Effect) -> Event:
    """An effect as an event, with its arguments as they would be typed."""
    parties = {"attacker": resolution.attacker, "defender": resolution.defender}
    me, method = parties.pop(effect.role, None), tracker.methods.get(effect.name)
    if me is None or method is None:
        raise TablesideError(f'The tracker has no effect "{effect.name}" for a role "{effect.role}".')
    fields = {one.name: one for one in tracker.event_fields(fight, me, method)}
    if unknown := effect.arguments.keys() - fields.keys():
        raise TablesideError(f'The effect "{effect.name}" has no parameter "{min(unknown)}".')
    [other] = parties.values()
    inputs = {name: fields[name].text(value) for name, value in effect.arguments.items()}
    for name, one in fields.items():
        is_wanted = inputs[name] in parties if name in inputs else effect.name.isidentifier()
        if other and one.marker(Other) and is_wanted:
            inputs[name] = other.name
    return {"do": effect.name, "who": me.id, "inputs": inputs}


def _tried(
    tracker: Tracker, fight: Fight[Any], resolution: Resolution, effects: Sequence[Event]
) -> tuple[Event, Fight[Any]] | None:
    """The attack as an event with these effects, and the fight after it. If it is refused, the resolution is told."""
    if resolution.defender is None:
        return None
    defaults = {one.name: one.default_text for one in resolution.calculator.fields}
    typed = visible_inputs(resolution.calculator.fields, resolution.inputs)
    event: Event = {
        "do": ATTACK,
        "who": resolution.attacker.id,
        "target": resolution.defender.id,
        "attack": label_of(resolution.attack),
        "weapon": resolution.attacker.weapon,
        "inputs": {name: text for name, text in typed.items() if text != (defaults | resolution.filled)[name]},
        "effects": effects,
    }
    known = [one.name for one in resolution.calculator.fields if one.marker(From) or one.marker(Fact)]
    if typed_over := {name: (defaults | resolution.filled)[name] for name in known if name in event["inputs"]}:
        event["filled"] = typed_over
    if resolution.more:
        event["more_targets"] = [one.defender.id for one in resolution.more if one.defender]
        event["more_inputs"] = {str(one.defender.id): one.own for one in resolution.more if one.defender}
    try:
        return event, tracker.apply(fight, event)
    except Forbidden as refusal:
        resolution.refusals.append(refusal)
    except BadInputs as error:
        resolution.refusals.append(Forbidden(f"The outcome cannot be recorded. {' '.join(error.messages.values())}"))
    return None


def _record(
    tracker: Tracker, fight: Fight[Any], resolution: Resolution, plan: Plan, overruled: list[Forbidden]
) -> None:
    """Give the resolution the event that Apply records, with its entry in the log."""
    tried = _tried(tracker, fight, resolution, resolution.effects or [])
    if tried is None:
        return
    (event, after), me = tried, resolution.attacker
    attacker = after.fighter(me.id)
    if attacker and after.acting(attacker) and tracker.rules.spent(after, attacker):
        event["ends_turn"] = True
    reports = {one.defender.name: one.report for one in (resolution, *resolution.more) if one.defender and one.report}
    working: list[list[str]] = []
    answers = []
    for name, made in reports.items():
        heading = f"{name}: " if resolution.more else ""
        working += [[heading + step["label"], step["text"]] for step in made["steps"]]
        answers.append(heading + made["answer"])
    effects = [call_text(tracker, fight, effect) for effect in event["effects"]]
    working += [[text, ""] for text in effects]
    text = f"{me.name} attacks {', '.join(reports)}"
    if me.weapon:
        text += f" with {me.weapon}"
    # The calculator's answer is no longer true of an outcome that has been edited.
    text += f": {'; '.join(effects) or 'No effect'}" if "effects" in plan else f": {' '.join(answers)}"
    if overruled or resolution.refusals:
        event["overruled"] = True
        text += " (overruled)"
    if "effects" in plan:
        text += " (outcome edited)"
    event["log"] = {"round": fight.round, "text": text, "working": working + changes(tracker, fight, after)}
    resolution.after, resolution.event = after, event
