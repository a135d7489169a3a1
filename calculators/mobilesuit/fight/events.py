"""What can happen to a machine in a fight: the effects of attacks, and the buttons."""

from dataclasses import replace
from typing import Annotated

from calculators.mobilesuit.attack_roll import CRITICAL, HIT, MISS, streak_after
from calculators.mobilesuit.common import Die
from calculators.mobilesuit.fight import hands, state
from calculators.mobilesuit.fight.state import ACTION, ATTACK, DUAL_WIELD, RELOADS, SHOTS, USE, Battle, Me
from calculators.mobilesuit.weapons import GUNS, Way, can_shoot
from tableside.kit import Allowance, BadInput, Forbidden, Other, Pick, Range, effect, event, refuse, retired, table

Foe = Annotated[int, Other()]
_WITH_A_WEAPON = ("Ranged", "Melee", "Gun as club")


def _stowed_gun(me: Me) -> Me | None:
    """The other gun that most needs a reload."""
    guns = [one for one in hands.every_weapon(me)[1:] if one.sheet["weapon_kind"] in GUNS and _needs_reload(one)]
    return max(guns, key=lambda one: (one.loading(SHOTS), one.left(SHOTS) == 0, one.spent(SHOTS)), default=None)


def _needs_reload(me: Me) -> bool:
    """A gun with no count of shots on its sheet may be reloaded at any time."""
    may_be_low = me.left(SHOTS) is None or me.spent(SHOTS) > 0
    return can_shoot(me.sheet["weapon_kind"]) and may_be_low and not me.has(state.DISARMED, state.DROPPED)


def _can_regrip(fight: Battle, me: Me) -> bool:
    return fight.acting(me) and me.other_weapon is None and hands.way_of(me) != "Unarmed" and not me.barred(USE)


def _is_in_two_hands(me: Me) -> bool:
    return hands.grip_of(me) == ("Normal" if hands.needs_two_hands(me) else "One-hander in two hands")


class Events:
    """Stored fights hold the names of these methods and of their parameters, so none may be renamed."""

    @effect
    def attack(self, fight: Battle, me: Me, target: Foe) -> Me:
        """Targets"""
        return me.changed(target=target)

    @effect
    def single_attack(self, fight: Battle, me: Me, way: Way | None = None) -> Me:
        """Uses an attack"""
        return _used(_pay(fight, me, ATTACK), way)

    @effect
    def dual_wield(
        self, fight: Battle, me: Me, way: Way | None = None, second_way: Way | None = None, second: str | None = None
    ) -> Me:
        """Uses a Dual Wield

        Args:
            second_way: and.
            second: with.
        """
        me = _pay(fight, me, DUAL_WIELD)
        # A matched pair is one weapon on the sheet, whose shots are those of each gun.
        for weapon, its_way in dict.fromkeys([(me.weapon, way), (second or me.weapon, second_way)]):
            if its_way in _WITH_A_WEAPON and hands.needs_two_hands(me.using(weapon)):
                refuse("A two-handed weapon cannot be dual wielded.", DUAL_WIELD.rule, "mobilesuit/dual-wield")
            me = hands.back_in_hand(me, _used(me.using(weapon), its_way))
        is_stowed = any(one.name == second and not me.holds(one.name) for one in me.weapons)
        return me.holding(second, off_hand=True) if is_stowed else me

    @effect
    def draw(self, fight: Battle, me: Me, weapon: str) -> Me:
        """Defends with"""
        if all(one.name != weapon for one in me.weapons):
            raise BadInput("weapon", f'{me.name} has no weapon named "{weapon}".')
        return me if me.holds(weapon) else me.using(weapon)

    @effect
    def fire(self, fight: Battle, me: Me, weapon: str | None = None) -> Me:
        """Fires to intercept"""
        gun = me.using(weapon)
        return hands.back_in_hand(me, gun.spend(SHOTS)) if gun.left(SHOTS) else me

    @effect
    def earn_counter(self, fight: Battle, me: Me, against: Foe, critical: bool = False) -> Me:
        """May counterattack

        Args:
            critical: After a critical parry.
        """
        return me.given(state.CRITICAL_COUNTER if critical else state.COUNTER, other=against)

    @effect
    def drop_weapon(self, fight: Battle, me: Me, weapon: str | None = None) -> Me:
        """Disarmed"""
        return me.given(state.DISARMED, weapon=weapon)

    @effect
    def wear(self, fight: Battle, me: Me, amount: float, weapon: str | None = None) -> Me:
        """The gun loses durability"""
        return me.given(state.WEAR, weapon=weapon, amount=amount + me.using(weapon).amount(state.WEAR))

    @effect
    def hit(self, fight: Battle, me: Me) -> Battle:
        """Arena streak: a hit"""
        return _count_toward_streak(fight, me, HIT)

    @effect
    def miss(self, fight: Battle, me: Me) -> Battle:
        """Arena streak: a miss"""
        return _count_toward_streak(fight, me, MISS)

    @effect
    def critical(self, fight: Battle, me: Me) -> Battle:
        """Arena streak: a critical"""
        return _count_toward_streak(fight, me, CRITICAL)

    @event(when=state.is_tied)
    def win_tie(self, fight: Battle, me: Me) -> Battle:
        """Win the tie"""
        # Earlier winners move up too, so that a tie of three is settled from first to last.
        for one in fight.fighters:
            won_earlier = one.state.initiative == me.state.initiative and one.state.tie_place > me.state.tie_place
            if one.id == me.id or won_earlier:
                fight = fight.with_fighter(one.changed(tie_place=one.state.tie_place + 1))
        return fight

    @event(when=lambda fight, me: fight.acting(me) and state.is_disarmed(me))
    def recover_weapon(self, fight: Battle, me: Me) -> Me:
        """Recover weapon"""
        if me.spent(ATTACK) or me.spent(DUAL_WIELD):
            refuse("Recovering a fumbled weapon takes a whole turn.", state.DISARMED.rule, "mobilesuit/dropped-weapon")
        return me.without(state.DISARMED).spend(ATTACK).spend(DUAL_WIELD)

    @event(when=lambda fight, me: fight.acting(me) and me.has(state.DROPPED))
    def pick_up_weapon(self, fight: Battle, me: Me) -> Me:
        return me.without(state.DROPPED, weapon=me.weapon).spend(ACTION)

    @event(when=lambda fight, me: fight.acting(me) and _needs_reload(me))
    def reload_gun(self, fight: Battle, me: Me) -> Me:
        """Reload"""
        return _reloaded(me)

    @event(when=lambda fight, me: fight.acting(me) and _stowed_gun(me) is not None)
    def reload_other_gun(self, fight: Battle, me: Me) -> Me:
        gun = _stowed_gun(me)
        return hands.back_in_hand(me, _reloaded(gun)) if gun else me

    @event(when=lambda fight, me: _can_regrip(fight, me) and not _is_in_two_hands(me))
    def grip_in_two_hands(self, fight: Battle, me: Me) -> Me:
        if hands.needs_two_hands(me):
            return me.gripping(grip="Normal", two_handed=True)
        return me.gripping(grip="One-hander in two hands")

    @event(when=lambda fight, me: _can_regrip(fight, me) and _is_in_two_hands(me))
    def grip_in_one_hand(self, fight: Battle, me: Me) -> Me:
        return me.gripping(grip="Two-hander in one hand" if hands.needs_two_hands(me) else "Normal")

    @event(when=lambda fight, me: len(fight.fighters) > 1)
    def change_range(
        self, fight: Battle, me: Me, other: Foe, range: Annotated[str, Pick("mobilesuit/ranges")] = "Close Range"
    ) -> Battle:
        """Range

        Args:
            other: From.
            range: New range.
        """
        ranges = [state.range_mark(row.name) for row in table("mobilesuit/ranges")]
        for one in fight.fighters:
            if one.id in (me.id, other):
                partner = other if one.id == me.id else me.id
                moved = one.without(*ranges, other=partner)
                if range != state.DEFAULT_RANGE:
                    moved = moved.given(state.range_mark(range), other=partner)
                fight = fight.with_fighter(moved)
        return fight

    @event(when=lambda fight, me: fight.acting(me) and len(fight.fighters) > 1)
    def grapple(self, fight: Battle, me: Me, other: Foe) -> Me:
        """Grapple

        Args:
            other: With.
        """
        if me.mark(state.range_mark("Long Range"), other):
            refuse("A target at Long Range is immune to most melee actions.", ruling="mobilesuit/long-range")
        return me.given(state.GRAPPLING, other=other)

    @retired
    def roll_initiative(self, fight: Battle, me: Me, roll: Die = None) -> Me:
        initiative = None if roll is None else roll + me.sheet["reaction"]
        return replace(me, sheet={**me.sheet, "roll": roll}).changed(initiative=initiative)

    @retired
    def reload(self, fight: Battle, me: Me, actions: Annotated[int, Range(1, 99)] = 1) -> Me:
        return _reloaded(me.gripping(reload_value=actions).refill(SHOTS))

    @retired
    def longer_reload(self, fight: Battle, me: Me, actions: Annotated[int, Range(2, 99)] = 2) -> Me:
        """Starts a long reload"""
        return self.reload(fight, me, actions)

    @retired
    def keep_reloading(self, fight: Battle, me: Me) -> Me:
        gun = next((one for one in hands.every_weapon(me) if one.loading(SHOTS)), me)
        return hands.back_in_hand(me, _reloaded(gun))


def _pay(fight: Battle, me: Me, allowance: Allowance) -> Me:
    """A counterattack is free, and may be made out of turn. Even so, a turn holds only one Dual Wield."""
    target = me.state.target
    if target and (counter := me.mark(state.CRITICAL_COUNTER, target) or me.mark(state.COUNTER, target)):
        me = me.ending(counter).without(state.UNSEEN)
        return me.spend(allowance) if allowance is DUAL_WIELD and fight.acting(me) else me
    if not fight.acting(me):
        refuse("Out of turn, a pilot may only counterattack.", state.ACTIONS, "mobilesuit/counter")
    return me.does("attack").spend(allowance)


def _used(me: Me, way: Way | None) -> Me:
    """Refuse an attack that the weapon in use cannot make, and count its shot."""
    if way in _WITH_A_WEAPON:
        me = me.does(USE)
    if way == "Ranged" and hands.is_being_reloaded(me):
        refuse("A gun cannot fire while it is being reloaded.", state.RELOADING)
    return me.spend(SHOTS) if way == "Ranged" and me.left(SHOTS) is not None else me


def _reloaded(me: Me) -> Me:
    """One Reload action. The suit must have a reload left, though only the last action uses it."""
    finished = me.spend(RELOADS).load(SHOTS)
    me = me.load(SHOTS) if finished.loading(SHOTS) else finished
    return me.spend(state.SWIFT).given(state.RELOADED)


def _count_toward_streak(fight: Battle, me: Me, outcome: str) -> Battle:
    """Count an attack toward the arena's critical streaks. In a duel, there is no need to pick a target."""
    rest = state.others(fight, me)
    target = rest[0] if len(rest) == 1 else fight.fighter(me.state.target)
    if target is None:
        raise Forbidden("Pick a target first.", "mobilesuit/attacking#flanking")
    if outcome != MISS:
        fight = fight.with_fighter(target.changed(streak=0))
    return fight.with_fighter(me.changed(target=target.id, streak=streak_after(me.state.streak, outcome)))
