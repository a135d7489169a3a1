"""The round tracker: initiative, targets and flanking, ranges, weapons, and the arena's critical streak."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from calculators.mobilesuit.attack import ACTIONS
from calculators.mobilesuit.attack import attack as attack_calculator
from calculators.mobilesuit.attack_roll import CRITICAL, HIT, MISS, streak_after
from calculators.mobilesuit.common import Die, key_number
from calculators.mobilesuit.fight.facts import facts_of
from calculators.mobilesuit.fight.state import (
    DEFAULT_RANGE,
    Counterattack,
    Distance,
    State,
    holds_melee_weapon,
    in_arena,
    is_down,
    is_tied,
    others,
)
from calculators.mobilesuit.fight.status import FLANKING, RELOADING, status_of
from calculators.mobilesuit.weapons import GUNS, can_shoot
from tableside.kit import (
    Attack,
    BadInput,
    Fight,
    Fighter,
    Forbidden,
    Other,
    Pick,
    Range,
    Rules,
    Slot,
    Status,
    Turn,
    effect,
    event,
    refuse,
)


def _attack(label: str, way: str, when: Callable[[Fight[State], Fighter[State]], bool] | None = None) -> Attack:
    return Attack(attack_calculator, label, when, chance="hit_chance", inputs={"weapon": way})


class MobileSuit(Rules[State]):
    attacks = (
        _attack("Shoot", "Ranged", lambda fight, me: can_shoot(me.sheet["weapon_kind"])),
        _attack("Melee", "Melee", lambda fight, me: holds_melee_weapon(me)),
        _attack("Punch", "Unarmed"),
        _attack("Club", "Gun as club", lambda fight, me: me.sheet["weapon_kind"] in GUNS),
    )
    example = "mobilesuit/sample-fighters"

    def join(self, roll: Die = None, reaction: int = 0, arena: bool = False) -> State:
        """Add a pilot

        Args:
            roll: Initiative roll.
            reaction: Reaction modifier.
            arena: Arena fight. One tick covers everyone.
        """
        return State(roll, reaction, arena)

    def turns(self, fight: Fight[State], me: Fighter[State]) -> list[Turn]:
        initiative = me.state.initiative
        if initiative is None:
            return [Turn((0,), "No initiative")]
        return [Turn((1, initiative, me.state.tie_place), f"Initiative {initiative}")]

    def status(self, fight: Fight[State], me: Fighter[State]) -> Status:
        return status_of(fight, me)

    def facts(self, fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
        return facts_of(fight, me, other)

    def spent(self, fight: Fight[State], me: Fighter[State]) -> bool:
        return me.state.attacked

    def skips(self, fight: Fight[State], me: Fighter[State], slot: Slot) -> bool:
        return is_down(me)

    def start_round(self, fight: Fight[State], me: Fighter[State]) -> State:
        # Everyone carries the mark, so the fight stays in the arena when the pilot who ticked it leaves.
        return replace(me.state, arena=in_arena(fight))

    def end_turn(self, fight: Fight[State], me: Fighter[State]) -> State:
        return replace(me.state, reloaded=frozenset(), attacked=False, dual_wielded=False, counterattack=None)

    @event(when=lambda fight, me: me.state.roll is None)
    def roll_initiative(self, fight: Fight[State], me: Fighter[State], roll: Die = None) -> State:
        """Roll initiative

        Args:
            roll: Initiative roll.
        """
        if roll is None:
            raise BadInput("roll", "Enter the roll.")
        return replace(me.state, roll=roll)

    @event(when=is_tied)
    def win_tie(self, fight: Fight[State], me: Fighter[State]) -> Fight[State]:
        """Win the tie"""
        # Earlier winners move up too, so that a tie of three is settled from first to last.
        for fighter in fight.fighters:
            state = fighter.state
            won_earlier = state.initiative == me.state.initiative and state.tie_place > me.state.tie_place
            if fighter.id == me.id or won_earlier:
                fight = fight.with_state(fighter.id, replace(state, tie_place=state.tie_place + 1))
        return fight

    @event(when=lambda fight, me: fight.acting(me) and bool(me.state.dropped))
    def recover_weapon(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Recover weapon"""
        if me.state.attacked or me.state.dual_wielded:
            rule = "mobilesuit/weapons#dropped-weapons"
            refuse("Recovering a fumbled weapon takes a whole turn.", rule, "mobilesuit/dropped-weapon")
        return replace(me.state, dropped=frozenset(), attacked=True, dual_wielded=True)

    @event(when=lambda fight, me: fight.acting(me) and me.state.reloading > 0)
    def keep_reloading(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Keep reloading"""
        state = replace(me.state, reloading=max(0, me.state.reloading - 1))
        return state if state.reloading else _finish_reload(state, state.reloading_weapon)

    @event(when=lambda fight, me: len(fight.fighters) > 1)
    def change_range(
        self,
        fight: Fight[State],
        me: Fighter[State],
        other: Annotated[int, Other()],
        range: Annotated[str, Pick("mobilesuit/ranges")] = "Close Range",
    ) -> Fight[State]:
        """Range

        Args:
            other: From.
            range: New range.
        """
        for fighter in fight.fighters:
            if fighter.id in (me.id, other):
                partner = other if fighter.id == me.id else me.id
                distances = [distance for distance in fighter.state.distances if distance.other != partner]
                if range != DEFAULT_RANGE:
                    distances.append(Distance(partner, range))
                fight = fight.with_state(fighter.id, replace(fighter.state, distances=tuple(distances)))
        return fight

    @event(when=lambda fight, me: fight.acting(me) and can_shoot(me.sheet["weapon_kind"]))
    def reload(self, fight: Fight[State], me: Fighter[State], actions: Annotated[int, Range(1, 99)] = 1) -> State:
        """Reload

        Args:
            actions: Weapon's Reload value. This spends the first action.
        """
        if actions == 1:
            return _finish_reload(me.state, me.weapon)
        _refuse_if_no_reload_left(me.state)
        return replace(me.state, reloading=actions - 1, reloading_weapon=me.weapon)

    @effect
    def longer_reload(
        self, fight: Fight[State], me: Fighter[State], actions: Annotated[int, Range(2, 99)] = 2
    ) -> State:
        """Starts a long reload"""
        # No button or attack records this, but stored fights may hold it.
        return self.reload(fight, me, actions)

    @effect
    def attack(self, fight: Fight[State], me: Fighter[State], target: Annotated[int, Other()]) -> State:
        """Targets

        Args:
            target: Target.
        """
        return replace(me.state, target=target)

    @effect
    def single_attack(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Uses an attack"""
        if _is_counterattack(me.state):
            return replace(me.state, counterattack=None)
        _refuse_if_not_their_turn(fight, me)
        if me.state.attacked:
            refuse(f"{me.name} has used this turn's attack.", ACTIONS, "mobilesuit/actions")
        return replace(me.state, attacked=fight.acting(me), counterattack=None)

    @effect
    def dual_wield(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Uses a Dual Wield"""
        if _is_counterattack(me.state):
            return replace(me.state, counterattack=None)
        _refuse_if_not_their_turn(fight, me)
        if me.state.dual_wielded:
            refuse(f"{me.name} has used this turn's Dual Wield.", "mobilesuit/weapons#dual-wielding")
        return replace(me.state, dual_wielded=fight.acting(me), counterattack=None)

    @effect
    def draw(self, fight: Fight[State], me: Fighter[State], weapon: str) -> Fight[State]:
        """Draws"""
        for drawn in me.weapons:
            if drawn.name == weapon:
                return fight.with_fighter(replace(me, weapon=weapon, sheet={**me.sheet, **drawn.values}))
        raise BadInput("weapon", f'{me.name} has no weapon named "{weapon}".')

    @effect
    def earn_counter(
        self, fight: Fight[State], me: Fighter[State], against: Annotated[int, Other()], critical: bool = False
    ) -> State:
        """May counterattack

        Args:
            critical: After a critical parry.
        """
        return replace(me.state, counterattack=Counterattack(against, critical))

    @effect
    def drop_weapon(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Disarmed"""
        return replace(me.state, dropped=me.state.dropped | {me.weapon})

    @effect
    def hit(self, fight: Fight[State], me: Fighter[State]) -> Fight[State]:
        """Arena streak: a hit"""
        return _count_toward_streak(fight, me, HIT)

    @effect
    def miss(self, fight: Fight[State], me: Fighter[State]) -> Fight[State]:
        """Arena streak: a miss"""
        return _count_toward_streak(fight, me, MISS)

    @effect
    def critical(self, fight: Fight[State], me: Fighter[State]) -> Fight[State]:
        """Arena streak: a critical"""
        return _count_toward_streak(fight, me, CRITICAL)


def _is_counterattack(state: State) -> bool:
    return state.counterattack is not None and state.counterattack.against == state.target


def _refuse_if_not_their_turn(fight: Fight[State], me: Fighter[State]) -> None:
    if not fight.acting(me):
        refuse(f"It is not {me.name}'s turn, and this is no counterattack.", ACTIONS, "mobilesuit/counter")


def _count_toward_streak(fight: Fight[State], me: Fighter[State], outcome: str) -> Fight[State]:
    """Count an attack toward the arena's critical streaks. In a duel, there is no need to pick a target."""
    rest = others(fight, me)
    target = rest[0] if len(rest) == 1 else fight.fighter(me.state.target)
    if target is None:
        raise Forbidden("Pick a target first.", FLANKING)
    if outcome != MISS:
        fight = fight.with_state(target.id, replace(target.state, streak=0))
    return fight.with_state(me.id, replace(me.state, target=target.id, streak=streak_after(me.state.streak, outcome)))


def _refuse_if_no_reload_left(state: State) -> None:
    limit = key_number("Reload limit")
    if state.reloads >= limit:
        refuse(f"A suit has only {limit} reloads for all its weapons.", RELOADING, "mobilesuit/reloads")


def _finish_reload(state: State, weapon: str) -> State:
    _refuse_if_no_reload_left(state)
    limit = key_number("Reload limit")
    reloads = min(limit, state.reloads + 1)
    # With the last reload gone, a longer one under way can never be finished.
    reloading = state.reloading if reloads < limit else 0
    return replace(state, reloads=reloads, reloading=reloading, reloaded=state.reloaded | {weapon})
