"""What can happen to a fighter: the effects of attacks, and the buttons."""

from typing import Annotated

from calculators.skillpool.actions import ALLOWANCE, FREE, MOVES, category_of
from calculators.skillpool.checks import Percent
from calculators.skillpool.fight import state
from calculators.skillpool.fight.state import AIMING, COVER, DISTANCE, PRONE, UPPER_HAND, Me, Round, Wrestle
from calculators.skillpool.holds import Position, comes_from_pin
from tableside.kit import Other, Owed, Pick, Range, effect, event, refuse, ruling

ANSWERS = ("Parry", "Dodge", "Attack of opportunity", "Wrestle")
"""The actions that answer another fighter's, and so may be taken out of turn."""
IN_A_WRESTLE = ("Wrestle", "Parry", "Dodge", "Drop an item", "Shout a command")
Foe = Annotated[int, Other()]
Action = Annotated[str, Pick("skillpool/actions")]
Button = Annotated[str, Pick("skillpool/actions", where={"Button": "yes"})]


def _can_take(me: Me, action: str) -> bool:
    """Whether the fighter has what an action needs."""
    needs = {
        "Aim": state.may_hold(me, "Ranged") and not me.has(AIMING),
        "Burst attack": state.may_hold(me, "Ranged"),
        "Full auto attack": state.may_hold(me, "Ranged"),
        "Dual-wield attack": len(me.weapons) != 1,
        "Stand up from prone": me.has(PRONE),
        "Drop to the floor": not me.has(PRONE),
        "Stand up from cover": me.has(COVER),
    }
    return needs.get(action, True)


class Events:
    """Stored fights hold the names of these methods and of their parameters, so none may be renamed."""

    @effect
    def act(self, fight: Round, me: Me, action: Action = "Stand up from prone") -> Round:
        """Action"""
        if not fight.acting(me) and action not in ANSWERS and category_of(action) != FREE:
            refuse(f"It is not {me.name}'s turn. Only a counter or an attack of opportunity can be made.", ALLOWANCE)
        if state.is_wrestling(fight, me) and action not in IN_A_WRESTLE:
            refuse(f"{me.name} must break free of the wrestle first.", "skillpool/wrestling", "skillpool/locked")
        me = state.take_action(me, action)
        if action in MOVES:
            return fight.with_fighter(me.without(DISTANCE)).without(DISTANCE, me.id)
        return fight.with_fighter(me)

    @event(when=lambda fight, me: fight.round > 0)
    def take(self, fight: Round, me: Me, action: Button) -> Round:
        """Action…"""
        if not _can_take(me, action):
            refuse(f'{me.name} cannot do that now: "{action}".', ALLOWANCE)
        return self.act(fight, me, action)

    @event
    def take_cover(self, fight: Round, me: Me, cover: Percent = 50) -> Me:
        """Cover

        Args:
            cover: Cover %. 0 for none.
        """
        return me.given(COVER, amount=cover) if cover else me.without(COVER)

    @effect
    def measure(self, fight: Round, me: Me, other: Foe, metres: Annotated[float, Range(0)]) -> Round:
        """Distance

        Args:
            other: To
        """
        if target := fight.fighter(other):
            fight = fight.with_fighter(target.given(DISTANCE, other=me.id, amount=metres))
        return fight.with_fighter(me.given(DISTANCE, other=other, amount=metres))

    @effect
    def fail_save(self, fight: Round, me: Me) -> Me:
        """Save failed"""
        return me.without(AIMING)

    # Initiative

    @event(when=lambda fight, me: bool(state.tied_with(fight, me)))
    def break_tie(self, fight: Round, me: Me, result: int) -> Me:
        """Reroll the tie"""
        return me.changed(rerolls=(*me.state.rerolls, result))

    @event(when=state.may_recheck)
    def recheck(self, fight: Round, me: Me, result: int) -> Me:
        """Recheck Reaction"""
        old = me.state.result
        keep_old = old is not None and old > result and ruling("skillpool/recheck").choice == "better"
        return me.changed(next_result=old if keep_old else result)

    @event(when=lambda fight, me: fight.round > 0)
    def winded(self, fight: Round, me: Me, result: int | None = None) -> Me:
        """Winded

        Args:
            result: New Reaction Check. Before the penalty. Leave it blank to roll later.
        """
        me = state.made_winded(me)
        return me if result is None else state.rerolled(me, result)

    @event(when=lambda fight, me: me.has(state.REROLL_DUE))
    def reroll(self, fight: Round, me: Me, result: int) -> Me:
        """Reroll initiative

        Args:
            result: New Reaction Check. Before the penalty.
        """
        me = state.rerolled(me, result)
        # Once the round of the winding is over, the new place counts at once.
        return me if me.has(state.BREATHLESS) else state.in_new_place(me)

    # Wrestling

    @event(when=lambda fight, me: state.is_wrestling(fight, me) and not me.has(UPPER_HAND))
    def take_upper_hand(self, fight: Round, me: Me) -> Round:
        """Take the Upper Hand"""
        holder = next((one for one in fight.fighters if one.mark(UPPER_HAND, me.id)), None)
        return self.upper_hand(fight, me, holder.id) if holder else fight

    @effect
    def upper_hand(self, fight: Round, me: Me, over: Foe) -> Round:
        """Upper Hand"""
        other, wrestle = fight.fighter(over), Wrestle(fight.round, fight.round)
        if other is None or me.mark(UPPER_HAND, over):
            return fight
        if other.mark(UPPER_HAND, me.id):
            # A lock or a pin ends when its holder loses the Upper Hand.
            lost, other = other.state.wrestle, other.without(UPPER_HAND)
            wrestle = Wrestle(lost.began, fight.round, "Clinch" if lost.position == "Clinch" else "Ground")
        me = me.does("wrestle").without(UPPER_HAND).given(UPPER_HAND, other=over).changed(wrestle=wrestle)
        return fight.with_fighter(me).with_fighter(other.does("wrestle"))

    @event(when=state.is_wrestling)
    def end_wrestle(self, fight: Round, me: Me) -> Round:
        return fight.with_fighter(me.without(UPPER_HAND)).without(UPPER_HAND, me.id)

    @effect
    def wrestle(self, fight: Round, me: Me, opponent: Foe) -> Round:
        """Wrestles"""
        if state.holder_of(me, fight.fighter(opponent)) is None:
            refuse("A wrestle starts with a grapple, and these two are not in one.", "skillpool/wrestling#grappling")
        return self.act(fight, me, "Wrestle")

    @effect
    def shift(self, fight: Round, me: Me, opponent: Foe, position: Position = "Clinch") -> Me:
        """Wrestle goes on"""
        holder = state.holder_of(me, fight.fighter(opponent))
        if holder is None:
            return me.given(UPPER_HAND, other=opponent).changed(wrestle=Wrestle(fight.round, fight.round, position))
        was = holder.state.wrestle
        held_since = fight.round if position == "Ground" else was.held_since
        from_pin = comes_from_pin(position, was.position, was.from_pin)
        return holder.changed(wrestle=Wrestle(was.began, held_since, position, from_pin))


SAVE = Owed("Fortitude save due", "skillpool/shooting#losing-your-aim", fails=Events.fail_save, ends_with=AIMING.text)
