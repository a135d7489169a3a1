"""An attack inside a fight: the ruleset's own calculator, filled from two live fighters, and the event it leads to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypedDict

from tableside.kit.calculators import Calculator
from tableside.kit.effects import Effect
from tableside.kit.errors import BadInputs, Forbidden, TablesideError
from tableside.kit.fields import REQUIRED, SEPARATOR
from tableside.kit.fight.events import ATTACK, Event
from tableside.kit.fight.filling import filled_inputs, live_person, visible_inputs
from tableside.kit.fight.model import Attack, Fight, Fighter
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import call_text, changes
from tableside.kit.markers import Other, Roll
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


def calculator_of(attack: Attack) -> Calculator:
    function = attack.calculator
    ruleset = function.__module__.removeprefix("calculators.").partition(".")[0]
    return Calculator(f"{ruleset}.{function.__name__}", function)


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
    me = tracker.wielding(me, plan.get("weapon", me.weapon))
    armed = fight.with_fighter(me)
    offered = attacks_of(tracker, armed, me) or list(tracker.rules.attacks)
    attack = next((one for one in offered if label_of(one) == plan.get("attack", me.last_attack.label)), offered[0])
    resolution = _prepare(tracker, armed, me, attack, _defender(tracker, armed, me, plan), plan)
    if resolution.defender is None:
        return resolution
    with overruling(plan.get("overruled", False)) as overruled:
        _calculate(tracker, armed, resolution, plan)
        if resolution.effects is not None:
            _try_effects(tracker, fight, resolution, plan, overruled)
    resolution.refusals[:0] = overruled
    return resolution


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
            resolution.effects = plan.get("effects", [])
        return
    effects = result.effects
    if effects is None and not result.asks:
        # A calculator that knows nothing of fights is asked for its dice, and leaves the outcome to the game master.
        resolution.asks = needed
        shown = visible_inputs(calculator.fields, dict.fromkeys(needed, "") | typed)
        if all(shown[name] for name in needed if name in shown):
            effects = []
    if effects is not None:
        resolution.effects = plan.get("effects", [_stored(tracker, fight, resolution, one) for one in effects])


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
    inputs = {name: other.name for name, one in fields.items() if other and one.marker(Other)}
    inputs |= {name: fields[name].text(value) for name, value in effect.arguments.items()}
    return {"do": effect.name, "who": me.id, "inputs": inputs}


def _try_effects(
    tracker: Tracker, fight: Fight[Any], resolution: Resolution, plan: Plan, overruled: list[Forbidden]
) -> None:
    me, defender, made = resolution.attacker, resolution.defender, resolution.report
    if defender is None or made is None:
        return
    defaults = {one.name: one.default_text for one in resolution.calculator.fields}
    typed = visible_inputs(resolution.calculator.fields, resolution.inputs)
    event: Event = {
        "do": ATTACK,
        "who": me.id,
        "target": defender.id,
        "attack": label_of(resolution.attack),
        "weapon": me.weapon,
        "inputs": {name: text for name, text in typed.items() if text != (defaults | resolution.filled)[name]},
        "effects": resolution.effects or [],
    }
    try:
        after = tracker.apply(fight, event)
    except Forbidden as refusal:
        resolution.refusals.append(refusal)
        return
    except BadInputs as error:
        resolution.refusals.append(Forbidden(f"The outcome cannot be recorded. {' '.join(error.messages.values())}"))
        return
    attacker = after.fighter(me.id)
    if attacker and after.acting(attacker) and tracker.rules.spent(after, attacker):
        event["ends_turn"] = True
    working = [[step["label"], step["text"]] for step in made["steps"]]
    working += [[call_text(tracker, fight, effect), ""] for effect in event["effects"]]
    text = f"{me.name} attacks {defender.name}"
    if me.weapon:
        text += f" with {me.weapon}"
    text += f": {made['answer']}"
    if overruled or resolution.refusals:
        event["overruled"] = True
        text += " (overruled)"
    if "effects" in plan:
        text += " (outcome edited)"
    event["log"] = {"round": fight.round, "text": text, "working": working + changes(tracker, fight, after)}
    resolution.after, resolution.event = after, event
