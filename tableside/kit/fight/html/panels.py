"""The panels that a fighter's row, Start and the log open. Each function gives a title and a body."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from tableside.kit.effects import CONDITION, DAMAGE
from tableside.kit.fight.actions import Action, attack_actions, check_results, health_actions, sorted_actions
from tableside.kit.fight.attacks import targets_of
from tableside.kit.fight.common import FALL, NOTE, RISE
from tableside.kit.fight.evening import unrolled
from tableside.kit.fight.events import LEAVE, ROLLS, Event
from tableside.kit.fight.html.forms import (
    RECORD,
    action_line,
    action_words,
    button,
    condition_terms,
    event_button,
    event_form,
    fields_apart,
)
from tableside.kit.fight.marks import Owed
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.sheets import typed_values
from tableside.kit.fight.tracker import Tracker, event_title
from tableside.kit.fight.wording import health_of, left_of
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes, escape
from tableside.kit.markers import Range, Roll

Panel = tuple[str, str]


def actions_panel(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> Panel:
    """What the fighter can do now, a line each with its cost, and then what the game master can do to them."""
    left = " · ".join(tag.text for tag in left_of(tracker, fight, me))
    parts = [f'<p class="ts-note">{escape(left)}</p>']
    for at, owed in enumerate(mark for mark in me.conditions if isinstance(mark, Owed)):
        parts.append(_lines(owed.text, _drawn(check_results(tracker, fight, me, owed), f"owed-{at}")))
    allowed, refused = sorted_actions(tracker, fight, me)
    on_health = {action.event["do"] for action in health_actions(tracker, fight, me, allowed) if not action.price}
    attacks = [
        button(action_words(action), data_begin=action.event["attack"])
        for action in (attack_actions(tracker, fight, me) if fight.round else ())
    ]
    parts.append(_lines("", attacks + _drawn((one for one in allowed if one.event["do"] not in on_health), "action")))

    marks = [mark for mark in condition_terms(tracker) if mark.button and (mark.stacks or not me.has(mark))]
    chips = [event_button(escape(one.text), Event(do=CONDITION, who=me.id, inputs={"text": one.text})) for one in marks]
    chips.append(button("Another, or to several…" if marks else "Condition…", data_panel="condition"))
    parts.append(f'<p class="ts-heading">Conditions</p><div class="ts-chips">{"".join(chips)}</div>')
    parts.append(_lines("Game master", _game_master(tracker, fight, me)))

    overruled = _drawn((one._replace(event={**one.event, "overruled": True}) for one in refused), "refused")
    if tracker.rules.attacks and fight.round and len(fight.fighters) > 1:
        overruled.insert(0, button("Any attack, with any weapon", data_begin=""))
    if overruled:
        parts.append(f'<details class="ts-more"><summary>Overrule the rules</summary>{_lines("", overruled)}</details>')
    return ", ".join(filter(None, (me.name, me.weapon))), "".join(parts)


def _game_master(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> list[str]:
    [note] = tracker.event_fields(fight, me, tracker.methods[NOTE])
    fall = RISE if me.out else FALL
    return [
        button("Damage or heal", data_panel="health"),
        action_line(Action("Note", Event(do=NOTE, who=me.id), "private", (replace(note, default=me.note),)), "own"),
        button("Correct sheet", data_correct=True),
        button("Add one like this", data_copy_fighter=True),
        event_button(event_title(tracker.methods[fall]), Event(do=fall, who=me.id)),
        event_button("Remove", Event(do=LEAVE, who=me.id)),
    ]


def _drawn(actions: Iterable[Action], prefix: str) -> list[str]:
    return [action_line(action, prefix) for action in actions]


def _lines(heading: str, lines: Sequence[str]) -> str:
    if not lines:
        return ""
    title = f'<p class="ts-heading">{escape(heading)}</p>' if heading else ""
    return f'{title}<div class="ts-lines">{"".join(lines)}</div>'


def health_panel(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> Panel:
    """Plain damage or healing, for this fighter and any others, and the ruleset's own ways to change health."""
    [amount] = tracker.event_fields(fight, me, tracker.methods[DAMAGE])
    amount = replace(amount, label="Amount", help="", optional=True, default=None, markers=(Range(0),))
    buttons = '<div class="ts-buttons"><button class="ts-primary">Damage</button><button data-heals>Heal</button></div>'
    inside = fields_html([amount], "health") + _among(tracker, fight, me, halves=True) + buttons
    own = _drawn(health_actions(tracker, fight, me, sorted_actions(tracker, fight, me)[0]), "health")
    title = f"{me.name}: {health_of(tracker, fight, me) or 'unhurt'}"
    return title, event_form("Damage or heal", Event(do=DAMAGE, who=me.id), inside) + _lines("", own)


def condition_panel(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> Panel:
    fields = [field for field in tracker.event_fields(fight, me, tracker.methods[CONDITION]) if not field.folded]
    chips = "".join(button(escape(mark.text), data_suggest=True) for mark in condition_terms(tracker))
    inside = (
        f'{fields_html(fields[:1], "condition")}<div class="ts-chips ts-suggested">{chips}</div>'
        f"{fields_html(fields[1:], 'condition')}{_among(tracker, fight, me, halves=False)}{RECORD}"
    )
    return f"{me.name}: condition", event_form("Condition", Event(do=CONDITION, who=me.id), inside)


def _among(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], *, halves: bool) -> str:
    others = sorted(
        targets_of(tracker, fight, me), key=lambda one: (tracker.is_fallen(fight, one), one.side != me.side)
    )
    rows = []
    for one in (me, *others):
        whole = attributes(type="checkbox", data_among=one.id, checked=one is me)
        row = f'<label class="ts-chip"><input{whole}>{escape(one.name)}</label>'
        if halves:
            half = attributes(type="checkbox", data_half=one.id, aria_label=f"Half for {one.name}")
            row += f'<label class="ts-chip"><input{half}>Half</label>'
        rows.append(f"<div>{row}</div>")
    note = '<p class="ts-note">Half is rounded down.</p>' if halves else ""
    return f'<details class="ts-more ts-among"><summary>To several</summary>{"".join(rows)}{note}</details>'


def initiative_panel(tracker: Tracker, fight: Fight[Any]) -> Panel:
    forms = []
    for me in fight.fighters:
        if dice := unrolled(tracker, me):
            texts = typed_values(tracker.sheet_fields, me.sheet)
            named = [replace(field, label=f"{me.name}: {field.label}") for field in dice]
            inside = fields_apart(named, tracker.sheet_fields, texts, f"initiative-{me.id}")
            forms.append(_part(Event(do=ROLLS, who=me.id), inside))
    label = "Record" if fight.round else "Start"
    can_roll = any(roll.dice for field in tracker.join_fields for roll in field.every(Roll))
    buttons = button("Roll all", data_roll_all=True) if can_roll else ""
    buttons += button(label, class_="ts-primary", data_record_parts=True)
    return "Initiative", f'{"".join(forms)}<div class="ts-buttons">{buttons}</div>'


def reopened_panel(tracker: Tracker, fight: Fight[Any], event: Event) -> Panel:
    """An entry that is no attack and no sheet, with who it was for and what was entered. `fight` is as before it."""
    forms = []
    for at, effect in enumerate(event.get("effects") or [event]):
        me, method = fight.fighter(effect.get("who")), tracker.methods.get(effect["do"])
        if me is None or method is None:
            continue
        options = "".join(
            f"<option{attributes(value=one.id, selected=one is me)}>{escape(one.name)}</option>"
            for one in fight.fighters
        )
        who = (
            f'<label class="ts-field"><b>{escape(event_title(method))}</b>'
            f'<span class="ts-control"><select data-whose>{options}</select></span></label>'
        )
        forms.append(_part(effect, who + fields_html(tracker.event_fields(fight, me, method), f"reopened-{at}")))
    save = button("Save", class_="ts-primary", data_record_parts=True)
    return "Correct the entry", f'{"".join(forms)}<div class="ts-buttons">{save}</div>'


def _part(event: Event, inside: str) -> str:
    """One of several forms that make one entry between them."""
    bare = {"do": event["do"], "who": event["who"], "inputs": event.get("inputs", {})}
    return f"<form{attributes(data_part_of=bare, autocomplete='off', novalidate=True)}>{inside}</form>"


FIGHTER_PANELS = {"actions": actions_panel, "health": health_panel, "condition": condition_panel}
