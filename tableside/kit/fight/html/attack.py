"""The parts of the attack panel that change as an attack goes on."""

import re
from collections.abc import Sequence
from typing import Any

from tableside.kit.effects import CONDITION, DAMAGE
from tableside.kit.fight.actions import health_actions, other_actions
from tableside.kit.fight.attacks import Resolution, attacks_of, chance_against, fields_for_each, label_of, targets_of
from tableside.kit.fight.common import FALL
from tableside.kit.fight.events import Event
from tableside.kit.fight.html.forms import button, condition_terms, fields_apart
from tableside.kit.fight.html.roster import name_html, side_colour
from tableside.kit.fight.likely import Modifier, chance_with
from tableside.kit.fight.model import Fight
from tableside.kit.fight.tracker import Tracker, event_title
from tableside.kit.fight.wording import call_text, health_of
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.html.result import result_html
from tableside.kit.markers import Fact
from tableside.kit.report import percent

_NAMES_TARGET = re.compile(r"\b(target|foe|opponent|defender)", re.IGNORECASE)


def attack_html(tracker: Tracker, fight: Fight[Any], resolution: Resolution) -> dict[str, str]:
    made = resolution.report
    result = result_html({**made, "notes": []}) if made and not made["forbidden"] else {"answer": "", "working": ""}
    notes = [note for one in (resolution, *resolution.more) if one.report for note in one.report["notes"]]
    return {
        "answer": "" if resolution.more else result["answer"],
        "notes": " ".join(map(escape, dict.fromkeys(notes))),
        "working": result["working"],
        "attacker": _attacker(tracker, fight, resolution),
        "targets": _targets(tracker, fight, resolution),
        "refusals": " ".join(link(refusal.reason, refusal.rule) for refusal in resolution.refusals),
        "outcome": " · ".join(escape(call_text(tracker, fight, effect)) for effect in resolution.effects or ()),
    }


def likely_html(made: Resolution, modifiers: Sequence[Modifier]) -> str:
    """A button for each, with the chance that it would give, or in a game without chances, its amount."""
    buttons = []
    for one in modifiers:
        field, option, chance = one.field, one.option, chance_with(made, one)
        name = field.label if field.kind == "bool" else option.shown or option.word
        if field.kind == "choice":
            name = f"{field.label}: {name}"
        elif {fact.role for fact in field.every(Fact)} == {"defender"} and not _NAMES_TARGET.search(name):
            name = f"Target: {name}"
        words = f"<span>{escape(name)}</span> <b>{escape(option.hint if chance is None else percent(chance))}</b>"
        buttons.append(
            button(words, data_sets=one.switched(made.inputs), aria_pressed=str(one.is_in(made.inputs)).lower())
        )
    return "".join(buttons)


def target_row(made: Resolution, asks: Sequence[str], *, is_first: bool) -> dict[str, object]:
    """One of several targets. The first one's own dice are in the main form."""
    id, name = (made.defender.id, made.defender.name) if made.defender else (0, "")
    own = [] if is_first else [one for one in fields_for_each(made) if one.name in asks or one.name in made.errors]
    return {
        "id": id,
        "name": name,
        "answer": made.report["answer"] if made.report else "",
        "asks": [one.name for one in own],
        "form": fields_apart(own, made.calculator.fields, made.inputs, f"target-{id}"),
        "inputs": {one.name: made.inputs.get(one.name, one.default_text) for one in own},
        "errors": {} if is_first else made.errors,
    }


def editor_html(tracker: Tracker, fight: Fight[Any], resolution: Resolution) -> str:
    """A form for each effect of the outcome, and a menu of the few things that can be added to it."""
    items = "".join(_effect(tracker, fight, at, effect) for at, effect in enumerate(resolution.effects or ()))
    groups = ""
    for me in filter(None, (resolution.defender, *(one.defender for one in resolution.more), resolution.attacker)):
        wounds = [
            action.event["do"] for action in health_actions(tracker, fight, me, other_actions(tracker, fight, me))
        ]
        names = dict.fromkeys([DAMAGE, *wounds, CONDITION, FALL])
        options = "".join(
            f'<option value="{me.id} {name}">{escape(event_title(tracker.methods[name]))}</option>' for name in names
        )
        groups += f"<optgroup{attributes(label=me.name)}>{options}</optgroup>"
    terms = "".join(f"<option{attributes(value=mark.text)}>" for mark in condition_terms(tracker))
    return (
        f'<ul class="ts-effects">{items}</ul><div class="ts-control">'
        f'<select data-add-effect aria-label="Add to the outcome"><option value="">Add to the outcome…</option>{groups}'
        f'</select></div><datalist id="ts-conditions">{terms}</datalist>'
    )


def _effect(tracker: Tracker, fight: Fight[Any], at: int, effect: Event) -> str:
    me, method = fight.fighter(effect.get("who")), tracker.methods.get(effect["do"])
    title, fields = effect["do"], ""
    if me and method:
        title = f"{me.name}: {event_title(method)}"
        fields = fields_html(tracker.event_fields(fight, me, method), f"effect-{at}")
    drop = attributes(type="button", data_drop_effect=at, aria_label=f"Leave out {title}")
    return (
        f"<li><b>{escape(title)}</b><button{drop}>×</button>"
        f'<form data-effect="{at}" autocomplete="off" novalidate>{fields}</form></li>'
    )


def _attacker(tracker: Tracker, fight: Fight[Any], resolution: Resolution) -> str:
    me = resolution.attacker
    labels = [label_of(attack) for attack in attacks_of(tracker, fight.with_fighter(me), me)]
    return (
        f'<b class="ts-title">{name_html(me)}</b>'
        + _menu("weapon", [weapon.name for weapon in me.weapons], me.weapon)
        + (_menu("attack", labels, label_of(resolution.attack)) if len(tracker.rules.attacks) > 1 else "")
    )


def _menu(part: str, choices: Sequence[str], chosen: str) -> str:
    if len(choices) < 2:
        return f"<small>{escape(chosen)}</small>" if chosen else ""
    options = "".join(
        f"<option{attributes(value=choice, selected=choice == chosen)}>{escape(choice)}</option>" for choice in choices
    )
    return f'<select data-choose="{part}" aria-label="{part.capitalize()}">{options}</select>'


def _targets(tracker: Tracker, fight: Fight[Any], resolution: Resolution) -> str:
    chosen = [one.defender.id for one in (resolution, *resolution.more) if one.defender]
    buttons = []
    for target in targets_of(tracker, fight, resolution.attacker):
        chance = None if tracker.is_fallen(fight, target) else chance_against(tracker, fight, resolution, target)
        marks = attributes(
            type="button",
            data_target=target.id,
            data_side=side_colour(fight, target),
            aria_pressed=str(target.id in chosen).lower(),
        )
        buttons.append(
            f"<button{marks}><b>{name_html(target)}</b> <small>{escape(health_of(tracker, fight, target))}</small> "
            f"<span data-chance>{'' if chance is None else escape(percent(chance))}</span></button>"
        )
    return "".join(buttons)
