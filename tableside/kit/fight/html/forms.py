"""Buttons and forms that record an event. Each holds its event in `data-event`, and a form adds its inputs."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.kit.fields import Field
from tableside.kit.fight.actions import Action
from tableside.kit.fight.events import Event
from tableside.kit.fight.marks import Mark, Owed
from tableside.kit.fight.tracker import Tracker
from tableside.kit.html.fields import fields_html
from tableside.kit.html.markup import attributes, escape
from tableside.kit.markers import FOLLOWED, Roll, When

RECORD = '<div class="ts-buttons"><button class="ts-primary">Record</button></div>'


def button(words: str, **marks: object) -> str:
    """`words` are HTML."""
    return f"<button{attributes(type='button', **marks)}>{words}</button>"


def event_button(words: str, event: Event, **marks: object) -> str:
    return button(words, data_do=event["do"], data_event=event, **marks)


def event_form(title: str, event: Event, inside: str) -> str:
    marks = attributes(data_do=event["do"], data_event=event, aria_label=title, autocomplete="off", novalidate=True)
    return f"<form{marks}>{inside}</form>"


def action_words(action: Action) -> str:
    return f"<span>{escape(action.title)}</span> <small>{escape(action.price)}</small>"


def action_line(action: Action, prefix: str) -> str:
    """A button, or a fold that holds the action's form."""
    if not action.fields:
        return event_button(action_words(action), action.event)
    form = event_form(action.title, action.event, fields_html(action.fields, f"{prefix}-{action.event['do']}") + RECORD)
    return f'<details class="ts-event"><summary>{action_words(action)}</summary>{form}</details>'


def fields_apart(wanted: Sequence[Field], among: Sequence[Field], texts: dict[str, str], prefix: str) -> str:
    """Some of a form's fields, on their own. The others that their dice follow come too, unseen, with their `texts`."""
    rolls = "".join(f"{roll.dice} {roll.count}" for field in wanted for roll in field.every(Roll))
    followed = {match[1] for match in FOLLOWED.finditer(rolls)} - {field.name for field in wanted}
    unseen = [
        replace(field, default=texts.get(field.name, field.default_text), folded=True)
        for field in among
        if field.name in followed
    ]
    fields = [*(replace(field, folded=False, help="") for field in wanted), *unseen]
    plain = [
        replace(field, section="", markers=tuple(one for one in field.markers if not isinstance(one, When)))
        for field in fields
    ]
    return f'<div class="ts-apart">{fields_html(plain, prefix)}</div>'


def condition_terms(tracker: Tracker) -> list[Mark]:
    """The ruleset's own conditions, those that it offers to the game master first."""
    marks = [mark for mark in tracker.marks.values() if mark.shown and not isinstance(mark, Owed)]
    return sorted(marks, key=lambda mark: not mark.button)
