"""An attack inside a fight: the ruleset's own calculator, filled from two live fighters, and the event it leads to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypedDict

from tableside.kit.calculators import Calculator, id_of
from tableside.kit.effects import Effect
from tableside.kit.errors import BadInputs, Forbidden, TablesideError
from tableside.kit.fields import REQUIRED, SEPARATOR, Field
from tableside.kit.fight.common import CHANGE_WEAPON
from tableside.kit.fight.events import ATTACK, TOGETHER, Event
from tableside.kit.fight.filling import filled_inputs, live_person, visible_inputs
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.rules import Attack
from tableside.kit.fight.staying import staying_effects
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import call_text, changes
from tableside.kit.markers import Fact, From, Other, Roll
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
    resolution = _prepare(tracker, armed, me, attack, _defender(tracker, armed, me, plan), plan)
    if resolution.defender is None:
        return resolution
    with overruling(plan.get("overruled", False)) as overruled:
        _calculate(tracker, armed, resolution, plan)
        if attack.each is not None:
            _add_targets(tracker, armed, resolution, plan)
        resolution.so_far = [*taking_up, *resolution.so_far]
        if resolution.effects is not None:
            resolution.effects = plan.get("effects", [*taking_up, *resolution.effects])
            _record(tracker, fight, resolution, plan, overruled)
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
    own = {one.name for one in first.calculator.fields if one.name in (attack.each or ()) or _is_defenders(one)}
    shared = {name: text for name, text in first.inputs.items() if name not in own}
    for id, typed in plan.get("more_targets", {}).items():
        target = fight.fighter(int(id))
        if target is None or target.id in (me.id, first.defender and first.defender.id):
            continue
        further = _prepare(tracker, fight, me, attack, target, Plan(inputs=shared, filled=first.filled))
        further.inputs |= typed
        _calculate(tracker, fight, further, plan)
        first.more.append(further)
        first.refusals += [one for one in further.refusals if one.reason not in map(str, first.refusals)]
        first.so_far = [*first.so_far, *(one for one in further.so_far if one not in first.so_far)]
        if first.effects is None or further.effects is None:
            first.effects = None
        else:
            first.effects = [*first.effects, *(one for one in further.effects if one not in first.effects)]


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
    fields = resolution.calculator.fields
    dice = {one.name for one in fields if one.marker(Roll)}
    undiced = {name: text for name, text in resolution.inputs.items() if name not in dice}
    trial = _prepare(
        tracker, fight.with_fighter(me), me, attack, target, Plan(inputs=undiced, filled=resolution.filled)
    )
    try:
        chance = resolution.calculator.run(visible_inputs(fields, trial.inputs)).values.get(attack.chance)
    except BadInputs:
        return None
    return chance if isinstance(chance, Fraction) else None


def _defender(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], plan: Plan) -> Fighter[Any] | None:
    if "target" in plan:
        return fight.fighter(plan["target"]) if plan["target"] != me.id else None
    last = fight.fighter(me.last_attack.target)
    return last if last and not tracker.is_fallen(fight, last) else None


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
    defaults = {one.name: one.default_text for one in fields}
    before = defaults | dict(plan.get("filled", {}))
    typed = {name: text for name, text in plan.get("inputs", {}).items() if text != before.get(name, text)}
    several = {one.name for one in fields if one.kind == "several"}
    filled = filled_inputs(fields, people, {**attack.inputs, **typed})
    for name, text in attack.inputs.items():
        filled[name] = _joined(filled.get(name, ""), text) if name in several else text
    now = defaults | filled
    inputs = dict(filled)
    for name, text in typed.items():
        if "filled" not in plan or now[name] == before[name]:
            inputs[name] = text
        elif name in several:
            # The game master's own picks stay when the fight's picks change.
            own = [pick for pick in text.split(SEPARATOR) if pick not in before[name].split(SEPARATOR)]
            inputs[name] = _joined(now[name], SEPARATOR.join(own))
    return Resolution(me, attack, calculator, defender, filled, inputs)


def _joined(first: str, second: str) -> str:
    """The picks of both texts, with none counted twice for being in both."""
    picks = first.split(SEPARATOR)
    picks += [pick for pick in second.split(SEPARATOR) if pick not in picks]
    return SEPARATOR.join(filter(None, picks))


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
    if resolution.more:
        event["more_targets"] = [one.defender.id for one in resolution.more if one.defender]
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
