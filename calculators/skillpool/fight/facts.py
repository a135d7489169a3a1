"""What a fight knows about a fighter that an attack's form needs. Each name here is a `Fact` of some field."""

from calculators.skillpool.actions import Spent, category_of, cost, one_major_in_all
from calculators.skillpool.fight.state import (
    State,
    holder_of,
    may_hold,
    metres_between,
    wrestling_with,
)
from calculators.skillpool.shooting import cover_row
from tableside.kit import (
    Fight,
    Fighter,
    ruling,
)


def facts_of(fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
    state = me.state
    guard = _guard(fight, me, other)
    facts: dict[str, object] = {
        "guard": guard,
        "surprised": "Surprised" in guard,
        "aiming": "Aiming" in state.conditions,
        "cover": state.cover,
        "in_cover": cover_row(state.cover) is not None,
        "actions": state.left,
        "defence": "Parry" if may_hold(me, "Melee") else "Dodge",
        "out_of_turn": fight.round > 0 and not fight.acting(me),
        "cannot_counter": state.left < cost(category_of("Wrestle")),
        "spent": _spent(state),
    }
    if other and (metres := metres_between(me, other)) is not None:
        facts["metres"] = metres
    holder = holder_of(me, other)
    if holder and (wrestle := holder.state.wrestle):
        # A full round is one that both began and ended with the Upper Hand held.
        kept = "Yours for a full round" if fight.round > wrestle.held_since + 1 else "Yours"
        facts["upper_hand"] = kept if holder.id == me.id else "Opponent's"
        facts["position"] = wrestle.position
        facts["from_pin"] = wrestle.from_pin
        facts["wrestle_round"] = fight.round - wrestle.began + 1
    return facts


def _spent(state: State) -> Spent:
    if state.left == 0:
        return "No action left"
    return "Used a Major Action" if state.majors and one_major_in_all() else None


def _guard(fight: Fight[State], me: Fighter[State], attacker: Fighter[State] | None) -> str:
    """How ready a fighter is for this attacker."""
    state = me.state
    causes: list[str] = [name for name in ("Off-guard", "Prone") if name in state.conditions]
    if wrestling_with(fight, me) and not holder_of(me, attacker):
        causes.append("Wrestling")
    if state.surprised or "Surprised" in state.conditions:
        causes.append("Surprised")
    if not causes:
        return "Alert"
    by_ruling = ruling("skillpool/prone").choice.capitalize()
    counts_as = {by_ruling if cause in ("Prone", "Wrestling") else cause for cause in causes}
    return "Off-guard and Surprised" if len(counts_as) > 1 else causes[0]
