"""What a fighter can do now. Each choice is tried, so a rule's legality and its cost are written only in its method."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tableside.kit.errors import BadInputs, Forbidden
from tableside.kit.fields import Field
from tableside.kit.fight.attacks import Plan, Resolution, attacks_of, label_of, resolve, targets_of
from tableside.kit.fight.common import CHANGE_WEAPON, FAIL, PASS
from tableside.kit.fight.events import ATTACK, Event
from tableside.kit.fight.marks import Owed, whole
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.rules import Attack
from tableside.kit.fight.tracker import Tracker, event_title
from tableside.kit.fight.wording import health_of
from tableside.kit.markers import Other


class Action(NamedTuple):
    title: str
    event: Event
    """What a tap records. An attack's has only `who` and `attack`, for the panel to go on from."""
    price: str = ""
    fields: tuple[Field, ...] = ()
    """The form that must be filled in first, if any."""


def attack_actions(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> Iterator[Action]:
    """The attacks that would not be refused, with the weapon in hand, against at least one fighter."""
    for attack in attacks_of(tracker, fight, me):
        if made := _allowed(tracker, fight, me, attack):
            event = Event(do=ATTACK, who=me.id, attack=label_of(attack))
            paid = Event(**event, weapon=made.attacker.weapon, effects=made.so_far)
            yield Action(event["attack"], event, _price(tracker, me, tracker.apply(fight, paid)))


def _allowed(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], attack: Attack) -> Resolution | None:
    """The attack on the first target against whom it would not be refused."""
    plans = (Plan(who=me.id, attack=label_of(attack), target=target.id) for target in targets_of(tracker, fight, me))
    return next((made for made in (resolve(tracker, fight, plan) for plan in plans) if not made.refusals), None)


def other_actions(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> list[Action]:
    """The ruleset's events and the changes of weapon that would not be refused. Each option of a choice is one."""
    return sorted_actions(tracker, fight, me)[0]


def sorted_actions(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> tuple[list[Action], list[Action]]:
    """Those that are allowed, and those that would be refused."""
    allowed, refused = [], []
    for action in (*_events(tracker, fight, me), *_weapon_changes(tracker, me)):
        try:
            allowed.append(action._replace(price=_price(tracker, me, tracker.apply(fight, action.event))))
        except BadInputs:
            allowed.append(action)
        except Forbidden:
            refused.append(action)
    return allowed, refused


def health_actions(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], among: Sequence[Action]) -> list[Action]:
    """The actions whose event changes the fighter's health, with any of its options."""

    def changes_health(action: Action) -> bool:
        try:
            after = tracker.apply(fight, action.event)
        except (BadInputs, Forbidden):
            return False
        return health_of(tracker, after, after.fighter(me.id) or me) != health_of(tracker, fight, me)

    names = {action.event["do"] for action in among if changes_health(action)}
    return [action for action in among if action.event["do"] in names]


def usual_attack(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str | None:
    """The fighter's last attack or else their first, or if that would be refused, one that would not.

    An attack's cost and legality are written only in its calculator, so nothing short of running that can tell.
    """
    offered = sorted(attacks_of(tracker, fight, me), key=lambda attack: label_of(attack) != me.last_attack.label)
    # One with no chance to hit, such as reading a dice log, is no stand-in for the usual attack.
    for attack in (*offered[:1], *(one for one in offered[1:] if one.chance)):
        if _allowed(tracker, fight, me, attack):
            return label_of(attack)
    return None


def check_results(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], owed: Owed) -> Iterator[Action]:
    """Passed and Failed, for a check that the fighter owes."""
    for title, name, result in (("Passed", PASS, owed.passes), ("Failed", FAIL, owed.fails)):
        if callable(result):
            fields = tracker.event_fields(fight, me, tracker.methods[result.__name__])
            yield Action(title, Event(do=result.__name__, who=me.id), fields=fields)
        else:
            yield Action(title, Event(do=name, who=me.id, inputs={"text": owed.text}))


def _events(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> Iterator[Action]:
    for name, method in tracker.offered(fight, me).items():
        title, fields = event_title(method), tracker.event_fields(fight, me, method)
        if len(fields) != 1 or fields[0].kind != "choice" or fields[0].optional or fields[0].every(Other):
            yield Action(title, Event(do=name, who=me.id), fields=fields)
            continue
        [field] = fields
        for option in field.options:
            words = option.shown or option.word
            # A title that ends in an ellipsis only stands for its options.
            words = words if title.endswith("…") else f"{title}: {words}"
            yield Action(words, Event(do=name, who=me.id, inputs={field.name: option.word}))


def _weapon_changes(tracker: Tracker, me: Fighter[Any]) -> Iterator[Action]:
    def change(title: str, **inputs: str) -> Action:
        return Action(title, Event(do=CHANGE_WEAPON, who=me.id, inputs=inputs))

    for weapon in me.weapons:
        if weapon.name != me.weapon:
            yield change(f"Take up {weapon.name}", weapon=weapon.name)
        if tracker.rules.has_off_hand and not me.holds(weapon.name):
            yield change(f"Take {weapon.name} in the off hand", weapon=weapon.name, off_hand="true")
    if me.other_weapon is not None:
        yield change(f"Put away {me.other_weapon}", off_hand="true")


def _price(tracker: Tracker, before: Fighter[Any], fight: Fight[Any]) -> str:
    after = fight.fighter(before.id) or before
    parts = []
    for allowance in tracker.rules.all_allowances:
        amount = whole(after.spent(allowance) - before.spent(allowance))
        if allowance.unit and amount > 0:
            plural = "" if amount == 1 or allowance.unit.isupper() else "s"
            parts.append(f"{amount} {allowance.unit}{plural}")
    return tracker.rules.price_of(before, after) or ", ".join(parts)
