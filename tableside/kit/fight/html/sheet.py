"""The inside of a form for a fighter or a saved character: a name, the sheet's fields, and its named weapons."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.kit.fields import Field
from tableside.kit.fight.tracker import MAX_NAME
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes


def sheet_html(fields: Sequence[Field], weapon_fields: Sequence[str], prefix: str, beside_name: str = "") -> str:
    """The weapon's fields stand once. The page swaps their values as the reader moves between weapons."""
    html = f'<div class="ts-fields">{text_box(prefix, "name", "Name")}{beside_name}</div>'
    html += fields_html([field for field in fields if field.name not in weapon_fields], prefix)
    if weapon_fields:
        own = [replace(field, section="") for field in fields if field.name in weapon_fields]
        html += (
            '<fieldset class="ts-group" data-weapons><legend>Weapons</legend><div class="ts-chips ts-weapons"></div>'
            f'<div class="ts-fields">{text_box(prefix, "weapon", "Weapon name")}</div>{fields_html(own, prefix)}'
            "</fieldset>"
        )
    return html


def text_box(prefix: str, part: str, label: str, **more: object) -> str:
    """A box for a part of the sheet that is not one of the ruleset's fields."""
    id = f"{prefix}-{part}"
    box = attributes(type="text", id=id, data_part=part, maxlength=MAX_NAME, **more)
    return (
        f'<div class="ts-field"><label for="{id}">{label}</label><div class="ts-control"><input{box}></div>'
        '<small><span class="ts-error" role="alert"></span></small></div>'
    )
