"""What the roster says about a fighter."""

from calculators.mobilesuit.attack_roll import at_limit
from calculators.mobilesuit.common import key_number
from calculators.mobilesuit.defence_rolls import counter_bonus
from calculators.mobilesuit.fight.state import (
    State,
    flanks,
    in_arena,
    is_down,
    is_tied,
    others,
)
from tableside.kit import (
    Fight,
    Fighter,
    Status,
    Tag,
    table,
)
from tableside.kit.report import text_of

FLANKING = "mobilesuit/attacking#flanking"
RELOADING = "mobilesuit/weapons#reloading"
INITIATIVE = "mobilesuit/turns#initiative"
PARRYING = "mobilesuit/parrying#parrying"
STREAK = "mobilesuit/arena#critical-streak"


def status_of(fight: Fight[State], me: Fighter[State]) -> Status:
    left = [Tag(f"Reloads left: {key_number('Reload limit') - me.state.reloads}", RELOADING), *_flanking(fight, me)]
    if in_arena(fight):
        count = f"Critical streak {me.state.streak} of {key_number('Critical streak limit')}"
        left.append(Tag(f"{count}: criticals nullified" if at_limit(me.state.streak) else count, STREAK))
    health = ""
    if (hit_points := me.sheet.get("hit_points")) is not None:
        health = f"{text_of(max(0, hit_points - me.damage))} of {hit_points} HP"
    return Status(left, _conditions(fight, me), health, is_down(me))


def _conditions(fight: Fight[State], me: Fighter[State]) -> list[Tag]:
    state, tags = me.state, []
    if is_tied(fight, me):
        tags.append(Tag("Tied initiative", INITIATIVE))
    if state.counterattack and (parried := fight.fighter(state.counterattack.against)):
        bonus = f" at {counter_bonus()}" if state.counterattack.critical else ""
        tags.append(Tag(f"May counter {parried.name}{bonus}", PARRYING))
    for weapon in sorted(state.dropped):
        tags.append(Tag(f"{weapon or 'Weapon'} dropped", "mobilesuit/weapons#dropped-weapons"))
    if state.reloading:
        tags.append(Tag(f"Reloading: {state.reloading} more action{'' if state.reloading == 1 else 's'}", RELOADING))
    if state.reloaded:
        tags.append(Tag("Reloaded weapon waits until next turn", RELOADING))
    for distance in state.distances:
        if other := fight.fighter(distance.other):
            tags.append(Tag(f"{distance.range}: {other.name}", table("mobilesuit/ranges")[distance.range].link))
    return tags


def _flanking(fight: Fight[State], me: Fighter[State]) -> list[Tag]:
    """Whom this pilot is attacking, whom they flank, and who flanks them."""
    bonus = table("mobilesuit/accuracy")["Flanking"]["Accuracy"]
    target, tags = fight.fighter(me.state.target), []
    if target:
        flanking = f", flanking {bonus}" if flanks(me, target) else ""
        tags.append(Tag(f"Target: {target.name}{flanking}", FLANKING))
    if any(flanks(other, me) for other in others(fight, me)):
        flankers = f"all but {target.name}" if target else "everyone"
        tags.append(Tag(f"Flanked: {bonus} for {flankers}", FLANKING))
    return tags
