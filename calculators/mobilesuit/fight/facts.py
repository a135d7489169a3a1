"""What a fight knows about a fighter that an attack's form needs. Each name here is a `Fact` of some field."""

from calculators.mobilesuit.fight.state import (
    Counterattack,
    State,
    flanks,
    in_arena,
    weapon_to_draw,
)
from tableside.kit import (
    Fight,
    Fighter,
)


def facts_of(fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
    state = me.state
    facts: dict[str, object] = {"arena": in_arena(fight), "streak": state.streak}
    if other:
        facts["distance"] = state.range_to(other.id)
        facts["flanked"] = flanks(other, me)
        facts["critical_parry"] = state.counterattack == Counterattack(other.id, critical=True)
    may_counter = other is not None and state.counterattack is not None and state.counterattack.against == other.id
    if fight.round > 0 and not may_counter:
        facts["out_of_turn"] = not fight.acting(me)
        facts["attacked"] = state.attacked
        facts["dual_wielded"] = state.dual_wielded
    return facts | _weapon_facts(me)


def _weapon_facts(me: Fighter[State]) -> dict[str, object]:
    state = me.state
    facts: dict[str, object] = {}
    if me.weapon in state.dropped:
        facts |= {"dropped": "Dropped", "disarmed": True}
    if me.weapon in state.reloaded:
        facts["reloading"] = "Just reloaded"
    elif state.reloading and me.weapon == state.reloading_weapon:
        facts["reloading"] = "Being reloaded"
    facts["unloaded"] = "reloading" in facts
    if spare := weapon_to_draw(me):
        facts["drawn_name"] = spare.name
        facts["drawn_kind"] = spare.values["weapon_kind"]
        facts["drawn_type"] = spare.values["melee_type"]
        facts["drawn_weight"] = spare.values["melee_weight"]
    return facts
