"""The round tracker and the saved characters of a ruleset, before the browser fills them in."""

from tableside.kit.fields import fields_of
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes
from tableside.kit.text import slug
from tableside.kit.tracker import MAX_NAME
from tableside.render.copy import COPY_BUTTONS
from tableside.sources import Project

_NEEDS_SCRIPT = '<noscript><p class="ts-note">This needs JavaScript.</p></noscript>'


def tracker_html(project: Project, ruleset: str) -> str:
    id = f"tracker-{slug(ruleset)}"
    with project.active():
        fields = fields_html(project.code.trackers[ruleset].join_fields, id)
    wrapper = attributes(class_="ts-tracker", id=id, data_tracker=ruleset, data_ruleset=ruleset, data_state="loading")
    return (
        f"<div{wrapper}>{_NEEDS_SCRIPT}"
        '<div class="ts-turnbar"><div class="ts-turn" role="status">Add fighters, then start.</div>'
        '<button type="button" data-undo disabled>Undo</button>'
        '<button type="button" class="ts-primary" data-next disabled>Start</button>'
        '<p class="ts-refusal" role="alert"></p></div><div class="ts-fight"></div>'
        '<details class="ts-more ts-join" open><summary>Add a fighter</summary><div class="ts-saved ts-chips"></div>'
        f'<form autocomplete="off" novalidate aria-label="Add a fighter">{_name(id, "Foe")}{fields}'
        '<div class="ts-buttons"><button class="ts-primary">Add</button></div></form></details>'
        f'<div class="ts-buttons" data-during hidden>{COPY_BUTTONS}'
        '<button type="button" data-end>End fight</button></div></div>'
    )


def characters_html(project: Project, ruleset: str) -> str:
    id = f"characters-{slug(ruleset)}"
    with project.active():
        fields = fields_html(fields_of(project.code.characters[ruleset]), id)
    return (
        f"<div{attributes(class_='ts-characters', id=id, data_characters=ruleset)}>{_NEEDS_SCRIPT}"
        '<div class="ts-saved ts-chips"></div>'
        '<details class="ts-more"><summary>New character</summary>'
        f'<form autocomplete="off" novalidate aria-label="Character">{_name(id, "")}{fields}'
        '<div class="ts-buttons"><button class="ts-primary">Save</button>'
        '<button type="button" data-delete hidden>Delete</button></div></form></details>'
        '<div class="ts-buttons"><button type="button" data-export>Export all data</button>'
        '<button type="button" data-import>Import</button>'
        '<input type="file" accept=".json,application/json" aria-label="File to import" hidden></div></div>'
    )


def _name(id: str, placeholder: str) -> str:
    box = attributes(type="text", id=f"{id}-name", data_name=True, maxlength=MAX_NAME, placeholder=placeholder or None)
    return (
        f'<div class="ts-field"><label for="{id}-name">Name</label><div class="ts-control"><input{box}></div>'
        '<small><span class="ts-error" role="alert"></span></small></div>'
    )
