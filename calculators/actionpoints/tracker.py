"""The round tracker: each turn's budget, points borrowed from the next, effects, and the rolls that a fighter owes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from calculators.actionpoints.aftermath import STAYING_MOUNTED, STINKING_BLADE, TESTS
from calculators.actionpoints.attack import attack as attack_calculator
from calculators.actionpoints.cells import figure, special
from calculators.actionpoints.effects import refuse_if_barred
from calculators.actionpoints.fight.facts import facts_of
from calculators.actionpoints.fight.state import State, pay, take_action
from calculators.actionpoints.fight.status import status_of
from calculators.actionpoints.refusals import SURPRISE
from calculators.actionpoints.turn import Count, Points, Weapon
from tableside.kit import (
    Attack,
    BadInput,
    Fight,
    Fighter,
    Pick,
    Roll,
    Rules,
    Slot,
    Status,
    Turn,
    event,
    refuse,
)
from tableside.kit import effect as attack_effect

EffectName = Annotated[str, Pick("actionpoints/effects")]


def _acting(fight: Fight[State], me: Fighter[State]) -> bool:
    return fight.acting(me)


def _first_owed_roll(me: Fighter[State]) -> str:
    """The first roll that the fighter owes, if any."""
    return me.state.tests[0] if me.state.tests else ""


class ActionPoints(Rules[State]):
    attacks = (
        Attack(attack_calculator, "Armed", when=lambda fight, me: me.state.armed_with != "unarmed"),
        Attack(attack_calculator, "Unarmed", inputs={"weapon": "Unarmed attack"}),
    )
    example = "actionpoints/sample-fighters"

    def join(
        self, points: Points = None, weapon: Weapon = "Light melee attack", surprised: bool = False, *, order: int = 0
    ) -> State:
        """Join

        Args:
            points: AP for a turn
            weapon: Kind of attack
            surprised: Surprised
            order: Initiative. Highest first; otherwise in joining order.
        """
        return State(points, weapon, order, surprised)

    def turns(self, fight: Fight[State], me: Fighter[State]) -> Sequence[Turn]:
        return [Turn((me.state.order,), f"Initiative {me.state.order}" if me.state.order else "")]

    def status(self, fight: Fight[State], me: Fighter[State]) -> Status:
        return status_of(fight, me)

    def facts(self, fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
        return facts_of(fight, me)

    def spent(self, fight: Fight[State], me: Fighter[State]) -> bool:
        return me.state.points is not None and me.state.spent >= me.state.points

    def skips(self, fight: Fight[State], me: Fighter[State], slot: Slot) -> bool:
        return me.state.surprised or me.state.dead

    def start_round(self, fight: Fight[State], me: Fighter[State]) -> State:
        return replace(me.state, surprised=me.state.surprised and not me.state.started, started=True)

    def end_turn(self, fight: Fight[State], me: Fighter[State]) -> State:
        return replace(me.state, spent=0)

    @event(when=lambda fight, me: bool(_first_owed_roll(me)))
    def pass_test(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Roll passed"""
        return replace(me.state, tests=me.state.tests[1:])

    @event(when=lambda fight, me: _first_owed_roll(me) not in ("", STAYING_MOUNTED))
    def fail_test(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Roll failed"""
        state = replace(me.state, tests=me.state.tests[1:])
        return (
            replace(state, fleshrot=True) if _first_owed_roll(me) == STINKING_BLADE else replace(state, disarmed=True)
        )

    @event(when=lambda fight, me: _first_owed_roll(me) == STAYING_MOUNTED)
    def fall_off(
        self, fight: Fight[State], me: Fighter[State], damage: Annotated[int | None, Roll("2d4")] = None
    ) -> Fight[State]:
        """Failed: falls off

        Args:
            damage: Damage of the fall
        """
        if damage is None:
            raise BadInput("damage", "Enter the roll.")
        state = replace(me.state, tests=me.state.tests[1:], mounted=False)
        return fight.with_state(me.id, state).with_damage(me.id, me.damage + damage)

    @event(when=_acting)
    def move(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Move"""
        return take_action(me, "Move")

    @event(when=lambda fight, me: fight.acting(me) and me.state.armed_with == "ranged")
    def aim(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Aim"""
        return take_action(me, "Aim")

    @event(when=_acting)
    def act(
        self,
        fight: Fight[State],
        me: Fighter[State],
        action: Annotated[str, Pick("actionpoints/costs", hint="AP")] = "Recover",
    ) -> State:
        """Other action"""
        return take_action(me, action)

    @event(when=lambda fight, me: len(me.state.effects) == 1)
    def end_effect(self, fight: Fight[State], me: Fighter[State]) -> State:
        """End effect"""
        return replace(me.state, effects=frozenset())

    @event
    def effect(self, fight: Fight[State], me: Fighter[State], name: EffectName = "Shaken") -> State:
        """Effect

        Args:
            name: Add or remove
        """
        return replace(me.state, effects=me.state.effects ^ {name})

    @event(when=_acting)
    def spend(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Spend 1 AP"""
        # Recovery is the last thing a fighter loses, so whoever cannot even try it cannot act.
        refuse_if_barred(me.state.effects, "recovery", "acting")
        return pay(me, 1)

    @event
    def mount(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Mount or dismount"""
        return replace(me.state, mounted=not me.state.mounted)

    @event(when=lambda fight, me: me.state.disarmed)
    def rearm(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Has a weapon again"""
        return replace(me.state, disarmed=False)

    @attack_effect
    def pay_attack(self, fight: Fight[State], me: Fighter[State], cost: Count = 1, aim: Count = 0) -> State:
        """Spends

        Args:
            cost: AP
            aim: AP of aiming. What was not spent beforehand is paid now.
        """
        _refuse_if_surprised(me)
        return replace(pay(me, cost + max(0, aim - me.state.aim)), aim=0)

    @attack_effect
    def suffer(self, fight: Fight[State], me: Fighter[State], name: EffectName = "Shaken") -> State:
        """Becomes

        Args:
            name: Effect
        """
        return replace(me.state, effects=me.state.effects | {name})

    @attack_effect
    def owe_test(
        self,
        fight: Fight[State],
        me: Fighter[State],
        test: Annotated[str, Pick("actionpoints/specials", where={"Special attack": TESTS})],
    ) -> State:
        """Must roll

        Args:
            test: Against
        """
        return replace(me.state, tests=(*me.state.tests, test))

    @attack_effect
    def fall_prone(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Falls prone"""
        return replace(me.state, prone=True)

    @attack_effect
    def die(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Dies"""
        return replace(me.state, dead=True)

    # Stored fights may hold the next two, which pay for an attack without resolving it.

    @attack_effect
    def attack(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Pays for a plain attack"""
        return take_action(me, me.state.weapon)

    @attack_effect
    def opportunity(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Pays for an Opportunity Attack"""
        _refuse_if_surprised(me)
        row = special("Opportunity Attack")
        refuse_if_barred(me.state.effects, "attack", row.name)
        return pay(me, figure(row, "# AP"), row.link)


def _refuse_if_surprised(me: Fighter[State]) -> None:
    if me.state.surprised:
        refuse(f"{me.name} is surprised and cannot act this round.", SURPRISE)
