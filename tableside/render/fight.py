"""The Fight page and the saved characters of a ruleset, before the browser fills them in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tableside.kit.fields import Field, fields_of
from tableside.kit.fight.creatures import example_events
from tableside.kit.fight.evening import newcomer
from tableside.kit.fight.html.forms import button
from tableside.kit.fight.html.sheet import sheet_html, text_box
from tableside.kit.fight.model import Fighter
from tableside.kit.fight.tracker import MAX_NAME, Tracker
from tableside.kit.html.markup import attributes, escape
from tableside.kit.markers import Roll
from tableside.kit.text import slug
from tableside.render.copy import COPY_BUTTONS
from tableside.sources import Project

_NEEDS_SCRIPT = '<noscript><p class="ts-note">This needs JavaScript.</p></noscript>'
_TURN_BAR = (
    '<div class="ts-turnbar"><p class="ts-refusal" role="alert"></p>'
    '<div class="ts-turn" role="status">Add fighters, then start.</div>'
    '<button type="button" data-redo data-counts hidden>Redo</button>'
    '<button type="button" data-undo data-counts disabled>Undo</button>'
    '<button type="button" class="ts-primary" data-next disabled>Start</button>'
    '<button type="button" class="ts-primary" data-next-fight hidden>Next fight</button></div>'
)
_ATTACK_PANEL = (
    '<section class="ts-panel ts-attack" aria-label="Attack" hidden>'
    '<header><div class="ts-control" data-slot="attacker"></div><button type="button" data-cancel>Cancel</button>'
    '</header><div class="ts-panel-body">'
    '<div class="ts-targets" data-slot="targets" role="group" aria-label="Target"></div>'
    '<form data-slot="form" autocomplete="off" novalidate aria-label="Dice and modifiers"></form>'
    '<ul class="ts-rows" data-slot="rows" aria-label="Each target"></ul>'
    '<details class="ts-more" data-editor><summary>Edit the outcome</summary><div></div></details>'
    '<details class="ts-more"><summary>Working</summary><div class="ts-working" data-slot="working"></div></details>'
    '</div><footer><div role="status"><p class="ts-verdict" data-slot="answer"></p>'
    '<p class="ts-consequences" data-slot="outcome"></p><p class="ts-consequences" data-slot="notes"></p>'
    '<p class="ts-refusal" data-slot="refusals"></p></div>'
    '<div class="ts-buttons"><button type="button" data-roll-all>Roll all</button>'
    '<button type="button" data-overrule-attack hidden>Overrule</button>'
    '<button type="button" class="ts-primary" data-apply disabled>Apply</button></div></footer></section>'
)
_CORRECTION_PANEL = (
    '<section class="ts-panel ts-correction" aria-label="Correct a sheet" hidden>'
    '<header><b class="ts-title">Correct the sheet</b><button type="button" data-cancel>Cancel</button></header>'
    '<div class="ts-panel-body"></div><footer><p class="ts-refusal" role="alert"></p><div class="ts-buttons">'
    '<button type="button" class="ts-primary" data-save-correction>Save</button></div></footer></section>'
)
_ACTIONS_PANEL = (
    '<section class="ts-panel ts-actions" aria-label="Actions" hidden>'
    '<header><b class="ts-title"></b><button type="button" data-cancel>Cancel</button></header>'
    '<div class="ts-panel-body"></div><footer><p class="ts-refusal" role="alert"></p></footer></section>'
)
_LOG = (
    '<div class="ts-beside"><div><div class="ts-acting"></div><details class="ts-more ts-log" hidden>'
    '<summary>Log</summary><ol></ol><div class="ts-buttons"><span class="ts-control">'
    f'<select data-post-round aria-label="Round to copy"></select></span>{COPY_BUTTONS}</div></details></div></div>'
)
_MOST_SAMPLES = 6


def tracker_html(project: Project, ruleset: str) -> str:
    id, tracker = f"tracker-{slug(ruleset)}", project.code.trackers[ruleset]
    with project.active():
        example = example_events(tracker)
        joining = _joining(tracker, id, tracker.play(example).fighters)
    wrapper = attributes(
        class_="ts-tracker",
        id=id,
        data_tracker=ruleset,
        data_ruleset=ruleset,
        data_state="loading",
    )
    start = ""
    if example:
        # The script enables it, so that no early tap is lost.
        start = f"<button{attributes(type='button', data_example=example, disabled=True)}>Example fight</button>"
    return (
        f'<div{wrapper}>{_NEEDS_SCRIPT}<div class="ts-tracker-main">{_TURN_BAR}'
        '<div class="ts-versions"></div><div class="ts-changed" role="status"></div><div class="ts-fight"></div>'
        f'{_LOG}<div class="ts-buttons ts-fight-tools">{start}'
        '<button type="button" data-end hidden>End fight</button></div>'
        f"{_fights(id)}{joining}</div>{_ATTACK_PANEL}{_CORRECTION_PANEL}{_ACTIONS_PANEL}</div>"
    )


def characters_html(project: Project, ruleset: str) -> str:
    id, character = f"characters-{slug(ruleset)}", project.code.characters[ruleset]
    side = text_box(id, "side", "Side", placeholder="Party")
    with project.active():
        sheet = sheet_html(fields_of(character), getattr(character, "weapon_fields", ()), id, side)
    return (
        f"<div{attributes(class_='ts-characters', id=id, data_characters=ruleset)}>{_NEEDS_SCRIPT}"
        '<div class="ts-saved"></div><details class="ts-more"><summary>New character</summary>'
        f'<form autocomplete="off" novalidate aria-label="Character">{sheet}'
        '<div class="ts-buttons"><button class="ts-primary">Save</button>'
        '<button type="button" data-discard hidden>Discard changes</button>'
        '<button type="button" data-delete hidden>Delete</button></div></form></details></div>'
    )


def _joining(tracker: Tracker, id: str, samples: Sequence[Fighter[Any]]) -> str:
    fields = [_with_typical_values(field, samples) for field in tracker.sheet_fields]
    models = "".join(button(escape(me.name), data_sample=newcomer(tracker, me)) for me in samples[:_MOST_SAMPLES])
    start = f'<div class="ts-chips ts-samples"><small>Start from</small>{models}</div>' if models else ""
    beside_name = text_box(id, "side", "Side", list=f"{id}-sides") + text_box(
        id, "count", "How many", inputmode="numeric", placeholder="1"
    )
    saving, kept = "", None
    if tracker.character:
        saving = '<label class="ts-chip"><input type="checkbox" data-part="save">Save as a character</label>'
        kept = [field.name for field in fields_of(tracker.character)]
    form = attributes(autocomplete="off", novalidate=True, aria_label="Add a fighter", data_character_fields=kept)
    return (
        '<details class="ts-more ts-join" open><summary>Add a fighter</summary><div class="ts-saved"></div>'
        f"<form{form}>{start}{sheet_html(fields, tracker.weapon_fields, id, beside_name)}"
        f'<datalist id="{id}-sides"></datalist>'
        f'<div class="ts-buttons"><button class="ts-primary">Add</button>{saving}</div></form></details>'
    )


def _with_typical_values(field: Field, samples: Sequence[Fighter[Any]]) -> Field:
    """A bare number says nothing of its scale, so its help gives the range of the example's fighters."""
    if field.kind not in ("int", "float") or field.every(Roll):
        return field
    values = sorted({me.sheet[field.name] for me in samples} - {None})
    if len(values) < 2:
        return field
    return replace(field, help=f"{field.help} Samples: {values[0]:g} to {values[-1]:g}.".strip())


def _fights(id: str) -> str:
    name = attributes(type="text", id=f"{id}-title", data_fight_name=True, maxlength=MAX_NAME)
    return (
        '<details class="ts-more ts-fights" hidden><summary>Fights</summary>'
        f'<div class="ts-field"><label for="{id}-title">Name of this fight</label>'
        f'<div class="ts-control"><input{name}></div></div>'
        '<div class="ts-buttons"><button type="button" data-new hidden>New fight</button></div><ul></ul>'
        '<details class="ts-more ts-deleted" hidden><summary>Deleted</summary><ul></ul>'
        '<button type="button" data-erase>Erase for good</button></details></details>'
    )
