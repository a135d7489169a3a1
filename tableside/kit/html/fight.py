"""A fight as HTML: who acts now and next, the round's order, and a card for each fighter."""

from collections.abc import Callable, Sequence
from typing import Any

from tableside.kit.fight import Fight, Fighter, Slot, Tag
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.tracker import Tracker, event_title

SHOWN_EVENTS = 3
"""How many of a waiting fighter's buttons are on show. The rest are folded; the acting fighter shows twice as many."""


def fight_html(tracker: Tracker, fight: Fight[Any]) -> dict[str, str]:
    """The contents of a tracker's `turn` and `fight` parts."""
    order = tracker.order(fight)
    places = {slot.fighter: at for at, slot in reversed(list(enumerate(order)))}
    fighters = sorted(fight.fighters, key=lambda me: (not fight.acting(me), places.get(me.id, len(order))))
    cards = "".join(_card(tracker, fight, me) for me in fighters)
    return {
        "turn": _turn(tracker, fight, order),
        "fight": cards and f'{_order(fight, order)}<ul class="ts-cards">{cards}</ul>',
    }


def _name(fight: Fight[Any], slot: Slot) -> str:
    fighter = fight.fighter(slot.fighter)
    return escape(fighter.name if fighter else "")


def _is_now(fight: Fight[Any], slot: Slot) -> bool:
    return fight.now is not None and fight.now[:2] == slot[:2]


def _turn(tracker: Tracker, fight: Fight[Any], order: Sequence[Slot]) -> str:
    if not fight.fighters:
        return "Add fighters, then start."
    following = tracker.apply(fight, {"do": "next"})
    then = f"<span data-up-next>{_name(following, following.now)}</span>" if following.now else "nobody"
    if not fight.round:
        return f"<small>First: {then}</small>"
    # What the fighter has done this turn may have renamed it.
    now = next((slot for slot in order if _is_now(fight, slot)), fight.now)
    label = f" · {escape(now.turn.label)}" if now and now.turn.label else ""
    return (
        f"<small>Round <span data-round>{fight.round}</span>{label}</small> "
        f"<b data-now>{_name(fight, fight.now) if fight.now else 'Nobody can act'}</b> "
        f"<small>Next: {then}{' (new round)' * (following.round != fight.round)}</small>"
    )


def _order(fight: Fight[Any], order: Sequence[Slot]) -> str:
    def item(slot: Slot) -> str:
        marks = attributes(aria_current="step" if _is_now(fight, slot) else None, data_done=slot[:2] in fight.done)
        return f"<li{marks}><span>{_name(fight, slot)}</span> <small>{escape(slot.turn.label)}</small></li>"

    return f'<ol class="ts-order" tabindex="0" aria-label="Order of the round">{"".join(map(item, order))}</ol>'


def _card(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    status = tracker.rules.status(fight, me)
    buttons = [_event(tracker, fight, me, name, method) for name, method in tracker.offered(fight, me).items()]
    shown = SHOWN_EVENTS * (2 if fight.acting(me) else 1)
    more = "".join(buttons[shown:]) + '<button type="button" data-do="leave">Leave the fight</button>'
    return (
        f"<li{attributes(data_who=me.id, data_acting=fight.acting(me))}>"
        f'<span class="ts-title">{escape(me.name)}</span>'
        f'<p class="ts-tags">{_tags(status.left, "left")}{_tags(status.conditions, "condition")}</p>'
        f'<div class="ts-buttons">{"".join(buttons[:shown])}'
        f'<details class="ts-event ts-rest"><summary>More</summary><div class="ts-buttons">{more}</div></details>'
        "</div></li>"
    )


def _tags(tags: Sequence[Tag], kind: str) -> str:
    return "".join(f'<span data-tag="{kind}">{link(tag.text, tag.rule)}</span> ' for tag in tags)


def _event(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], name: str, method: Callable[..., Any]) -> str:
    title = escape(event_title(method))
    fields = tracker.event_fields(fight, me, method)
    if not fields:
        return f'<button type="button" data-do="{name}">{title}</button>'
    if len(fields) == 1 and fields[0].kind == "choice":
        # The tap on a choice is the whole answer, so there is no form to send.
        words = [option.word for option in fields[0].options] + [""] * fields[0].optional
        choices = "".join(
            f"<button{attributes(type='button', data_do=name, data_inputs={fields[0].name: word})}>"
            f"{escape(word or 'none')}</button>"
            for word in words
        )
        body = f'<div class="ts-buttons"><small>{escape(fields[0].label)}</small>{choices}</div>'
    else:
        body = (
            f'<form data-do="{name}" autocomplete="off" novalidate>{fields_html(fields, f"fighter-{me.id}-{name}")}'
            f'<div class="ts-buttons"><button class="ts-primary">{title}</button></div></form>'
        )
    return f'<details class="ts-event"><summary>{title}</summary>{body}</details>'
