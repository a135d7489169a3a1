"""What the browser asks about a fight, and about the people whom a calculator can be filled from.

Each request carries the fight as a `checkpoint`, if it has one, and the `events` since. A checkpoint is a pickle that
this module made under one `version` of the code and tables. The browser only caches it: no link or file holds one.
"""

import binascii
import pickle
from functools import lru_cache
from typing import Any

from tableside.kit.calculators import Calculator
from tableside.kit.errors import Forbidden
from tableside.kit.fields import fields_of
from tableside.kit.fight.attacks import Plan, label_of, resolve
from tableside.kit.fight.events import Event
from tableside.kit.fight.filling import Person, filled_inputs, live_person
from tableside.kit.fight.html.attack import attack_html, editor_html
from tableside.kit.fight.html.roster import fight_html
from tableside.kit.fight.html.sheet import sheet_html, text_box
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.replay import Played, Replay, recorded
from tableside.kit.fight.rules import Rules
from tableside.kit.fight.sheets import typed_values
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import standing, turn_now
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import link
from tableside.kit.inputs import sort_inputs
from tableside.kit.markers import Fact, From

Request = dict[str, Any]
Reply = dict[str, Any]


def answer_fight(request: Request, rules: type[Rules[Any]], character: type | None, version: str) -> Reply:
    """The fight as it stands, or after a new `event`. With a `plan`, that attack. With a `sheet`, that fighter's form.

    With `keep`, the reply has a checkpoint for that many of the events.
    """
    if _is_stale(request, version):
        return {"stale": True}
    replay = _replay(rules, character, request.get("checkpoint", ""))
    tracker, played = replay.tracker, replay.play(request["events"])
    if "plan" in request:
        return _attack(tracker, played.fight, request["plan"], request.get("drawn", ""))
    if "sheet" in request:
        return _sheet(tracker, _fighter(played.fight, request["sheet"]))
    fight, reply = played.fight, dict[str, Any](changed=played.skipped, version=version)
    reply["has_wider_sheets"] = len(tracker.sheet_fields) > len(tracker.join_fields)
    if replay.events != request["events"]:
        reply["events"] = replay.events
    if "keep" in request:
        reply["checkpoint"] = _checkpoint(replay.states[request["keep"]])
    if event := request.get("event"):
        try:
            fight = tracker.apply(fight, event)
        except Forbidden as refusal:
            if not _can_be_overruled(tracker, fight, event):
                raise
            return {"overrulable": True, "failure": refusal.reason, "html": {"why": link(refusal.reason, refusal.rule)}}
        reply["event"] = recorded(tracker, played.fight, event, fight)
    return reply | _view(tracker, fight, request.get("opened"))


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
        replay = _replay(rules, character, request.get("checkpoint", ""))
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


@lru_cache(maxsize=4)
def _replay(rules: type[Rules[Any]], character: type | None, checkpoint: str) -> Replay:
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
        }
        for me in fight.fighters
    ]
    html = fight_html(tracker, fight, opened)
    return {"html": html, "round": fight.round, "turn": now.turn.label if now else "", "fighters": fighters}


def _attack(tracker: Tracker, fight: Fight[Any], plan: Plan, drawn: str) -> Reply:
    """The form is sent only when it is not the one already `drawn`."""
    resolution = resolve(tracker, fight, plan)
    calculator, html = resolution.calculator, attack_html(tracker, fight, resolution)
    # A stat that the sheet has given need not be asked for again.
    stats = [field.name for field in calculator.fields if field.marker(From) and not field.marker(Fact)]
    known = [name for name in stats if resolution.filled.get(name)]
    if drawn != calculator.id:
        html["form"] = fields_html(calculator.fields, "attack", layout="compact")
    if resolution.effects is not None:
        html["editor"] = editor_html(tracker, fight, resolution)
    return {
        "html": html,
        "calculator": calculator.id,
        "weapon": resolution.attacker.weapon,
        "attack": label_of(resolution.attack),
        "target": resolution.defender and resolution.defender.id,
        "filled": resolution.filled,
        "inputs": resolution.inputs,
        "asks": [name for name in resolution.asks if name not in known],
        "errors": resolution.errors,
        "refused": bool(resolution.refusals),
        "effects": resolution.effects,
        "event": resolution.event,
    }


def _sheet(tracker: Tracker, me: Fighter[Any]) -> Reply:
    fields = tracker.sheet_fields
    sheet = {
        "name": me.name,
        "side": me.side,
        "fields": typed_values(fields, me.sheet),
        "weapons": [{"name": weapon.name, "fields": typed_values(fields, weapon.values)} for weapon in me.weapons],
    }
    form = sheet_html(fields, tracker.weapon_fields, "correct", text_box("correct", "side", "Side"))
    return {"html": {"form": form}, "sheet": sheet}
