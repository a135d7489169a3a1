"""What can happen to a fighter: the effects of attacks, the buttons, and the rolls that they can owe."""

from dataclasses import replace
from typing import Annotated

from calculators.actionpoints.cells import special
from calculators.actionpoints.effects import refuse_if_barred
from calculators.actionpoints.fight import state
from calculators.actionpoints.fight.state import AIMING, AP, MOUNTED, SHOT, Me, Round, effect_mark, effects_of
from calculators.actionpoints.specials import DISARMS, STAYING_MOUNTED, STINKING_BLADE, owed_roll
from calculators.actionpoints.turn import BUDGET, Count, Points, refuse_barred_action
from tableside.kit import BadInput, Owed, Pick, Roll, effect, event, refuse

EffectName = Annotated[str, Pick("actionpoints/effects")]
Action = Annotated[str, Pick("actionpoints/costs", where={"Type": ("Movement", "Manoeuvre", "Free")})]
TESTS = (*DISARMS.values(), STINKING_BLADE, STAYING_MOUNTED)
RECOVERABLE = ("Shaken", "Stunned")


def _has_use_for(me: Me, action: str) -> bool:
    if action in state.RELOADS.values():
        return action == state.reload_action(me) and bool(me.spent(SHOT)) and not me.has(RIDING_RELOAD)
    needs = {
        "Aim": state.armed_with(me) == "ranged",
        "Recover": bool(effects_of(me)),
        "Draw a handy weapon": me.has(state.DISARMED),
    }
    return needs.get(action, True)


def _can_only_start_loading(fight: Round, me: Me) -> bool:
    return fight.acting(me) and 0 < (me.left(AP) or 0) < state.points_to_load(me) and not me.has(RIDING_RELOAD)


class Events:
    """Stored fights hold the names of these methods and of their parameters, so none may be renamed."""

    @event(when=lambda fight, me: fight.acting(me))
    def take(self, fight: Round, me: Me, action: Action) -> Me:
        """Action…"""
        if not _has_use_for(me, action):
            refuse(f'{me.name} cannot do that now: "{action}".', BUDGET)
        if action in state.RELOADS.values():
            return _reloading(me, state.points_to_load(me))
        me = state.take_action(me, action)
        return me.given(RECOVERY) if action == "Recover" and set(RECOVERABLE) & set(effects_of(me)) else me

    @event(when=_can_only_start_loading)
    def start_reloading(self, fight: Round, me: Me) -> Me:
        return _reloading(me, int(me.left(AP) or 0))

    @event(when=lambda fight, me: fight.acting(me))
    def spend(self, fight: Round, me: Me) -> Me:
        """Spend 1 AP"""
        # Recovery is the last thing a fighter loses, so whoever cannot even try it cannot act.
        refuse_if_barred(effects_of(me), "recovery", "acting")
        return state.pay(me, 1)

    @effect
    def shoot(self, fight: Round, me: Me, reloading: Points = None) -> Me:
        """Shoots

        Args:
            reloading: AP to reload first
        """
        if reloading:
            me = _reloading(me, reloading)
        return me.spend(SHOT) if state.reload_action(me) else me

    @effect
    def pay_attack(self, fight: Round, me: Me, cost: Count = 1, aim: Count = 0) -> Me:
        """Spends

        Args:
            cost: AP
            aim: AP of aiming. What was not spent beforehand is paid now.
        """
        return state.pay(me, cost + max(0, aim - int(me.amount(AIMING)))).does("attack")

    @effect
    def suffer(self, fight: Round, me: Me, name: EffectName = "Shaken") -> Me:
        """Becomes

        Args:
            name: Effect
        """
        return me.given(effect_mark(name))

    @effect
    def owe_test(
        self, fight: Round, me: Me, test: Annotated[str, Pick("actionpoints/specials", where={"Special attack": TESTS})]
    ) -> Me:
        """Must roll

        Args:
            test: Against
        """
        return me.given(owed_test(test))

    @effect
    def fall_prone(self, fight: Round, me: Me) -> Me:
        """Falls prone"""
        return me.given(state.PRONE)

    @effect
    def die(self, fight: Round, me: Me) -> Me:
        """Dies"""
        return me.given(state.DEAD)

    # The results of owed rolls.

    @effect
    def fall_off(self, fight: Round, me: Me, damage: Annotated[int | None, Roll("2d4")] = None) -> Me:
        """Falls off

        Args:
            damage: Damage of the fall
        """
        if damage is None:
            raise BadInput("damage", "Enter the roll.")
        return replace(me.without(MOUNTED), damage=me.damage + damage)

    @effect
    def recovers(self, fight: Round, me: Me) -> Me:
        return me.without(*map(effect_mark, RECOVERABLE))

    @effect
    def reloads(self, fight: Round, me: Me) -> Me:
        return me.refill(SHOT)


RECOVERY = Owed(
    "Roll Recovery", "table:actionpoints/effects#shaken", ruling="actionpoints/recovery", passes=Events.recovers
)
RIDING_RELOAD = Owed(
    "Roll Agility + Riding to reload", "actionpoints/specials#mounted", passes=Events.reloads, ends_on=["change weapon"]
)


def owed_test(name: str) -> Owed:
    """The roll that one of `TESTS` calls for."""
    owed = Owed(f"Roll {owed_roll(name)}", special(name).link)
    if name == STAYING_MOUNTED:
        return replace(owed, fails=Events.fall_off, ends_with=MOUNTED.text)
    if name == STINKING_BLADE:
        return replace(owed, fails=state.FLESHROT)
    return replace(owed, fails=state.DISARMED, on_weapon=True)


def _reloading(me: Me, points: int) -> Me:
    """Put AP into a reload. A rider finishes it only with a roll, and starts again after a failed one."""
    refuse_barred_action(state.reload_action(me) or "Reload bow or sling", effects_of(me))
    loaded = state.pay(me, points).load(SHOT, points)
    return loaded.spend(SHOT).given(RIDING_RELOAD) if me.has(MOUNTED) and loaded.left(SHOT) else loaded
