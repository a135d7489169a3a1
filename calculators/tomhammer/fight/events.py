"""What can happen to a fighter in the tracker: the effects of attacks, and the buttons."""

from dataclasses import replace
from typing import Annotated

from calculators.tomhammer.budget import ACTIONS, PARRIES, SWIFT, attack_times
from calculators.tomhammer.common import ruling_id
from calculators.tomhammer.fields import Action, Shift
from calculators.tomhammer.fight.offers import attack_due, can_take
from calculators.tomhammer.fight.state import (
    FAILING,
    Condition,
    Fumble,
    PendingTest,
    Shock,
    State,
    as_foe,
    budget_of,
    dodges_left,
    lightning_left,
    on_turn,
    parries_left,
    shock_from,
    take,
)
from calculators.tomhammer.fumbles import Double, FumbleTable, fumble_does, fumble_row
from tableside.kit import Fight, Fighter, Pick, Range, effect, event, refuse


class Events:
    """Stored fights hold the names of these methods and of their parameters, so none may be renamed."""

    # What an attack records.

    @effect
    def strike(self, fight: Fight[State], me: Fighter[State], action: Action = "Standard Attack") -> State:
        """Attacks.

        Args:
            action: Action
        """
        state = me.state
        if state.attacks_to_come and action == budget_of(me).attack_actions[-1]:
            if not attack_due(fight, me):
                refuse(
                    f"The next attack falls at initiative {state.attacks_to_come[0]}.", SWIFT, ruling_id("swift-timing")
                )
            return replace(state, attacks_gone=state.attacks_gone + 1, aimed=False)

        if not (on_turn(fight, me) or state.delaying):
            refuse(f"It is not {me.name}'s turn, and they have not called a delay.", ACTIONS)
        me = replace(me, state=take(me, action))
        count = budget_of(me).attacks_with(action)
        if action == "Swift Attack" and on_turn(fight, me) and not state.delaying:
            times = attack_times(state.rank, count)
        else:
            times = (state.rank,) * count
        return replace(me.state, attack_times=times, attacks_gone=1)

    @effect
    def posted(
        self,
        fight: Fight[State],
        me: Fighter[State],
        action: Action = "Standard Attack",
        attacks: Annotated[int, Range(1, 100)] = 1,
    ) -> State:
        """Attacks by post.

        Args:
            action: Action
            attacks: Attacks
        """
        for _ in range(attacks):
            state = self.strike(fight, me, action)
            # A post's attacks are resolved together, so none of them waits for a later initiative.
            me = replace(me, state=replace(state, attack_times=(state.rank,) * len(state.attack_times)))
        return me.state

    @effect
    def free_feint(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Uses the free Feint."""
        if me.state.feinted or not budget_of(me).mastery_gives("feint"):
            refuse(f"{me.name} has no free Feint left this round.", "tomhammer/talents#weapon-masteries")
        return replace(me.state, feinted=True)

    @effect
    def trick(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Uses the Dirty Trick."""
        if me.state.tricked or not budget_of(me).has_dirty_trick:
            refuse(f"{me.name} has no Dirty Trick left this round.", "tomhammer/unarmed#dirty-trick")
        return replace(me.state, tricked=True, aimed=False)

    @effect
    def parried(
        self, fight: Fight[State], me: Fighter[State], using: Annotated[str, Pick("tomhammer/parries")] = "Shield"
    ) -> State:
        """Uses a parry.

        Args:
            using: With
        """
        state = replace(me.state, parried=(*me.state.parried, using))
        if using == "Lightning Parry" and lightning_left(me):
            return replace(state, attacks_gone=min(state.attacks_gone + 1, len(state.attack_times)))
        if using not in parries_left(me):
            refuse(f"{me.name} has no such parry left: {using}.", PARRIES)
        return state

    @effect
    def dodged(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Uses a dodge."""
        if not dodges_left(me):
            refuse(f"{me.name} has no dodge left.", "tomhammer/defending#dodging")
        return replace(me.state, dodged=me.state.dodged + 1)

    @effect
    def suffer(self, fight: Fight[State], me: Fighter[State], condition: Condition = "Stunned") -> State:
        """Becomes.

        Args:
            condition: Condition
        """
        return me.state.suffering(condition)

    @effect
    def must_test(self, fight: Fight[State], me: Fighter[State], test: PendingTest = "knock-down") -> State:
        """Must test.

        Args:
            test: Against
        """
        if test == "critical" and test in me.state.tests:
            return me.state
        return replace(me.state, tests=(*me.state.tests, test))

    # Buttons, the most urgent first.

    @event(when=lambda fight, me: bool(me.state.tests))
    def passed(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Test passed."""
        return replace(me.state, tests=me.state.tests[1:])

    @event(when=lambda fight, me: bool(me.state.tests))
    def failed(self, fight: Fight[State], me: Fighter[State]) -> State | Fight[State]:
        """Test failed."""
        if not me.state.tests:
            return me.state
        if me.state.tests[0] == "critical":
            return fight.with_fighter(replace(me, state=replace(me.state, tests=()), out=True))
        return me.state.suffering(FAILING[me.state.tests[0]])

    @event(when=lambda fight, me: "Stunned" in me.state.conditions and on_turn(fight, me))
    def recover(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Passed Toughness."""
        return me.state.rid_of("Stunned")

    @event(when=lambda fight, me: "Prone" in me.state.conditions and can_take("Move")(fight, me))
    def stand(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Stand up."""
        return take(me, "Move").rid_of("Prone")

    @event(when=can_take("Move"))
    def move(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Move."""
        return take(me, "Move")

    @event(when=can_take("Parry Stance"))
    def stance(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Parry Stance."""
        return take(me, "Parry Stance")

    @event(when=can_take("Aim"))
    def aim(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Aim."""
        return take(me, "Aim")

    @event(when=can_take("Ready"))
    def act(self, fight: Fight[State], me: Fighter[State], action: Action) -> State:
        """Other action."""
        return take(me, action)

    @event(when=lambda fight, me: on_turn(fight, me) and not me.state.delaying and can_take("Move")(fight, me))
    def delay(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Delay."""
        return replace(me.state, delaying=True)

    @event(when=lambda fight, me: budget_of(me).outnumbered_attacks > 0)
    def outnumbered(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Outnumbered, or not."""
        return replace(me.state, outnumbered=not me.state.outnumbered)

    @event
    def wound(self, fight: Fight[State], me: Fighter[State], wounds: Annotated[int, Range(0, 200)] = 1) -> Fight[State]:
        """Take a hit.

        Args:
            wounds: Wounds. After TB and armour.
        """
        foe = as_foe(me)
        if foe.knocked_down_by(wounds):
            me = replace(me, state=self.must_test(fight, me, "knock-down"))
        if foe.critical_from(wounds):
            me = replace(me, state=self.must_test(fight, me, "critical"))
        return fight.with_state(me.id, me.state).with_damage(me.id, me.damage + wounds)

    @event(when=lambda fight, me: bool(parries_left(me)))
    def parry(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Use a parry."""
        return self.parried(fight, me, next(iter(parries_left(me)), "Parry Stance"))

    @event(when=lambda fight, me: dodges_left(me) > 0)
    def dodge(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Use a dodge."""
        return self.dodged(fight, me)

    @event(when=lambda fight, me: lightning_left(me))
    def lightning(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Lightning Parry."""
        return self.parried(fight, me, "Lightning Parry")

    @event
    def condition(self, fight: Fight[State], me: Fighter[State], condition: Condition) -> State:
        """Condition.

        Args:
            condition: Add or remove
        """
        return me.state.rid_of(condition) if condition in me.state.conditions else me.state.suffering(condition)

    @event
    def surprise(self, fight: Fight[State], me: Fighter[State], caught: Shock | None) -> State:
        """Caught off guard."""
        return replace(me.state, shock=shock_from(caught, started=fight.round > 0))

    @event
    def fumbled(
        self, fight: Fight[State], me: Fighter[State], table: FumbleTable = "Melee", roll: Double = "11"
    ) -> State:
        """Fumble."""
        state = replace(me.state, fumbles=(*me.state.fumbles, Fumble(table, roll, fight.round, applied=True)))
        return state.suffering("Prone") if "prone" in fumble_does(fumble_row(table, roll)) else state

    @event(when=lambda fight, me: bool(me.state.fumbles))
    def clear(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Clear the oldest fumble."""
        return replace(me.state, fumbles=me.state.fumbles[1:])

    @event(when=lambda fight, me: me.damage > 0)
    def heal(self, fight: Fight[State], me: Fighter[State], wounds: Annotated[int, Range(1, 200)] = 1) -> Fight[State]:
        """Heal."""
        # Healing counts up from 0 wounds, however deep the critical was.
        return fight.with_damage(me.id, max(0, min(me.damage, me.sheet["wounds"]) - wounds))

    @event
    def reorder(self, fight: Fight[State], me: Fighter[State], by: Shift = -10) -> State:
        """Change initiative."""
        return replace(me.state, shift=me.state.shift + by)

    # Events with no button, which stored fights still hold. Each spends its action whole, or only leaves a reminder.

    @effect
    def attack(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Attack."""
        return take(me, "Standard Attack")

    @effect
    def swift(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Swift Attack."""
        return take(me, "Swift Attack")

    @effect
    def charge(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Charge."""
        return take(me, "Charge")

    @effect
    def fumble(
        self, fight: Fight[State], me: Fighter[State], table: FumbleTable = "Melee", roll: Double = "11"
    ) -> State:
        """Fumble, as a reminder."""
        return replace(me.state, fumbles=(*me.state.fumbles, Fumble(table, roll, fight.round, applied=False)))
