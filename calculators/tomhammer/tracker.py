"""TomHammer's round tracker."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from calculators.tomhammer.common import Count, MeleeMastery, OffHand, Score, Shift, Small, Talents
from calculators.tomhammer.fumbles import Double, FumbleTable, fumble_row
from calculators.tomhammer.state import (
    Shock,
    State,
    condition_tags,
    dodges_left,
    lightning_left,
    parries_left,
    refusal_of,
    shock_from,
    take,
)
from calculators.tomhammer.turn import ACTIONS, PARRIES, Budget, initiative_total
from tableside.kit import Fight, Fighter, Pick, Range, Rules, Status, Tag, Turn, event
from tableside.kit.fight import Slot

Condition = Literal["Stunned", "Prone", "Helpless"]
Me = Fighter[State]
Now = Fight[State]


def _on_turn(fight: Now, me: Me) -> bool:
    """A fighter's second place in the round is only for their Dirty Trick."""
    return fight.now is not None and fight.now[:2] == (me.id, 0)


def _may_act(fight: Now, me: Me) -> bool:
    return (_on_turn(fight, me) or me.state.delaying) and not me.state.inert


def _can(action: str) -> Callable[[Now, Me], bool]:
    def offered(fight: Now, me: Me) -> bool:
        return _may_act(fight, me) and refusal_of(me.state, action) is None

    return offered


class TomHammer(Rules[State]):
    def join(
        self,
        agility: Score = 30,
        wounds: Score = 10,
        off_hand: OffHand = None,
        mail: bool = False,
        *,
        attacks: Count = 1,
        sb: Small | None = None,
        tb: Small | None = None,
        caught: Shock | None = None,
        mastery: MeleeMastery = None,
        talents: Talents = (),
    ) -> State:
        """Join.

        Args:
            agility: Agility
            wounds: Wounds
            off_hand: Free parry with
            mail: Wears mail
            attacks: Attacks
            sb: SB. For knock-down.
            tb: TB. For knock-down.
            caught: Caught off guard
            mastery: Mastery
            talents: Talents
        """
        if mail:
            talents = tuple(talent for talent in talents if talent != "Dodge Mastery")
        steady = None if sb is None or tb is None else sb + tb
        budget = Budget(attacks, off_hand is not None, talents, mastery)
        return State(initiative_total(agility, mail).value, wounds, wounds, steady, budget, shock_from(caught, True))

    def turns(self, fight: Now, me: Me) -> list[Turn]:
        rank = me.state.initiative
        return [Turn((1, rank), f"Initiative {rank}"), *[Turn((0, rank), "Dirty Trick")] * me.state.budget.trick]

    def skips(self, fight: Now, me: Me, slot: Slot) -> bool:
        return bool(me.state.held) if slot.number else "Helpless" in me.state.held

    def start_round(self, fight: Now, me: Me) -> State:
        return replace(me.state, shock=me.state.shock[1:])

    def start_turn(self, fight: Now, me: Me) -> State:
        if not _on_turn(fight, me):
            return me.state
        budget = replace(me.state.budget, taken=())
        return replace(me.state, budget=budget, parried=0, dodged=0, traded=False, delaying=False)

    def end_turn(self, fight: Now, me: Me) -> State:
        return replace(me.state, reeling=False)

    def status(self, fight: Now, me: Me) -> Status:
        state, budget = me.state, me.state.budget
        left = [Tag(f"Wounds {max(state.wounds, 0)} of {state.full_wounds}")]
        if _may_act(fight, me):
            left.append(Tag(f"Half actions: {budget.halves}", ACTIONS))
        left += [Tag(f"Parries: {parries_left(state)}", PARRIES), Tag(f"Dodges: {dodges_left(state)}")]
        if lightning_left(state):
            left.append(Tag("Lightning Parry", "tomhammer/defending#lightning-parry"))
        return Status(left, [*condition_tags(state), *state.reminders])

    @event(when=lambda fight, me: "Stunned" in me.state.conditions and _on_turn(fight, me))
    def recover(self, fight: Now, me: Me) -> State:
        """Passed Toughness."""
        return replace(me.state, conditions=me.state.conditions - {"Stunned"})

    @event(when=lambda fight, me: "Prone" in me.state.conditions and _can("Move")(fight, me))
    def stand(self, fight: Now, me: Me) -> State:
        """Stand up."""
        return replace(take(me.state, "Move"), conditions=me.state.conditions - {"Prone"})

    @event(when=_can("Standard Attack"))
    def attack(self, fight: Now, me: Me) -> State:
        """Attack."""
        return take(me.state, "Standard Attack")

    @event(when=lambda fight, me: me.state.budget.attacks > 1 and _can("Swift Attack")(fight, me))
    def swift(self, fight: Now, me: Me) -> State:
        """Swift Attack."""
        return take(me.state, "Swift Attack")

    @event(when=_can("Charge"))
    def charge(self, fight: Now, me: Me) -> State:
        """Charge."""
        return take(me.state, "Charge")

    @event(when=_can("Move"))
    def move(self, fight: Now, me: Me) -> State:
        """Move."""
        return take(me.state, "Move")

    @event(when=_can("Parry Stance"))
    def stance(self, fight: Now, me: Me) -> State:
        """Parry Stance."""
        return take(me.state, "Parry Stance")

    @event(when=_can("Ready"))
    def act(
        self, fight: Now, me: Me, action: Annotated[str, Pick("tomhammer/actions", where={"Kind": ("attack", "turn")})]
    ) -> State:
        """Other action."""
        return take(me.state, action)

    @event
    def wound(self, fight: Now, me: Me, wounds: Annotated[int, Range(0, 200)] = 1) -> State:
        """Take wounds.

        Args:
            wounds: Wounds from one hit. After TB and armour.
        """
        reeling = me.state.steady is not None and wounds > me.state.steady
        return replace(me.state, wounds=me.state.wounds - wounds, reeling=me.state.reeling or reeling)

    @event(when=lambda fight, me: parries_left(me.state) > 0)
    def parry(self, fight: Now, me: Me) -> State:
        """Parry."""
        return replace(me.state, parried=me.state.parried + 1)

    @event(when=lambda fight, me: dodges_left(me.state) > 0)
    def dodge(self, fight: Now, me: Me) -> State:
        """Dodge."""
        return replace(me.state, dodged=me.state.dodged + 1)

    @event(when=lambda fight, me: lightning_left(me.state))
    def lightning(self, fight: Now, me: Me) -> State:
        """Lightning Parry."""
        return replace(me.state, traded=True)

    @event(when=lambda fight, me: _on_turn(fight, me) and not me.state.delaying and _can("Move")(fight, me))
    def delay(self, fight: Now, me: Me) -> State:
        """Delay."""
        return replace(me.state, delaying=True)

    @event
    def condition(self, fight: Now, me: Me, condition: Condition) -> State:
        """Condition.

        Args:
            condition: Add or remove
        """
        return replace(
            me.state, conditions=me.state.conditions ^ {condition}, reeling=me.state.reeling and condition != "Prone"
        )

    @event
    def surprise(self, fight: Now, me: Me, caught: Shock | None) -> State:
        """Caught off guard."""
        return replace(me.state, shock=shock_from(caught, not fight.round))

    @event
    def fumble(self, fight: Now, me: Me, table: FumbleTable = "Melee", roll: Double = "11") -> State:
        """Fumble."""
        row = fumble_row(table, roll)
        return replace(me.state, reminders=(*me.state.reminders, Tag(f"Fumble: {row['Fumble'].lower()}", row.link)))

    @event(when=lambda fight, me: bool(me.state.reminders))
    def clear(self, fight: Now, me: Me) -> State:
        """Clear the oldest fumble."""
        return replace(me.state, reminders=me.state.reminders[1:])

    @event(when=lambda fight, me: me.state.wounds < me.state.full_wounds)
    def heal(self, fight: Now, me: Me, wounds: Annotated[int, Range(1, 200)] = 1) -> State:
        """Heal."""
        return replace(me.state, wounds=min(me.state.full_wounds, max(me.state.wounds, 0) + wounds))

    @event
    def reorder(self, fight: Now, me: Me, by: Shift = -10) -> State:
        """Change initiative."""
        return replace(me.state, initiative=me.state.initiative + by)
