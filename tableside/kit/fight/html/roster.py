"""A fight as HTML: who acts now and next, and the roster, with a row for each fighter."""

import re
from collections.abc import Sequence
from typing import Any

from tableside.kit.effects import END_CONDITION
from tableside.kit.fields import SEPARATOR
from tableside.kit.fight.actions import check_results, usual_attack
from tableside.kit.fight.evening import unrolled
from tableside.kit.fight.events import LEAVE, NEXT, Event
from tableside.kit.fight.html.forms import button, event_button
from tableside.kit.fight.marks import Owed
from tableside.kit.fight.model import Fight, Fighter, Slot, Tag
from tableside.kit.fight.sheets import typed_values
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import health_of, left_of, mark_text, marks_of, turn_now
from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.links import href
from tableside.kit.refill import visible_inputs

_NUMBERED = re.compile(r"(.{12,})( \d+)")
SIDE_COLOURS = 4


def fight_html(tracker: Tracker, fight: Fight[Any], opened: int | None = None) -> dict[str, str]:
    """A tracker's `turn`, `fight` and `stats`. The acting fighter's row is open, and so is `opened`'s."""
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
    acting = fight.fighter(fight.now.fighter) if fight.now else None
    stats = f'<b class="ts-title">{escape(acting.name)}</b>{_stats(tracker, acting)}' if acting else ""
    return {"turn": _turn(tracker, fight), "fight": roster, "stats": stats}


def name_html(me: Fighter[Any]) -> str:
    """A long name is cut short before its number, which is what tells one of a pack from the next."""
    match = _NUMBERED.fullmatch(me.name)
    return f'<span class="ts-numbered"><span>{escape(match[1])}</span>{match[2]}</span>' if match else escape(me.name)


def _in_turn(fight: Fight[Any], order: Sequence[Slot]) -> list[Fighter[Any]]:
    """The one who acts, then those still to act this round, then the others in the order of the next."""
    ids = [slot.fighter for slot in order if slot.key not in fight.done] + [slot.fighter for slot in order]
    places = {id: at for at, id in reversed(list(enumerate(ids)))}
    return sorted(fight.fighters, key=lambda me: (not fight.acting(me), places.get(me.id, len(ids))))


def _name(fight: Fight[Any], slot: Slot) -> str:
    fighter = fight.fighter(slot.fighter)
    return name_html(fighter) if fighter else ""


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
    return (
        f"<small>Round <span data-round>{fight.round}</span></small> "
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
    details = [me.side]
    if not fight.round:
        details += [slot.turn.label for slot in order if slot.fighter == me.id and slot.number == 0]
    head = f'<b class="ts-title">{name_html(me)}</b> <small>{escape(" · ".join(filter(None, details)))}</small> '
    if not is_open:
        conditions = [
            *tracker.rules.status(fight, me).conditions,
            *(Tag(mark_text(fight, one)) for one in marks_of(me)),
        ]
        tags = _tags(conditions, "condition", False) + _tags(left_of(tracker, fight, me), "left", False)
        head += f'<span class="ts-tags">{tags}{_note_text(me)}</span>'
    if fight.acting(me):
        row = f'<div class="ts-fighter">{head}</div>'
    else:
        row = button(head, class_="ts-fighter", data_open_row=True, aria_expanded=str(is_open).lower())
    health = health_of(tracker, fight, me)
    label = f"{me.name}: {health or 'unhurt'}. Damage or heal"
    row += button(f'<span data-tag="health">{escape(health)}</span>', data_panel="health", aria_label=label)
    marks = attributes(data_who=me.id, data_acting=fight.acting(me), data_side=side_colour(fight, me))
    return f"<li{marks}>{row}{_opened(tracker, fight, me) if is_open else ''}</li>"


def _tags(tags: Sequence[Tag], kind: str, linked: bool = True) -> str:
    return "".join(f'<span data-tag="{kind}">{link(tag.text, tag.rule if linked else "")}</span> ' for tag in tags)


def _note_text(me: Fighter[Any]) -> str:
    return f"<i>{escape(me.note)}</i>" if me.note else ""


def _opened(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    now = turn_now(tracker, fight) if fight.acting(me) else None
    tags = f"<b data-turn>{escape(now.turn.label)}</b> " if now and now.turn.label else ""
    tags += _tags(left_of(tracker, fight, me), "left") + _tags(tracker.rules.status(fight, me).conditions, "condition")
    buttons = []
    if fight.round and (attack := usual_attack(tracker, fight, me)):
        buttons.append(button("Attack", class_="ts-primary", data_attack=attack))
    if fight.round and unrolled(tracker, me):
        buttons.append(button("Initiative", data_panel="initiative"))
    buttons.append(button("Actions", data_panel="actions"))
    if not fight.round:
        buttons += [button("Correct sheet", data_correct=True), event_button("Remove", Event(do=LEAVE, who=me.id))]
    if me.entry:
        term = attributes(class_="ts-term ts-chip", data_term=me.entry, aria_haspopup="dialog")
        buttons.append(f"<a {href(me.entry)}{term}>Stat block</a>")
    if stats := _stats(tracker, me):
        buttons.append(_fold("stats", "Stats", stats, "ts-event ts-own-stats"))
    return (
        f'<p class="ts-tags">{tags}{_marks(tracker, fight, me)}{_note_text(me)}</p>'
        f'<div class="ts-buttons">{"".join(buttons)}</div>'
    )


def _marks(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    """Each mark with a button that ends it, or for a check that is owed, a button for each result."""
    html = ""
    for at, mark in enumerate(me.conditions):
        if not mark.shown:
            continue
        text = mark_text(fight, mark)
        which = sum(one.text.casefold() == mark.text.casefold() for one in me.conditions[:at])
        ending = Event(do=END_CONDITION, who=me.id, inputs={"text": mark.text, "which": str(which)})
        buttons = event_button("×", ending, aria_label=f"End {text}")
        if isinstance(mark, Owed):
            buttons = "".join(
                button(one.title, data_panel="actions") if one.fields else event_button(one.title, one.event)
                for one in check_results(tracker, fight, me, mark)
            )
        html += f'<span class="ts-mark"><span data-tag="condition">{link(text, mark.rule)}</span>{buttons}</span> '
    return html


def _stats(tracker: Tracker, me: Fighter[Any]) -> str:
    """The sheet's main fields, and any other that is not at its default."""
    fields = tracker.sheet_fields
    texts = visible_inputs(fields, typed_values(fields, me.sheet))
    pairs = [("Weapon", ", ".join(filter(None, (me.weapon, me.other_weapon))))]
    for field in fields:
        text = texts.get(field.name, "")
        if text != "false" and (not field.folded or text != field.default_text):
            pairs.append((field.label, "yes" if text == "true" else text.replace(SEPARATOR, ", ")))
    items = "".join(f"<div><dt>{escape(label)}</dt><dd>{escape(text)}</dd></div>" for label, text in pairs if text)
    return f'<dl class="ts-figures">{items}</dl>' if items else ""


def _fold(key: str, title: str, body: str, kind: str) -> str:
    """`key` lets the page keep a fold open when the roster is drawn again."""
    return f'<details class="{kind}" data-fold="{key}"><summary>{escape(title)}</summary>{body}</details>'
