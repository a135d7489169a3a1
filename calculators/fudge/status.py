"""What the round tracker says about a fighter."""

from calculators.fudge.combatant import (
    CHARGE,
    FLEE,
    LOAD,
    QUICK_SHOT,
    WHIRLWIND,
    Battle,
    Member,
    Moment,
    Place,
    guard_of,
    is_available,
    is_over,
    lasts,
    loading_time,
)
from calculators.fudge.conditions import DISTRACTIONS, wound_text
from calculators.fudge.exchange import OPEN
from calculators.fudge.levels import situation
from tableside.kit import Tag, table


def left(fight: Battle, me: Member) -> list[Tag]:
    state = me.state
    phases = [
        f"{phase}{' (Secondary)' * (number >= state.reflexes)}"
        for number, phase in enumerate(state.phases)
        if not state.down and is_available(fight, me, Place(fight.round, number))
    ]
    tags = [Tag(f"Acts on phase {', '.join(phases)}" if phases else "No more phases", "fudge/actions#the-round")]
    if guard := guard_of(fight, me):
        phase = f", Secondary {situation('Secondary phase')['Defence']}" * guard.secondary
        name = f"{guard.name} ({guard.weapons})" if guard.weapons else guard.name
        rule = "calculator:fudge.two_weapon" if guard.weapons else table("fudge/defences")[guard.name].link
        tags.append(Tag(f"{name}: {guard.left} left{phase}", rule))
    return tags


def conditions(fight: Battle, me: Member) -> list[Tag]:
    state = me.state
    tags = [_full_action(me)] if (state.full or state.loading) and not state.down else []
    for name, end in (("Stunned", state.stunned), ("Dazed", state.dazed)):
        if end and lasts(fight, end):
            tags.append(_condition(name, end))
    if lasts(fight, state.stunned):
        tags.append(Tag("Cannot attack", "fudge/conditions#stunned"))
    elif state.no_attack or state.reeling:
        tags.append(Tag(f"No attack {'this' if state.no_attack else 'next'} phase", "fudge/conditions#dazed"))
    for place in sorted(state.lost):
        if not is_over(fight, me, place):
            tags.append(Tag(f"Loses phase {state.phases[place.number]} of round {place.round}", "table:fudge/effects"))
    if state.open:
        tags.append(
            Tag(f"Open: attacked at {situation(OPEN)['Attack']}, no defence bonuses", "fudge/methods#second-strike")
        )
    if state.wound:
        row = table("fudge/wounds")[state.wound]
        tags.append(Tag(wound_text(row), row.link))
    if state.distraction:
        tags.append(Tag(f"Distraction Penalty -{state.distraction}", DISTRACTIONS))
    return tags


def _condition(name: str, end: Moment) -> Tag:
    row = table("fudge/conditions")[name]
    return Tag(f"{name} ({row['All actions']}) until phase {end.phase} of round {end.round}", row.link)


def _full_action(me: Member) -> Tag:
    state = me.state
    if state.loading:
        number = state.loading + (state.full != LOAD)
        return Tag(f"Loading crossbow: round {number} of {loading_time()}", "table:fudge/crossbows#heavy")
    if state.full == CHARGE:
        defence = table("fudge/melee-defence")["Charging"]["Defence"]
        return Tag(
            f"Charging: strikes on phase {state.follow_through}, defence {defence}", "table:fudge/full-actions#charge"
        )
    if state.full == FLEE:
        return Tag(f"Fleeing: moves on phase {state.follow_through}", "table:fudge/full-actions#turn-and-flee")
    if state.full == WHIRLWIND:
        return Tag(
            f"Whirlwind: defence {situation(WHIRLWIND)['Defence']}, check Will",
            "fudge/specializations#whirlwind-attack",
        )
    if state.full == QUICK_SHOT:
        return Tag("Quick shot: later phases are for shooting", "fudge/specializations#quick-shot")
    return Tag("Full action: round spent", "fudge/actions#full-actions")
