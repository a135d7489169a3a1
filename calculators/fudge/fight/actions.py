"""The buttons for the actions that a fighter takes on their phase, other than an attack."""

from dataclasses import replace
from typing import Literal

from calculators.fudge.abilities import attacks_covered
from calculators.fudge.defence import DODGE, HALF_PARRY, PARRY, WHIRLWIND
from calculators.fudge.fight import offers
from calculators.fudge.fight.state import (
    BOTH_DOUBLED,
    FLEE,
    FULL_ACTION,
    LOAD,
    PRIMARY_WEAPON,
    QUICK_SHOT,
    SECONDARY_WEAPON,
    State,
    can_attack,
    grappler_of,
    raise_guard,
    spend_round,
)
from calculators.fudge.shooters import QUICK_SHOT_RULE
from calculators.fudge.two_weapons import cannot_parry, parries_with_two
from tableside.kit import Fight, Fighter, event, refuse


class Actions:
    @event(when=lambda fight, me: me.state.rounds_loading > 0)
    def stop_loading(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Stop loading"""
        # Only on the phase itself is there still time to do something else with the round.
        round_is_spent = me.state.full_action and not fight.acting(me)
        return replace(me.state, rounds_loading=0, full_action=FULL_ACTION if round_is_spent else "")

    @event(when=offers.can_parry_with_two)
    def two_weapon_parry(
        self,
        fight: Fight[State],
        me: Fighter[State],
        weapons: Literal["Secondary", "Primary", "Both, added", "Both, twice as many"],
    ) -> State:
        """Two-weapon parry

        Args:
            weapons: Parry with.
        """
        sheet = me.sheet
        if me.state.attacked and weapons != SECONDARY_WEAPON:
            refuse("The primary weapon has attacked on this phase.", "fudge/two-weapons#attack-and-parry")
        covers = 0
        if sheet["two_weapon"] is not None:
            mode = {SECONDARY_WEAPON: "normal", PRIMARY_WEAPON: "swapped"}.get(weapons, "both-parry")
            covers = parries_with_two(sheet["two_weapon"], sheet["weapon_skill"], sheet["second_weapon"], mode)
        if not covers:
            raise cannot_parry()
        if weapons == BOTH_DOUBLED:
            covers *= 2
        return raise_guard(fight, me, PARRY, covers, weapons=weapons)

    @event(when=offers.can_parry)
    def parry(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Parry"""
        return raise_guard(fight, me, PARRY, offers.parries_covered(me))

    @event(when=offers.can_dodge)
    def dodge(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Dodge"""
        return raise_guard(fight, me, DODGE, attacks_covered(DODGE, me.state.agility))

    @event(when=offers.first_phase)
    def full_action(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Full action"""
        return spend_round(fight, me, FULL_ACTION)

    @event(when=offers.first_phase)
    def special(
        self,
        fight: Fight[State],
        me: Fighter[State],
        action: Literal["Charge", "Turn and flee", "Load heavy crossbow", "Quick shot", "Whirlwind Attack"],
    ) -> State:
        """Charge, flee, load…

        Args:
            action: Full action.
        """
        if action not in (FLEE, LOAD) and not can_attack(fight, me):
            refuse(f"{me.name} cannot attack on this phase.", "table:fudge/conditions")
        if action != LOAD and grappler_of(fight, me):
            refuse(f"{me.name} must first escape the grip.", "fudge/grappling#escaping-a-grip")
        if action == QUICK_SHOT and not offers.may_hold(me, "bow"):
            refuse("Quick shot is for archery, so it needs a bow.", QUICK_SHOT_RULE)
        return replace(spend_round(fight, me, action), whirlwind_check_due=action == WHIRLWIND)

    @event(when=offers.can_parry)
    def half_parry(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Half-Parry (optional rule)"""
        return raise_guard(fight, me, HALF_PARRY, offers.parries_covered(me, HALF_PARRY))
