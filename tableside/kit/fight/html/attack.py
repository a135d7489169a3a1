"""The parts of the attack panel that change as an attack goes on."""

from collections.abc import Sequence
from typing import Any

from tableside.kit.effects import CONDITION, DAMAGE
from tableside.kit.fight.attacks import Resolution, attacks_of, chance_against, label_of, targets_of
from tableside.kit.fight.common import FALL
from tableside.kit.fight.events import Event
from tableside.kit.fight.html.roster import side_colour
from tableside.kit.fight.model import Fight
from tableside.kit.fight.tracker import Tracker, event_title
from tableside.kit.fight.wording import call_text, health_of
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.html.result import result_html
from tableside.kit.report import percent


def attack_html(tracker: Tracker, fight: Fight[Any], resolution: Resolution) -> dict[str, str]:
    made = resolution.report
    result = result_html(made) if made and not made["forbidden"] else {"answer": "", "working": ""}
    return {
        "answer": result["answer"],
        "working": result["working"],
        "attacker": _attacker(tracker, fight, resolution),
        "targets": _targets(tracker, fight, resolution),
        "refusals": " ".join(link(refusal.reason, refusal.rule) for refusal in resolution.refusals),
        "outcome": " · ".join(escape(call_text(tracker, fight, effect)) for effect in resolution.effects or ()),
    }


def editor_html(tracker: Tracker, fight: Fight[Any], resolution: Resolution) -> str:
    """A form for each effect of the outcome, and a menu that adds another."""
    items = "".join(_effect(tracker, fight, at, effect) for at, effect in enumerate(resolution.effects or ()))
    names = [DAMAGE, CONDITION, FALL, *(name for name in tracker.methods if name.isidentifier())]
    groups = ""
    for me in filter(None, (resolution.defender, resolution.attacker)):
        options = "".join(
            f'<option value="{me.id} {name}">{escape(event_title(tracker.methods[name]))}</option>' for name in names
        )
        groups += f"<optgroup{attributes(label=me.name)}>{options}</optgroup>"
    return (
        f'<ul class="ts-effects">{items}</ul><div class="ts-control">'
        f'<select data-add-effect aria-label="Add to the outcome"><option value="">Add to the outcome…</option>{groups}'
        "</select></div>"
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
        f'<b class="ts-title">{escape(me.name)}</b>'
        + _menu("weapon", [weapon.name for weapon in me.weapons], me.weapon)
        + _menu("attack", labels, label_of(resolution.attack))
    )


def _menu(part: str, choices: Sequence[str], chosen: str) -> str:
    if len(choices) < 2:
        return f"<small>{escape(chosen)}</small>" if chosen else ""
    options = "".join(
        f"<option{attributes(value=choice, selected=choice == chosen)}>{escape(choice)}</option>" for choice in choices
    )
    return f'<select data-choose="{part}" aria-label="{part.capitalize()}">{options}</select>'


def _targets(tracker: Tracker, fight: Fight[Any], resolution: Resolution) -> str:
    buttons = []
    for target in targets_of(tracker, fight, resolution.attacker):
        chance = None if tracker.is_fallen(fight, target) else chance_against(tracker, fight, resolution, target)
        marks = attributes(
            type="button",
            data_target=target.id,
            data_side=side_colour(fight, target),
            aria_pressed=str(resolution.defender is not None and resolution.defender.id == target.id).lower(),
        )
        buttons.append(
            f"<button{marks}><b>{escape(target.name)}</b> <small>{escape(health_of(tracker, fight, target))}</small> "
            f"<span data-chance>{'' if chance is None else escape(percent(chance))}</span></button>"
        )
    return "".join(buttons)
