"""What the roster says about a fighter."""

from calculators.skillpool.actions import ALLOWANCE, MAJOR_LIMIT
from calculators.skillpool.fight.state import (
    INITIATIVE,
    State,
    is_down,
    tied_with,
    wrestling_with,
)
from tableside.kit import (
    Fight,
    Fighter,
    Status,
    Tag,
    table,
)
from tableside.kit.report import text_of


def status_of(fight: Fight[State], me: Fighter[State]) -> Status:
    state = me.state
    left = [Tag(f"{state.left} action{'' if state.left == 1 else 's'}", ALLOWANCE)]
    if state.left:
        left += [Tag(f"{name} used", MAJOR_LIMIT) for name in state.majors]
    health = ""
    if (hit_points := me.sheet.get("hit_points")) is not None:
        health = f"{text_of(max(0, hit_points - me.damage))} of {hit_points} HP"
    return Status(left, _conditions(fight, me), health, is_down(me))


def _conditions(fight: Fight[State], me: Fighter[State]) -> list[Tag]:
    state = me.state
    marked = {"Surprised": state.surprised, "Wrestling": bool(wrestling_with(fight, me))}
    names = state.conditions | {name for name, applies in marked.items() if applies}
    tags = [Tag(row.name, row.link) for row in table("skillpool/conditions") if row.name in names]
    if state.wrestle and (held := fight.fighter(state.holding)):
        tags.append(Tag(f"Upper Hand over {held.name}", "skillpool/wrestling#upper-hand"))
        tags.append(Tag(state.wrestle.position, table("skillpool/positions")[state.wrestle.position].link))
    if state.cover:
        tags.append(Tag(f"Cover {state.cover:g}%", "skillpool/cover"))
    if state.owes_save:
        tags.append(Tag("Fortitude save due", "skillpool/shooting#losing-your-aim"))
    if state.owes_reroll:
        tags.append(Tag("Initiative reroll due", "skillpool/conditions#winded"))
    if tied := tied_with(fight, me):
        tags.append(Tag(f"Tied with {', '.join(tied)}: reroll", INITIATIVE))
    if state.next_result is not None:
        tags.append(Tag(f"Next round: Reaction {state.next_result}", INITIATIVE))
    return tags
