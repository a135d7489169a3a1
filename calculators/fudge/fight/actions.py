"""What a fighter can do on their phase, other than attack. An action that would be refused is not offered."""

from typing import Literal

from calculators.fudge import names
from calculators.fudge.fight import marks, state
from calculators.fudge.fight.costs import Costs, Position, Some, Someone, is_other_hand
from calculators.fudge.fight.hands import hands_of, is_lost
from calculators.fudge.fight.state import DEFENCES, SHOTS, Me, Round, has_an_action, holds, on_secondary_phase, take
from calculators.fudge.hands import cannot_parry, hand_level, parries_with
from calculators.fudge.levels import attacks_covered
from tableside.kit import FALLS, Mark, Owed, effect, event, refuse

FullAction = Literal[
    "Charge", "Close to Engage", "Whirlwind Attack", "Quick shot", "Turn and flee", "Walk", "Run", "Move"
]
Parrying = Literal["Secondary", "Primary", "Both, added", "Both, twice as many"]
_POSTURES = {"Stand up": marks.STANDING, "Crouch": marks.KNEELING, "Lie down": marks.PRONE}
_DROPPED = (marks.DISARMED, marks.LET_GO)


def _can_reload(fight: Round, me: Me) -> bool:
    return has_an_action(fight, me) and (holds(me, "gun") or (holds(me, "crossbow") and not me.left(SHOTS)))


def _shares_a_phase(fight: Round, me: Me) -> bool:
    """Whether the fighter has a phase in common with someone who goes before them."""
    rivals = (one for one in fight.fighters if precedence(one) > precedence(me))
    return any(set(rival.state.phases) & set(me.state.phases) for rival in rivals)


class Actions(Costs):
    def on_weapon_change(self, fight: Round, me: Me, weapon: str | None, *, off_hand: bool) -> Me:
        """Drawing and sheathing are Secondary actions. An exchange is Primary, or else the old weapon is dropped."""
        held = me.other_weapon if off_hand else me.weapon
        is_empty = held is None or is_lost(me.using(held)) or holds(me.using(held), "unarmed")
        if fight.round and not (is_empty and weapon is not None and holds(me.using(weapon), "unarmed")):
            me = me.does("handle a weapon")
            if is_empty or weapon is None:
                me = take(fight, me, names.SECONDARY)
            elif on_secondary_phase(fight, me) and not me.holds(weapon):
                me = take(fight, me, names.SECONDARY).given(marks.LET_GO, weapon=held)
            else:
                me = take(fight, me, names.PRIMARY)
        return me if weapon is None else me.without(*_DROPPED, weapon=weapon)

    @event(when=lambda fight, me: me.state.full_action == names.LOAD or me.loading(SHOTS) > 0)
    def stop_loading(self, fight: Round, me: Me) -> Me:
        """Stop loading"""
        # Only on the phase itself is there still time to do something else with the round.
        round_is_spent = me.state.full_action and not fight.acting(me)
        return state.stop_loading(me).changed(action="", full_action=names.FULL_ACTION if round_is_spent else "")

    @event(when=lambda fight, me: has_an_action(fight, me) and me.has(marks.GRIPPED, marks.ENTANGLED))
    def struggle(self, fight: Round, me: Me) -> Me:
        """Try to break free"""
        return take(fight, me, names.PRIMARY).given(Owed("Check to break free", names.ESCAPING, passes=Actions.escape))

    @effect
    def escape(self, fight: Round, me: Me) -> Me:
        """Breaks free"""
        if me.has(marks.GRIPPED) and not me.has(marks.PRONE):
            me = me.given(marks.KEEPING_FEET)
        return me.without(marks.GRIPPED, marks.ENTANGLED)

    @event(when=lambda fight, me: has_an_action(fight, me) and me.has(*_DROPPED))
    def draw(self, fight: Round, me: Me) -> Me:
        """Pick up or draw the weapon"""
        return take(fight, me.does("handle a weapon"), names.SECONDARY).without(*_DROPPED, weapon=me.weapon)

    @event(when=_can_reload)
    def reload(self, fight: Round, me: Me) -> Me:
        """Reload"""
        me = me.does("handle a weapon", "load")
        if holds(me, "crossbow"):
            return take(fight, me, names.FULL, names.LOAD)
        return take(fight, me, names.SECONDARY if me.sheet["clip"] else names.PRIMARY).refill(SHOTS)

    @event(when=lambda fight, me: fight.acting(me) and hands_of(me).two_weapon is not None)
    def two_weapon_parry(self, fight: Round, me: Me, weapons: Parrying) -> Me:
        """Two-weapon parry

        Args:
            weapons: Parry with.
        """
        return _parry(fight, me, marks.PARRY, weapons)

    @event(when=lambda fight, me: has_an_action(fight, me) and hands_of(me).two_weapon is None)
    def parry(self, fight: Round, me: Me) -> Me:
        """Parry"""
        return _parry(fight, me, marks.PARRY)

    @event(when=has_an_action)
    def half_parry(self, fight: Round, me: Me) -> Me:
        """Half-Parry (optional rule)"""
        return _parry(fight, me, marks.HALF_PARRY)

    @event(when=has_an_action)
    def dodge(self, fight: Round, me: Me) -> Me:
        """Dodge"""
        covers = attacks_covered(names.DODGE, me.state.agility)
        if not covers:
            refuse(f"{me.name}'s dodge covers no attacks.", names.DODGING, names.LIMITS)
        return _on_guard(fight, take(fight, me.does("dodge"), names.SECONDARY), marks.DODGE, covers)

    @event(when=has_an_action)
    def full(self, fight: Round, me: Me, action: FullAction) -> Round:
        """Full action…"""
        me = take(fight, me, names.FULL, action)
        if action in (names.CHARGE, names.CLOSE, names.WHIRLWIND, names.QUICK_SHOT):
            me = me.does("attack")
            if not state.may_hold(me, "bow" if action == names.QUICK_SHOT else "melee weapon"):
                refuse(f"{action} cannot be done with this weapon.", names.FULL_ACTIONS)
        if action in (names.WHIRLWIND, names.QUICK_SHOT) and not state.knows(me, action):
            refuse(f"{action} cannot be used untrained.", names.LEARNING)
        if action == names.QUICK_SHOT:
            return fight.with_fighter(me)
        me = me.does("move")
        if action == names.WHIRLWIND:
            return fight.with_fighter(me.given(marks.WHIRLING).given(WHIRLWIND_CHECK))
        if action == names.FLEE:
            return self._flee(fight, me)
        if me.has(marks.ENGAGED):
            refuse(f"{me.name} is engaged, and can leave only by Turn and flee.", marks.FLIGHT, "fudge/engaged")
        if me.has(marks.PRONE, marks.KNEELING) and action != "Move":
            refuse(f"{me.name} must stand up first.", marks.POSITION, "fudge/actions")
        me = me.given(marks.MOVING)
        return fight.with_fighter(me.given(marks.CHARGING) if action == names.CHARGE else me)

    @event(when=has_an_action)
    def alter_position(self, fight: Round, me: Me, to: Literal["Stand up", "Crouch", "Lie down"]) -> Me:
        """Alter Position…"""
        posture = _POSTURES[to]
        if me.has(posture) or (posture is marks.STANDING and not me.has(marks.KNEELING)):
            refuse(f"{me.name} cannot {to.lower()} from there.", marks.POSITION)
        me = take(fight, me, names.PRIMARY)
        if me.has(marks.ENGAGED):
            return me.given(Owed(f"Speed check to {to.lower()}", marks.POSITION, ends_on=[FALLS], passes=posture))
        return me.given(posture)

    @event(when=has_an_action)
    def full_action(self, fight: Round, me: Me) -> Me:
        """Spell, leap or other Full action"""
        return take(fight, me, names.FULL)

    @event(when=has_an_action)
    def other_action(self, fight: Round, me: Me) -> Me:
        """Other action"""
        return take(fight, me, names.SECONDARY if on_secondary_phase(fight, me) else names.PRIMARY)

    @effect
    def whirlwind_failed(self, fight: Round, me: Me, levels: Some = 1) -> Me:
        """Will check failed

        Args:
            levels: Levels short. Stunned for as many rounds.
        """
        return me.given(marks.STUNNED, rounds=levels).changed(full_action=me.state.full_action and names.FULL_ACTION)

    @event(when=lambda fight, me: len(fight.fighters) > 1)
    def flank(self, fight: Round, me: Me, foe: Someone, position: Position = "Flanking") -> Me:
        """Flanks a foe"""
        return me.given(marks.POSITIONS[position], other=foe)

    @event
    def distractions(self, fight: Round, me: Me, count: Some = 1) -> Me:
        return self.new_distractions(fight, me, count)

    @event(when=_shares_a_phase)
    def go_first(self, fight: Round, me: Me) -> Me:
        """First on shared phases"""
        return me.changed(precedence=max(one.state.precedence for one in fight.fighters) + 1)

    def _flee(self, fight: Round, me: Me) -> Round:
        if not me.has(marks.ENGAGED):
            refuse(f"{me.name} is not engaged, so there is nobody to flee from.", marks.FLIGHT)
        for foe in fight.fighters:
            if me.mark(marks.ENGAGED, foe.id):
                fight = fight.with_fighter(foe.given(marks.BLOCKING, other=me.id))
        return self.disengage(fight, me)


WHIRLWIND_CHECK = Owed(
    "Will check to keep whirling", names.WHIRLWIND_RULE, ends_on=[FALLS], fails=Actions.whirlwind_failed, stacks=False
)


def precedence(me: Me) -> tuple[int, int, int]:
    """What orders fighters who share a phase: the GM's say, then Agility, then who joined first."""
    return me.state.precedence, me.state.agility, -me.id


def _parry(fight: Round, me: Me, guard: Mark, weapons: str = "") -> Me:
    hands = hands_of(me)
    if not weapons and hands.primary is None and hands.secondary:
        weapons = names.SECONDARY_WEAPON
    parrying = hands.parrying(weapons)
    me = me.does("parry", weapon=names.SECONDARY_WEAPON if weapons == names.SECONDARY_WEAPON else None)
    if not parrying:
        refuse(f"{me.name} holds nothing to parry with.", guard.rule)
        parrying = [me.sheet]
    covers = parries_with([hand_level(hands.two_weapon, one["weapon_skill"]) for one in parrying])
    if not covers:
        refuse(cannot_parry().reason, guard.rule, names.LIMITS)
    # With two weapons, an attack with one and a parry with the other are a single action.
    is_free = is_other_hand(me.state.attacked_with, weapons) and not (
        state.guard_of(me) or me.has(marks.OPEN, marks.SPLIT)
    )
    if not is_free or me.state.full_action:
        me = take(fight, me, names.SECONDARY)
    return _on_guard(fight, me, guard, 2 * covers if weapons == names.BOTH_DOUBLED else covers, weapons)


def _on_guard(fight: Round, me: Me, guard: Mark, covers: int, weapons: str = "") -> Me:
    me = me.given(guard, amount=covers).refill(DEFENCES)
    return me.changed(parries_with=weapons, guard_is_secondary=on_secondary_phase(fight, me))
