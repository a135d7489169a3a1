"""TomHammer's round tracker."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from calculators.tomhammer.common import Count, MeleeMastery, OffHand, Score, Shift, Small, Talents, counted, rows
from calculators.tomhammer.fumbles import Double, FumbleTable, fumble_row
from calculators.tomhammer.turn import ACTIONS, PARRIES, Budget, initiative_total
from tableside.kit import Fight, Fighter, Forbidden, Pick, Range, Rules, Status, Tag, Turn, event
from tableside.kit.fight import Slot

Shock = Literal["Surprised", "Unaware"]
Condition = Literal["Stunned", "Prone", "Helpless"]
_CRITICALS = "tomhammer/damage#critical-hits"


@dataclass(frozen=True)
class State:
    initiative: int
    full_wounds: int
    wounds: int
    """Below 0, the level of the critical."""
    steady: int | None
    """SB + TB, if both are known."""
    budget: Budget
    shock: tuple[str, ...] = ()
    """The condition that surprise gives in this round, then in each one after."""
    conditions: frozenset[str] = frozenset()
    reminders: tuple[Tag, ...] = ()
    parried: int = 0
    dodged: int = 0
    traded: bool = False
    delaying: bool = False
    aimed: bool = False
    reeling: bool = False

    @property
    def held(self) -> frozenset[str]:
        """The conditions that stop attacks and defences."""
        return (self.conditions | set(self.shock[:1])) - {"Prone"}

    @property
    def inert(self) -> bool:
        return bool(self.held - {"Surprised"})


Me = Fighter[State]
Now = Fight[State]


def _on_turn(fight: Now, me: Me) -> bool:
    """A fighter's second place in the round is only for their Dirty Trick."""
    return fight.now is not None and fight.now[:2] == (me.id, 0)


def _may_act(fight: Now, me: Me) -> bool:
    return (_on_turn(fight, me) or me.state.delaying) and not me.state.inert


def _can(action: str) -> Callable[[Now, Me], bool]:
    def offered(fight: Now, me: Me) -> bool:
        return _may_act(fight, me) and _refusal(me.state, action) is None

    return offered


def _refusal(state: State, action: str) -> Forbidden | None:
    if state.held and (rows("actions")[action]["Kind"] == "attack" or action == "Parry Stance"):
        return Forbidden("A surprised fighter can neither attack nor defend.", "tomhammer/attacking#surprise")
    return state.budget.refusal(action)


def _take(state: State, action: str) -> State:
    if refusal := _refusal(state, action):
        raise refusal
    aimed = action == "Aim" or (state.aimed and rows("actions")[action]["Kind"] != "attack")
    return replace(state, budget=state.budget.after(action), aimed=aimed)


def _parries(state: State) -> int:
    return 0 if state.held else max(0, state.budget.parries - state.parried)


def _dodges(state: State) -> int:
    return 0 if state.held else max(0, state.budget.dodges - state.dodged)


def _lightning(state: State) -> bool:
    return state.budget.lightning and not state.traded and not state.held


class Tracker(Rules[State]):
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
        return State(initiative_total(agility, mail).value, wounds, wounds, steady, budget, _shock(caught, True))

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
        left += [Tag(f"Parries: {_parries(state)}", PARRIES), Tag(f"Dodges: {_dodges(state)}")]
        if _lightning(state):
            left.append(Tag("Lightning Parry", "tomhammer/defending#lightning-parry"))
        return Status(left, [*_conditions(state), *state.reminders])

    @event(when=lambda fight, me: "Stunned" in me.state.conditions and _on_turn(fight, me))
    def recover(self, fight: Now, me: Me) -> State:
        """Passed Toughness."""
        return replace(me.state, conditions=me.state.conditions - {"Stunned"})

    @event(when=lambda fight, me: "Prone" in me.state.conditions and _can("Move")(fight, me))
    def stand(self, fight: Now, me: Me) -> State:
        """Stand up."""
        return replace(_take(me.state, "Move"), conditions=me.state.conditions - {"Prone"})

    @event(when=_can("Standard Attack"))
    def attack(self, fight: Now, me: Me) -> State:
        """Attack."""
        return _take(me.state, "Standard Attack")

    @event(when=lambda fight, me: me.state.budget.attacks > 1 and _can("Swift Attack")(fight, me))
    def swift(self, fight: Now, me: Me) -> State:
        """Swift Attack."""
        return _take(me.state, "Swift Attack")

    @event(when=_can("Charge"))
    def charge(self, fight: Now, me: Me) -> State:
        """Charge."""
        return _take(me.state, "Charge")

    @event(when=_can("Move"))
    def move(self, fight: Now, me: Me) -> State:
        """Move."""
        return _take(me.state, "Move")

    @event(when=_can("Parry Stance"))
    def stance(self, fight: Now, me: Me) -> State:
        """Parry Stance."""
        return _take(me.state, "Parry Stance")

    @event(when=_can("Ready"))
    def act(
        self, fight: Now, me: Me, action: Annotated[str, Pick("tomhammer/actions", where={"Kind": ("attack", "turn")})]
    ) -> State:
        """Other action."""
        return _take(me.state, action)

    @event
    def wound(self, fight: Now, me: Me, wounds: Annotated[int, Range(0, 200)] = 1) -> State:
        """Take wounds.

        Args:
            wounds: Wounds from one hit. After TB and armour.
        """
        reeling = me.state.steady is not None and wounds > me.state.steady
        return replace(me.state, wounds=me.state.wounds - wounds, reeling=me.state.reeling or reeling)

    @event(when=lambda fight, me: _parries(me.state) > 0)
    def parry(self, fight: Now, me: Me) -> State:
        """Parry."""
        return replace(me.state, parried=me.state.parried + 1)

    @event(when=lambda fight, me: _dodges(me.state) > 0)
    def dodge(self, fight: Now, me: Me) -> State:
        """Dodge."""
        return replace(me.state, dodged=me.state.dodged + 1)

    @event(when=lambda fight, me: _lightning(me.state))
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
        return replace(me.state, shock=_shock(caught, not fight.round))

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


def _shock(caught: Shock | None, waiting: bool) -> tuple[str, ...]:
    """A fighter still `waiting` for a round to start holds the first condition until it does."""
    rounds = {None: (), "Surprised": ("Surprised",), "Unaware": ("Helpless", "Surprised")}[caught]
    return rounds[:1] * waiting + rounds


def _conditions(state: State) -> list[Tag]:
    budget = state.budget
    names = (
        state.conditions | state.held | {*["All Out Attack"] * budget.exposed, *["Running"] * ("Run" in budget.taken)}
    )
    tags = [Tag(row.name, row.link) for row in rows("conditions") if row.name in names]
    if state.wounds < 0:
        tags.append(Tag(f"Critical +{-state.wounds}", _CRITICALS))
    if state.reeling:
        tags.append(Tag("Test Agility or fall", "tomhammer/damage#knock-down"))
    if budget.attack == "Swift Attack":
        more = f", +{budget.outnumbered_attacks} if outnumbered" * bool(budget.outnumbered_attacks)
        traded = ", next one given up" * state.traded
        tags.append(Tag(f"Swift: {counted(budget.attacks, 'attack')}{more}{traded}", "tomhammer/turns#swift-attack"))
    if state.aimed:
        tags.append(Tag("Aiming", rows("situations")["Aim"].link))
    if state.delaying and budget.halves:
        tags.append(Tag("Delaying", "tomhammer/turns#delay"))
    return tags
