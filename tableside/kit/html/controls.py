"""One field as a labelled form control."""

from tableside.kit.fields import REQUIRED, SEPARATOR, Field, Option
from tableside.kit.html.markup import attributes, escape, roll_data
from tableside.kit.inputs import followed_cells, when_holds
from tableside.kit.ladder import Ladder
from tableside.kit.markers import FOLLOWED, Fact, From, Lines, Pick, Range, Roll, When
from tableside.kit.notation import dice

MAX_FACES = 9
"""A roll with no more results than this is a row of buttons."""
MAX_COUNT = 99
_LONG_OPTION = 14


def field_html(field: Field, by_name: dict[str, Field], prefix: str, owner: str = "") -> str:
    """`owner` tells the field from an earlier one like it, wherever it is named away from its heading."""
    id = f"{prefix}--{field.name}"
    faces = _faces(field)
    sources: list[From | Fact] = [*field.every(From), *field.every(Fact)]
    wrapper = attributes(
        class_="ts-field",
        data_field=field.name,
        data_kind="lines" if field.marker(Lines) else field.kind,
        data_default=field.default_text,
        data_label=field.label,
        data_owner=owner or None,
        data_was=list(field.former) or None,
        data_when=[[when.field, when.values] for when in field.every(When)] or None,
        data_roles=list(dict.fromkeys(source.role for source in sources)) or None,
        data_needed=_is_needed(field, bool(sources)),
        data_die=bool(field.marker(Roll)),
        data_wide=bool(faces) or any(len(option.shown or option.word) > _LONG_OPTION for option in field.options),
        hidden=not all(when_holds(one, by_name[one.field], by_name[one.field].default) for one in field.every(When)),
    )
    label = escape(field.label)
    note = f'<small id="{id}-note"><span class="ts-error" role="alert"></span>{escape(field.help)}</small>'
    shared = attributes(id=id, name=field.name, aria_describedby=f"{id}-note")
    if field.kind == "several":
        picks = "".join(_pick(field, option) for option in field.options)
        return f'<fieldset{wrapper}><legend>{label}</legend>{note}<div class="ts-chips">{picks}</div></fieldset>'
    if field.kind == "bool":
        box = f'<input type="checkbox"{shared}{attributes(checked=field.default is True)}>'
        return f'<div{wrapper}><label class="ts-chip">{box}{label}</label>{note}</div>'
    control = f'<div class="ts-control">{_control(field, shared)}{_roll_button(field, by_name)}</div>'
    return f'<div{wrapper}><label for="{id}">{label}</label>{control}{faces}{note}</div>'


def _is_needed(field: Field, is_a_fighters: bool) -> bool:
    """Whether it is a number that can be corrected but not removed, since its default would be another number."""
    if field.marker(Roll) or not (field.kind in ("int", "float") or field.every(Ladder)):
        return False
    return is_a_fighters or field.default not in (0, None)


def _control(field: Field, shared: str) -> str:
    if field.kind == "choice":
        return f"<select{shared}>{_options(field)}</select>"
    if field.marker(Lines):
        return f'<textarea{shared} rows="6" spellcheck="false">{escape(field.default_text)}</textarea>'
    keypad = {"int": "numeric", "float": "decimal"}.get(field.kind)
    low, high = field.bounds
    box = attributes(
        type="text",
        value=field.default_text,
        placeholder=None if field.optional else field.default_text or None,
        # An iPhone's number pad has no minus key, so a field that takes negatives gets the whole keyboard.
        inputmode=keypad if low >= 0 else None,
        data_low=low if keypad else None,
        data_high=high if keypad else None,
    )
    control = f"<input{shared}{box}>"
    if keypad is None or field.every(Roll):
        return control
    step = next((marker.step for marker in field.every(Range) if marker.step != 1), 1)
    return _stepper(field.label, -step) + control + _stepper(field.label, step)


def _stepper(label: str, by: float) -> str:
    name, sign = ("Raise", "+") if by > 0 else ("Lower", "−")
    return (
        f"<button{attributes(type='button', data_step=by, aria_label=f'{name} {label}', tabindex=-1)}>{sign}</button>"
    )


def _roll_button(field: Field, by_name: dict[str, Field]) -> str:
    roll = field.marker(Roll)
    if not roll or not roll.dice:
        return ""
    data: dict[str, object] = {"dice": roll.dice, "count": roll.count, "again": roll.again}
    followed = FOLLOWED.finditer(f"{roll.dice} {roll.count}")
    if cells := {match[0]: followed_cells(by_name[match[1]], match[2]) for match in followed if match[2]}:
        data["cells"] = cells
    name = f"Roll: {field.label}"
    if not FOLLOWED.search(roll.dice):
        data |= roll_data(dice(roll.dice))
        name = f"Roll {roll.dice}: {field.label}"
    return f"<button{attributes(type='button', data_roll=data, aria_label=name)}>Roll</button>"


def _faces(field: Field) -> str:
    roll = field.marker(Roll)
    if field.kind != "int" or not roll or not roll.dice or FOLLOWED.search(roll.dice):
        return ""
    low, high = field.bounds
    faces = [face for face in dice(roll.dice).weights if low <= face <= high]
    if len(faces) > MAX_FACES:
        return ""
    buttons = []
    for face in faces:
        pressed = "true" if face == field.default else "false"
        button = attributes(type="button", data_face=face, aria_pressed=pressed, tabindex=-1)
        text = f"{face:+d}".replace("-", "−") if face and low < 0 else face
        buttons.append(f"<button{button}>{text}</button>")
    return f'<div class="ts-faces">{"".join(buttons)}</div>'


def _options(field: Field) -> str:
    options = list(field.options)
    if field.optional or field.default is REQUIRED:
        options.insert(0, Option("", None, shown="none" if field.optional else "choose"))
    if field.default_text and all(option.word != field.default_text for option in options):
        options.append(Option(field.default_text, field.default))
    parts = []
    for option in options:
        tag = attributes(value=option.word, selected=option.word == field.default_text, data_hint=option.hint or None)
        parts.append(f"<option{tag}>{escape(option.shown or option.word)}</option>")
    return "".join(parts)


def _pick(field: Field, option: Option) -> str:
    taken = field.default_text.split(SEPARATOR).count(option.word)
    text = escape(option.shown or option.word) + (f" <b>{escape(option.hint)}</b>" if option.hint else "")
    shared = attributes(name=field.name, data_hint=option.hint or None, data_shown=option.shown or None)
    pick = field.marker(Pick)
    if pick and pick.repeat:
        count = attributes(
            data_option=option.word, value=taken, data_low=0, data_high=MAX_COUNT, aria_label=option.word
        )
        box = f'<input type="text" inputmode="numeric"{shared}{count}>'
        counter = _stepper(option.word, -1) + box + _stepper(option.word, 1)
        return f'<div class="ts-counter"><span>{text}</span><div class="ts-control">{counter}</div></div>'
    box = attributes(value=option.word, checked=taken > 0, data_group=option.group or None)
    return f'<label class="ts-chip"><input type="checkbox"{shared}{box}>{text}</label>'
