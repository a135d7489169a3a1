"""What the roster says about a fighter."""

from collections.abc import Iterator

from calculators.tomhammer.budget import ACTIONS, PARRIES, SWIFT
from calculators.tomhammer.common import SCORES, counted, rows
from calculators.tomhammer.fight.state import (
    State,
    as_foe,
    blank_scores,
    budget_of,
    conditions_of,
    dodges_left,
    halves_left,
    lightning_left,
    may_act,
    parries_left,
)
from tableside.kit import Fight, Fighter, Status, Tag

_CRITICALS = "tomhammer/damage#critical-hits"
_TESTS = {
    "stun": Tag("Test Toughness or be stunned", "tomhammer/damage#head-hits-and-stun"),
    "knock-down": Tag("Test Agility or fall", "tomhammer/damage#knock-down"),
    "critical": Tag("Survive the critical", _CRITICALS),
}


def status_of(fight: Fight[State], me: Fighter[State]) -> Status:
    left = [Tag(f"Half actions: {halves_left(me)}", ACTIONS)] if may_act(fight, me) else []
    left += [Tag(f"Parries: {len(parries_left(me))}", PARRIES), Tag(f"Dodges: {dodges_left(me)}")]
    if lightning_left(me):
        left.append(Tag("Lightning Parry", "tomhammer/defending#lightning-parry"))
    health = f"Wounds {as_foe(me).wounds_left} of {me.sheet['wounds']}"
    return Status(left, list(_tags(me)), health)


def _tags(me: Fighter[State]) -> Iterator[Tag]:
    state, conditions = me.state, conditions_of(me)
    yield from (Tag(row.name, row.link) for row in rows("conditions") if row.name in conditions)
    if critical := as_foe(me).critical:
        yield Tag(f"Critical +{critical}", _CRITICALS)
    if state.tests:
        # The buttons for a passed or failed test settle the first one.
        first, *later = (_TESTS[test] for test in state.tests)
        yield first
        yield from (Tag(f"Then: {tag.text}", tag.rule) for tag in later)
    if state.attacks_to_come:
        yield Tag(f"Next attack at {state.attacks_to_come[0]}", SWIFT)
    elif "Swift Attack" in state.taken and not state.attack_times and not state.turn_lost:
        given_up = (
            ", next one given up" if budget_of(me).can_trade_attack and "Lightning Parry" in state.parried else ""
        )
        yield Tag(f"Swift: {counted(budget_of(me).attacks_with('Swift Attack'), 'attack')}{given_up}", SWIFT)
    if blank := blank_scores(me):
        yield Tag(f"No {' or '.join(blank)} on sheet", SCORES)
    if state.outnumbered:
        yield Tag("Outnumbered", rows("talents")["Pugilist"].link)
    if state.aimed:
        yield Tag("Aiming", rows("situations")["Aim"].link)
    if state.delaying and halves_left(me):
        yield Tag("Delaying", "tomhammer/turns#delay")
    if state.turn_lost:
        yield Tag("Turn lost to a fumble", "tomhammer/fumbles")
    yield from (Tag(f"Fumble: {fumble.row['Fumble'].lower()}", fumble.row.link) for fumble in state.fumbles)
