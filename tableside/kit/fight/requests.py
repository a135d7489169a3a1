"""What the browser asks about a fight, and about the people whom a calculator can be filled from.

Each request carries the fight as a `checkpoint`, if it has one, and the `events` since. A checkpoint is a pickle that
this module made under one `version` of the code and tables. The browser only caches it: no link or file holds one.
"""

import binascii
import pickle
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tableside.kit.calculators import Calculator
from tableside.kit.effects import DAMAGE
from tableside.kit.errors import BadInput, Forbidden
from tableside.kit.fields import fields_of
from tableside.kit.fight.attacks import Plan, Resolution, fields_for_each, label_of, resolve
from tableside.kit.fight.corrections import difference, plan_of
from tableside.kit.fight.evening import newcomer, sheet_event, survivors, unrolled
from tableside.kit.fight.events import ATTACK, TOGETHER, Event
from tableside.kit.fight.filling import Person, filled_inputs, live_person
from tableside.kit.fight.html.attack import attack_html, editor_html, likely_html, target_row
from tableside.kit.fight.html.panels import FIGHTER_PANELS, initiative_panel, reopened_panel
from tableside.kit.fight.html.roster import fight_html
from tableside.kit.fight.html.sheet import sheet_html, text_box
from tableside.kit.fight.likely import idle, likeliest
from tableside.kit.fight.marks import whole
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.replay import Played, Replay, recorded
from tableside.kit.fight.rules import Rules
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import standing, turn_now
from tableside.kit.houserules import chosen_options
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import link
from tableside.kit.inputs import sort_inputs
from tableside.kit.markers import Fact, From, Roll
from tableside.kit.refusals import overruling
from tableside.kit.text import number

Request = dict[str, Any]
Reply = dict[str, Any]


class PanelPlan(Plan, total=False):
    form: str
    """The calculator whose form `inputs` were read from."""
    dice: dict[str, str]
    """Every die entered in this attack, whichever weapon and form it was entered for."""
    likely: list[str]
    """The modifiers already on offer."""


def answer_fight(request: Request, rules: type[Rules[Any]], character: type | None, version: str) -> Reply:
    """The fight as it stands, or after a new `event`, unless the request has one of the keys of `_QUESTIONS`.

    With `keep`, the reply has a checkpoint for that many of the events. With `review`, it has the `differences` of the
    attacks at those places among them, counted back from -1.
    """
    if _is_stale(request, version):
        return {"stale": True}
    replay = _replay_for(request, rules, character)
    tracker, played = replay.tracker, replay.play(request["events"])
    for key, answer in _QUESTIONS.items():
        if key in request:
            return answer(tracker, played.fight, request)
    if "review" in request:
        attacks = [(replay.states[at - 1].fight, request["events"][at]) for at in request["review"]]
        return {"differences": [difference(tracker, before, event) for before, event in attacks]}
    fight, reply = played.fight, dict[str, Any](changed=played.skipped, version=version)
    reply["has_wider_sheets"] = len(tracker.sheet_fields) > len(tracker.join_fields)
    if replay.events != request["events"]:
        reply["events"] = replay.events
    if "keep" in request:
        reply["checkpoint"] = _checkpoint(replay.states[request["keep"]])
    if event := request.get("event"):
        event = _spread(event)
        try:
            fight = tracker.apply(fight, event)
        except Forbidden as refusal:
            if not _can_be_overruled(tracker, fight, event):
                raise
            return {"overrulable": True, "failure": refusal.reason, "html": {"why": link(refusal.reason, refusal.rule)}}
        reply["event"] = recorded(tracker, played.fight, event, fight)
    return reply | _view(tracker, fight, request.get("opened"))


def _spread(asked: Any) -> Any:
    """The event of a form that goes to those `among`, by `half` for some. With `heals`, its amount is healing."""
    if "among" not in asked:
        return asked
    effects = []
    for id in dict.fromkeys([*asked["among"], *asked["half"]]):
        inputs = dict(asked["inputs"])
        if asked["do"] == DAMAGE:
            amount = number(inputs["amount"])
            if amount is None:
                raise BadInput("amount", "Enter a number.")
            amount = int(amount / 2) if id in asked["half"] else whole(amount)
            inputs["amount"] = str(-abs(amount) if asked["heals"] else amount)
        effects.append({"do": asked["do"], "who": id, "inputs": inputs})
    if not effects:
        raise Forbidden("Tick at least one fighter.")
    event = effects[0] if len(effects) == 1 else {"do": TOGETHER, "effects": effects}
    return event | {"overruled": True} if asked.get("overruled") else event


def answer_people(
    request: Request, calculator: Calculator, rules: type[Rules[Any]] | None, character: type | None, version: str
) -> Reply:
    """A calculator's `inputs` from `people`: by role, a saved `sheet`, or a `fighter` of the fight with a `weapon`."""
    if _is_stale(request, version):
        return {"stale": True}
    people, unused = {}, list[str]()
    for role, person in request["people"].items():
        if "sheet" in person and character:
            known, unknown = sort_inputs(fields_of(character), person["sheet"])
            people[role] = Person(known)
            unused += unknown
    live = {role: person for role, person in request["people"].items() if "fighter" in person}
    if live and rules:
        replay = _replay_for(request, rules, character)
        tracker, fight = replay.tracker, replay.play(request["events"]).fight
        fighters = {}
        for role, person in live.items():
            fighters[role] = tracker.wielding(_fighter(fight, person["fighter"]), person["weapon"])
            fight = fight.with_fighter(fighters[role])
        for role, me in fighters.items():
            other = next((one for one in fighters.values() if one.id != me.id), None)
            people[role] = live_person(tracker, fight, me, other)
    return {"inputs": filled_inputs(calculator.fields, people, request["inputs"]), "unused": unused}


def _is_stale(request: Request, version: str) -> bool:
    return "checkpoint" in request and request["version"] != version


def _replay_for(request: Request, rules: type[Rules[Any]], character: type | None) -> Replay:
    return _replay(rules, character, request.get("checkpoint", ""), tuple(chosen_options().items()))


@lru_cache(maxsize=4)
def _replay(rules: type[Rules[Any]], character: type | None, checkpoint: str, _rulings: object) -> Replay:
    start = pickle.loads(binascii.a2b_base64(checkpoint)) if checkpoint else None
    return Replay(Tracker(rules(), character), start)


def _checkpoint(played: Played) -> str:
    """Empty for a ruleset whose state cannot be pickled. Its fights are then played from the start."""
    try:
        return binascii.b2a_base64(pickle.dumps(played), newline=False).decode()
    except (pickle.PicklingError, AttributeError, TypeError):
        return ""


def _fighter(fight: Fight[Any], id: int) -> Fighter[Any]:
    me = fight.fighter(id)
    if me is None:
        raise Forbidden("That fighter is not in the fight.")
    return me


def _can_be_overruled(tracker: Tracker, fight: Fight[Any], event: Event) -> bool:
    try:
        tracker.apply(fight, {**event, "overruled": True})
    except Exception:  # Code that was not written to go on past its refusal may fail in any way.
        return False
    return True


def _view(tracker: Tracker, fight: Fight[Any], opened: int | None) -> Reply:
    now = turn_now(tracker, fight)
    fighters = [
        {
            "id": me.id,
            "name": me.name,
            "side": me.side,
            "weapons": sorted((weapon.name for weapon in me.weapons), key=lambda name: name != me.weapon),
            "standing": "; ".join(standing(tracker, fight, me)),
            "acting": fight.acting(me),
            "unrolled": bool(unrolled(tracker, me)),
        }
        for me in fight.fighters
    ]
    html = fight_html(tracker, fight, opened)
    return {"html": html, "round": fight.round, "turn": now.turn.label if now else "", "fighters": fighters}


def _attack(tracker: Tracker, fight: Fight[Any], request: Request) -> Reply:
    """The attack of a `plan`. The form is sent only when it is not the one already `drawn`."""
    plan = _fitted(tracker, fight, request["plan"])
    made = resolve(tracker, fight, plan)
    calculator, html = made.calculator, attack_html(tracker, fight, made)
    # A stat that the sheet has given need not be asked for again. A fact with a `when` only stands in for such a stat.
    stats = {one.name for one in calculator.fields if one.marker(From) and all(fact.when for fact in one.every(Fact))}
    each = fields_for_each(made)

    def asks_of(one: Resolution) -> list[str]:
        return [name for name in one.asks if name not in stats or not one.filled.get(name)]

    asks = asks_of(made)
    asks += [name for one in made.more for name in asks_of(one) if all(field.name != name for field in each)]
    if request.get("drawn") != calculator.id:
        html["form"] = fields_html(calculator.fields, "attack", layout="compact")
    if made.effects is not None:
        html["editor"] = editor_html(tracker, fight, made)
    likely = likeliest(tracker, made, request.get("recent", ()), plan.get("likely")) if made.defender else None
    html["likely"] = likely_html(made, likely or ())
    rows = [target_row(one, asks_of(one), is_first=one is made) for one in (made, *made.more)] if made.more else []
    return {
        "html": html,
        "calculator": calculator.id,
        "weapon": made.attacker.weapon,
        "attack": label_of(made.attack),
        "target": made.defender and made.defender.id,
        "each": None if made.attack.each is None else [field.name for field in each],
        "rows": rows,
        "likely": None if likely is None else [one.key for one in likely],
        "filled": made.filled,
        "inputs": made.inputs,
        "asks": list(dict.fromkeys(asks)),
        "errors": made.errors,
        "refused": bool(made.refusals),
        "effects": made.effects,
        "event": made.event,
    }


def _fitted(tracker: Tracker, fight: Fight[Any], plan: PanelPlan) -> PanelPlan:
    """When another weapon or attack has brought another form, only the `dice` entered so far go into it."""
    bare: PanelPlan = {**plan, "inputs": {}, "filled": {}, "target": plan["who"]}
    calculator = resolve(tracker, fight, bare).calculator
    if plan.get("form", calculator.id) == calculator.id:
        return plan
    dice = plan["dice"]
    kept = {field.name: dice[field.name] for field in calculator.fields if field.marker(Roll) and field.name in dice}
    return {**plan, "inputs": kept, "filled": {}}


def _check(tracker: Tracker, fight: Fight[Any], request: Request) -> Reply:
    """An event as it would be stored. It corrects what has happened already, so no rule refuses it."""
    event = request["check"]
    with overruling():
        return {"event": recorded(tracker, fight, event, tracker.apply(fight, event))}


def _reopen(tracker: Tracker, fight: Fight[Any], request: Request) -> Reply:
    """A stored event's plan or panel. The request's events are those before it."""
    event = request["reopen"]
    if event["do"] == ATTACK:
        return {"plan": plan_of(tracker, fight, event)}
    title, body = reopened_panel(tracker, fight, event)
    return {"title": title, "html": {"body": body}}


def _panel(tracker: Tracker, fight: Fight[Any], request: Request) -> Reply:
    if request["panel"] == "initiative":
        title, body = initiative_panel(tracker, fight)
    else:
        title, body = FIGHTER_PANELS[request["panel"]](tracker, fight, _fighter(fight, request["who"]))
    return {"title": title, "html": {"body": body}}


def _sheet(tracker: Tracker, fight: Fight[Any], request: Request) -> Reply:
    """The form for a `sheet`. If that names a fighter, also the events that would correct and copy them."""
    form = sheet_html(tracker.sheet_fields, tracker.weapon_fields, "correct", text_box("correct", "side", "Side"))
    me = fight.fighter(request["sheet"])
    return {"html": {"form": form}, "sheet": me and sheet_event(tracker, me, {}), "copy": me and newcomer(tracker, me)}


_QUESTIONS: dict[str, Callable[[Tracker, Fight[Any], Request], Reply]] = {
    "idle": lambda tracker, fight, request: {"idle": idle(tracker, resolve(tracker, fight, request["idle"]))},
    "plan": _attack,
    "check": _check,
    "reopen": _reopen,
    "panel": _panel,
    "sheet": _sheet,
    "survivors": lambda tracker, fight, _: {"survivors": survivors(tracker, fight)},
}
