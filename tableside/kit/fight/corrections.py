"""What correcting one entry of the log means for the attacks after it, which keep their dice."""

from typing import Any, TypedDict

from tableside.kit.errors import Forbidden
from tableside.kit.fight.attacks import Plan, Resolution, outcome_key, resolve
from tableside.kit.fight.events import Event
from tableside.kit.fight.model import Fight
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import call_text


class Difference(TypedDict):
    """An attack whose outcome would now be another."""

    text: str
    event: Event | None
    """The attack with that outcome, if its dice are enough to know it."""
    calculated: str
    """Storing this in the old event leaves it as it is, and unmarked."""


def plan_of(tracker: Tracker, fight: Fight[Any], event: Event) -> Plan:
    """A stored attack's choices and dice, over what the fight before it now fills in."""
    plan = Plan(who=event["who"], target=event.get("target", 0), weapon=event.get("weapon", ""))
    plan["attack"] = event.get("attack", "")
    fresh = resolve(tracker, fight, plan)
    known = {field.name for field in fresh.calculator.fields}
    plan["inputs"] = fresh.inputs | {name: text for name, text in event.get("inputs", {}).items() if name in known}
    plan["filled"] = fresh.filled | dict(event.get("filled", {}))
    plan["more_targets"] = {str(id): {} for id in event.get("more_targets", ())} | dict(event.get("more_inputs", {}))
    plan["overruled"] = event.get("overruled", False)
    return plan


def difference(tracker: Tracker, fight: Fight[Any], event: Event) -> Difference | None:
    """How an attack would now end, if that is not as it was calculated. `fight` is the state before it."""
    found = _outcome_now(tracker, fight, event)
    return None if found["calculated"] == event.get("calculated", outcome_key(event.get("effects", ()))) else found


def _outcome_now(tracker: Tracker, fight: Fight[Any], event: Event) -> Difference:
    me = fight.fighter(event.get("who"))
    if me and tracker.is_fallen(fight, me):
        return _unknown(f"{me.name} would be out of the fight by now.")
    try:
        made = resolve(tracker, fight, plan_of(tracker, fight, event))
    except Forbidden as refusal:
        return _unknown(refusal.reason)
    if made.event is None:
        return _unknown(_why_unknown(made))
    effects = made.event["effects"]
    answer = made.event["log"]["text"].partition(": ")[2]
    text = " · ".join([answer, *(call_text(tracker, fight, one) for one in effects if one not in event["effects"])])
    return Difference(text=text, event=made.event, calculated=outcome_key(effects))


def _why_unknown(made: Resolution) -> str:
    if made.defender is None:
        return "Its target is not in the fight."
    causes = [*(refusal.reason for refusal in made.refusals), *made.errors.values()]
    return " ".join(causes) or f"{made.report['answer'] if made.report else ''} Reopen it for the rest of its dice."


def _unknown(why: str) -> Difference:
    return Difference(text=why, event=None, calculated=why)
