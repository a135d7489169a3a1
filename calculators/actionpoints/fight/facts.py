"""What a fight knows about a fighter that an attack's form needs. Each name here is a `Fact` of some field."""

from calculators.actionpoints.fight.state import State
from calculators.actionpoints.specials import attack_price
from tableside.kit import (
    Fight,
    Fighter,
)


def facts_of(fight: Fight[State], me: Fighter[State]) -> dict[str, object]:
    state = me.state
    out_of_turn = fight.round > 0 and not fight.acting(me)
    return {
        "effects": tuple(sorted(state.effects)),
        "aim": state.aim,
        "mounted": state.mounted,
        "disarmed": state.disarmed,
        "surprised": state.surprised,
        "situation": ("Prone Opponent",) if state.prone else (),
        "special": ("Opportunity Attack",) if out_of_turn else (),
        "armed": _armed(me),
        "points_left": _points_if_short(state),
    }


def _points_if_short(state: State) -> int | None:
    """The AP left, but only when they may be too few. Otherwise the form would show a field that changes nothing."""
    if state.points is None:
        return None
    left = max(0, state.points - state.spent)
    charge = ("Mounted Charge",) if state.mounted and state.armed_with == "polearm" else ()
    return left if left < attack_price(state.weapon, charge).value else None


def _armed(me: Fighter[State]) -> str | None:
    """What the fighter holds, as the Reach complication names it."""
    if me.state.armed_with == "polearm":
        return "Polearm"
    if me.state.armed_with != "melee":
        return None
    return "Knife" if me.sheet.get("knife") else "Melee weapon"
