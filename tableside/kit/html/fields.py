"""Where each field goes in a form. The signature decides: see `place_of`."""

from collections.abc import Sequence
from typing import Literal, get_args

from tableside.kit.fields import Field
from tableside.kit.html.controls import field_html
from tableside.kit.html.markup import attributes, escape
from tableside.kit.markers import Fact, From, Pick, Roll, Tray
from tableside.kit.refill import visible_inputs

Layout = Literal["plain", "calculator", "short", "compact"]
Place = Literal["view", "picker", "stats"]


def fields_html(
    fields: Sequence[Field], prefix: str, layout: Layout = "plain", asks: Sequence[str] = (), onward: str = ""
) -> str:
    """The fields of a form. `prefix` makes their ids unique in the page.

    A `plain` form shows every field, with the keyword-only ones folded. A `calculator` starts with the fields that
    its result `asks` for, or else its dice, then the HTML in `onward`, then chips for its modifiers. A `short` one
    starts with its stats folded too. A `compact` one keeps all the rest in the chips' picker.
    """
    by_name = {field.name: field for field in fields}
    owners = _owners(fields)
    drawn = {field.name: field_html(field, by_name, prefix, owners.get(field.name, "")) for field in fields}
    if layout == "plain":
        return _sections([one for one in fields if not one.folded], drawn) + _more(fields, drawn)

    asked = [name for name in dict.fromkeys(asks) if name in by_name] or [f.name for f in fields if f.marker(Roll)]
    # As in `showAsked`: a choice may decide which die comes next, but plain numbers wait below the dice.
    asked.sort(key=lambda name: by_name[name].kind in ("int", "float") and not by_name[name].marker(Roll))
    top = "".join(drawn[name] for name in asked)
    # An asked field goes back to its own place once it is no longer asked for.
    drawn |= {name: f"<span{attributes(data_home=name, hidden=True)}></span>" for name in asked}
    places = {field.name: place_of(field, fields) for field in fields}
    headings = list(dict.fromkeys(["", *(field.section for field in fields)]))
    ordered = sorted(fields, key=lambda field: headings.index(field.section))
    in_view, picked, stats = ([one for one in ordered if places[one.name] == place] for place in get_args(Place))
    top = f'<div class="ts-fields ts-asked">{top}</div>'
    if layout == "compact":
        others = [field for field in ordered if places[field.name] != "stats"]
        return top + _picker(others, drawn, _stats(stats, drawn, unfolded=False))
    middle = [_sections(in_view, drawn), _picker(picked, drawn)]
    if asked and _holds_modifiers(picked):
        middle.reverse()
    return (
        f'{top}<div class="ts-next">{onward}</div>{"".join(middle)}'
        f'<div class="ts-fields ts-people" hidden></div>{_stats(stats, drawn, unfolded=layout != "short")}'
    )


def fields_in_sight(fields: Sequence[Field], asks: Sequence[str]) -> list[Field]:
    """Those that a calculator shows at its start, if it is not short."""
    defaults = {field.name: field.default_text for field in fields}
    shown = visible_inputs(fields, defaults)
    applying = [field for field in fields if field.name in shown]
    return [
        field
        for field in applying
        if field.name in asks
        or (field.every(Roll) and not asks)
        or (place_of(field, fields) != "picker" and not field.folded)
    ]


def place_of(field: Field, fields: Sequence[Field]) -> Place:
    """Where a calculator keeps a field while its result does not ask for it."""
    if field.marker(Roll):
        return "picker"
    # A stat stays one when a fight may supply another, such as the off hand's. A rare choice is a modifier.
    if field.marker(From) and (not field.folded or field.kind in ("int", "float")):
        return "stats"
    if field.marker(Fact):
        # A tick box already is a chip, so a common one has no need of the picker.
        return "view" if field.kind == "bool" and not field.folded else "picker"
    if field.marker(From):
        return "stats"
    if field.folded:
        return "picker"
    # Beside dice, a list of picks is a list of modifiers. Without them it is what the calculator is about.
    if field.kind == "several" and any(other.marker(Roll) or other.marker(Tray) for other in fields):
        return "picker"
    return "view"


def _owners(fields: Sequence[Field]) -> dict[str, str]:
    """Whose each field is, where it shares its label or its rows with another: "Defender".

    Those under the form's first heading are the acting side's, which goes without saying.
    """
    alike: dict[str, list[Field]] = {}
    for field in fields:
        for key in (field.label, *(f"table:{pick.table} {pick.where}" for pick in field.every(Pick))):
            alike.setdefault(key, []).append(field)
    owners = {}
    for twins in alike.values():
        plain = next((field for field in twins if field.section == fields[0].section), None)
        for field in twins:
            if len(twins) > 1 and field is not plain:
                shares_heading = any(other.section == field.section for other in twins if other is not field)
                owners[field.name] = field.label if shares_heading or not field.section else field.section
    return owners


def _sections(fields: Sequence[Field], drawn: dict[str, str]) -> str:
    sections: dict[str, list[str]] = {}
    for field in fields:
        sections.setdefault(field.section, []).append(drawn[field.name])
    parts = []
    for title, members in sections.items():
        body = f'<div class="ts-fields">{"".join(members)}</div>'
        parts.append(f'<fieldset class="ts-group"><legend>{escape(title)}</legend>{body}</fieldset>' if title else body)
    return "".join(parts)


def _more(fields: Sequence[Field], drawn: dict[str, str]) -> str:
    more = _sections([field for field in fields if field.folded], drawn)
    return f'<details class="ts-more"><summary>More</summary>{more}</details>' if more else ""


def _stats(fields: Sequence[Field], drawn: dict[str, str], unfolded: bool, title: str = "Stats") -> str:
    if not fields:
        return ""
    common = [field for field in fields if not field.folded]
    rare = [field for field in fields if field.folded]
    if common:
        body = _sections(common, drawn) + _stats(rare, drawn, unfolded=False, title="More stats")
    else:
        body = _sections(rare, drawn)
    fold = attributes(class_="ts-stats", open=unfolded and bool(common), data_rare=not common)
    return f"<details{fold}><summary>{title} <span></span></summary>{body}</details>"


def _holds_modifiers(fields: Sequence[Field]) -> bool:
    return any(field.kind == "several" or field.marker(Tray) or field.marker(Fact) for field in fields)


def _picker(fields: Sequence[Field], drawn: dict[str, str], more: str = "") -> str:
    if not fields and not more:
        return ""
    title = "Modifiers" if _holds_modifiers(fields) else "More"
    return (
        f'<div class="ts-modifiers"><details class="ts-adder"><summary>{title}</summary>'
        f'{_sections(fields, drawn)}{more}<button type="button" class="ts-primary" data-done-picking>Done</button>'
        '</details><span class="ts-active"></span></div>'
    )
