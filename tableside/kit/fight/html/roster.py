"""A fight as HTML: who acts now and next, and the roster, with a row for each fighter."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tableside.kit.effects import CONDITION, DAMAGE, END_CONDITION
from tableside.kit.fight.common import FALL, NOTE, RISE
from tableside.kit.fight.events import LEAVE, NEXT
from tableside.kit.fight.model import Fight, Fighter, Slot, Tag
from tableside.kit.fight.tracker import Tracker, event_title
from tableside.kit.fight.wording import health_of, left_of, mark_text, marks_of, turn_now
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes, escape, link

SHOWN_EVENTS = 3
"""How many of the ruleset's buttons an open row shows. The rest are under More."""
SIDE_COLOURS = 4


def fight_html(tracker: Tracker, fight: Fight[Any], opened: int | None = None) -> dict[str, str]:
    """The contents of a tracker's `turn` and `fight` parts. The acting fighter's row is open, and so is `opened`'s."""
    order = tracker.order(fight)
    standing: list[str] = []
    fallen: list[str] = []
    for me in _in_turn(fight, order):
        rows = fallen if tracker.is_fallen(fight, me) and not fight.acting(me) else standing
        rows.append(_row(tracker, fight, me, order, fight.acting(me) or me.id == opened))
    roster = f'<ul class="ts-roster">{"".join(standing)}</ul>' if standing else ""
    if fallen:
        roster += _fold("fallen", f"{len(fallen)} fallen", f'<ul class="ts-roster">{"".join(fallen)}</ul>', "ts-more")
    if order:
        roster += _fold("order", "Order of the round", _order(fight, order), "ts-more")
    return {"turn": _turn(tracker, fight), "fight": roster}


def _in_turn(fight: Fight[Any], order: Sequence[Slot]) -> list[Fighter[Any]]:
    """The one who acts, then those still to act this round, then the others in the order of the next."""
    ids = [slot.fighter for slot in order if slot.key not in fight.done] + [slot.fighter for slot in order]
    places = {id: at for at, id in reversed(list(enumerate(ids)))}
    return sorted(fight.fighters, key=lambda me: (not fight.acting(me), places.get(me.id, len(ids))))


def _name(fight: Fight[Any], slot: Slot) -> str:
    fighter = fight.fighter(slot.fighter)
    return escape(fighter.name if fighter else "")


def _turn(tracker: Tracker, fight: Fight[Any]) -> str:
    if not fight.fighters:
        return "Add fighters, then start."
    following = tracker.apply(fight, {"do": NEXT})
    then = f"<span data-up-next>{_name(following, following.now)}</span>" if following.now else "nobody"
    if not fight.round:
        return f"<small>First: {then}</small>"
    if following.round != fight.round:
        then += " (new round)"
    now = turn_now(tracker, fight)
    label = f" · {escape(now.turn.label)}" if now and now.turn.label else ""
    return (
        f"<small>Round <span data-round>{fight.round}</span>{label}</small> "
        f"<b data-now>{_name(fight, now) if now else 'Nobody can act'}</b> <small>Next: {then}</small>"
    )


def _order(fight: Fight[Any], order: Sequence[Slot]) -> str:
    items = []
    for slot in order:
        is_now = fight.now is not None and fight.now.key == slot.key
        marks = attributes(aria_current="step" if is_now else None, data_done=slot.key in fight.done)
        items.append(f"<li{marks}><span>{_name(fight, slot)}</span> <small>{escape(slot.turn.label)}</small></li>")
    return f'<ol class="ts-order">{"".join(items)}</ol>'


def side_colour(fight: Fight[Any], me: Fighter[Any]) -> int | None:
    sides = list(dict.fromkeys(fighter.side for fighter in fight.fighters if fighter.side))
    return sides.index(me.side) % SIDE_COLOURS if me.side else None


def _row(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], order: Sequence[Slot], is_open: bool) -> str:
    status = tracker.rules.status(fight, me)
    details = [me.side]
    if not fight.round:
        details += [slot.turn.label for slot in order if slot.fighter == me.id and slot.number == 0]
    head = (
        f'<b class="ts-title">{escape(me.name)}</b> <small>{escape(" · ".join(filter(None, details)))}</small> '
        f'<span data-tag="health">{escape(health_of(tracker, fight, me))}</span> '
    )
    if not is_open:
        free = [Tag(mark_text(fight, mark)) for mark in marks_of(me)]
        tags = _tags([*status.conditions, *free], "condition", False) + _tags(
            left_of(tracker, fight, me), "left", False
        )
        head += f'<span class="ts-tags">{tags}{_note_text(me)}</span>'
    if fight.acting(me):
        row = f'<div class="ts-fighter">{head}</div>'
    else:
        toggle = attributes(type="button", class_="ts-fighter", data_open_row=True, aria_expanded=str(is_open).lower())
        row = f"<button{toggle}>{head}</button>"
    marks = attributes(data_who=me.id, data_acting=fight.acting(me), data_side=side_colour(fight, me))
    return f"<li{marks}>{row}{_opened(tracker, fight, me) if is_open else ''}</li>"


def _tags(tags: Sequence[Tag], kind: str, linked: bool = True) -> str:
    return "".join(f'<span data-tag="{kind}">{link(tag.text, tag.rule if linked else "")}</span> ' for tag in tags)


def _note_text(me: Fighter[Any]) -> str:
    return f"<i>{escape(me.note)}</i>" if me.note else ""


def _opened(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    status = tracker.rules.status(fight, me)
    tags = _tags(status.conditions, "condition")
    for condition in marks_of(me):
        ending = attributes(
            type="button", data_do=END_CONDITION, data_inputs={"text": condition.text}, data_tag="condition"
        )
        tags += f'<button{ending} title="End this condition">{escape(mark_text(fight, condition))} ×</button> '
    tags += _tags(left_of(tracker, fight, me), "left")

    own = [_event(tracker, fight, me, name, method) for name, method in tracker.offered(fight, me).items()]
    common = DAMAGE, CONDITION, RISE if me.out else FALL
    damage, condition_form, fall = (_event(tracker, fight, me, name, tracker.methods[name]) for name in common)
    note_form = _note(tracker, fight, me)
    can_attack = tracker.rules.attacks and fight.round and len(fight.fighters) > 1
    attack = '<button type="button" class="ts-primary" data-attack>Attack</button>' if can_attack else ""
    correct = '<button type="button" data-correct>Correct sheet</button>'
    leave = f'<button type="button" data-do="{LEAVE}">Remove</button>'
    shown = [attack, *own[:SHOWN_EVENTS], damage]
    folded = [*own[SHOWN_EVENTS:], condition_form, note_form, correct, fall, leave]
    if not fight.round:
        shown, folded = [correct, leave], [*own, damage, condition_form, note_form]
    more = _fold(f"{me.id}-more", "More", f'<div class="ts-buttons">{"".join(folded)}</div>')
    return f'<p class="ts-tags">{tags}{_note_text(me)}</p><div class="ts-buttons">{"".join(shown)}{more}</div>'


def _fold(key: str, title: str, body: str, kind: str = "ts-event") -> str:
    """`key` lets the page keep a fold open, and its form filled, when the roster is drawn again."""
    return f'<details class="{kind}" data-fold="{key}"><summary>{escape(title)}</summary>{body}</details>'


def _form(me: Fighter[Any], name: str, title: str, fields: str) -> str:
    submit = '<div class="ts-buttons"><button class="ts-primary">Record</button></div>'
    form = attributes(data_do=name, aria_label=title, autocomplete="off", novalidate=True)
    return _fold(f"{me.id}-{name}", title, f"<form{form}>{fields}{submit}</form>")


def _note(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    [field] = tracker.event_fields(fight, me, tracker.methods[NOTE])
    return _form(me, NOTE, "Note", fields_html([replace(field, default=me.note)], f"fighter-{me.id}-{NOTE}"))


def _event(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], name: str, method: Callable[..., Any]) -> str:
    title, fields = event_title(method), tracker.event_fields(fight, me, method)
    if not fields:
        return f'<button type="button" data-do="{name}">{escape(title)}</button>'
    if len(fields) > 1 or fields[0].kind != "choice":
        return _form(me, name, title, fields_html(fields, f"fighter-{me.id}-{name}"))
    # The tap on a choice is the whole answer, so there is no form to send.
    [field] = fields
    choices = [(option.word, option.shown or option.word) for option in field.options]
    if field.optional:
        choices.append(("", "none"))
    buttons = "".join(
        f"<button{attributes(type='button', data_do=name, data_inputs={field.name: word})}>{escape(text)}</button>"
        for word, text in choices
    )
    return _fold(
        f"{me.id}-{name}", title, f'<div class="ts-buttons"><small>{escape(field.label)}</small>{buttons}</div>'
    )
