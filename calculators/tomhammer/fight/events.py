"""What can happen to a fighter in the tracker: the effects of attacks, and the buttons."""

from dataclasses import replace
from typing import Annotated

from calculators.tomhammer.budget import PARRIES, RELOADING, SWIFT, attack_times
from calculators.tomhammer.common import ruling_id
from calculators.tomhammer.fields import Action, Shift
from calculators.tomhammer.fight import marks
from calculators.tomhammer.fight.fumbling import mark_of, reminder_of
from calculators.tomhammer.fight.state import (
    DODGES,
    FREE_FEINT,
    TRICK,
    Me,
    Round,
    as_foe,
    attack_due,
    attacks_to_come,
    budget_of,
    initiative_of,
    lightning_left,
    may_act,
    on_turn,
    parries_left,
    parrying_item,
    take,
)
from calculators.tomhammer.fight.weapons import SHOT, loaded_by, needs_a_hand, off_hand_item
from calculators.tomhammer.fumbles import Double, FumbleTable, fumble_does, fumble_row
from tableside.kit import Forbidden, Other, Owed, Pick, Range, effect, event, refuse

Move = Annotated[str | None, Pick("tomhammer/unarmed")]
Parry = Annotated[str, Pick("tomhammer/parries")]


def _off_turn(fight: Round, me: Me) -> bool:
    return fight.round > 0 and not on_turn(fight, me)


class Events:
    """Stored fights hold the names of these methods and of their parameters, so none may be renamed."""

    # What an attack records.

    @effect
    def strike(self, fight: Round, me: Me, action: Action = "Standard Attack", move: Move = None) -> Me:
        """Attacks.

        Args:
            action: Action
            move: With
        """
        if move is None and loaded_by(me):
            me = _fired(me, action)
        if attacks_to_come(me) and action == budget_of(me).attack_actions[-1]:
            if not attack_due(fight, me):
                reason = f"The next attack falls at initiative {attacks_to_come(me)[0]}."
                refuse(reason, SWIFT, ruling_id("swift-timing"))
            return me.does("attack", weapon=_means(move)).changed(attacks_gone=me.state.attacks_gone + 1)

        me = take(fight, me, action, _means(move))
        count, initiative = budget_of(me).attacks_with(action), initiative_of(fight, me)
        if action == "Swift Attack" and on_turn(fight, me) and not me.has(marks.DELAYING):
            return me.changed(attack_times=attack_times(initiative, count), attacks_gone=1)
        return me.changed(attack_times=(initiative,) * count, attacks_gone=1)

    @effect
    def posted(
        self,
        fight: Round,
        me: Me,
        action: Action = "Standard Attack",
        attacks: Annotated[int, Range(1, 100)] = 1,
        move: Move = None,
    ) -> Me:
        """Attacks by post.

        Args:
            action: Action
            attacks: Attacks
            move: With
        """
        for _ in range(attacks):
            me = self.strike(fight, me, action, move)
            # A post's attacks are resolved together, so none of them waits for a later initiative.
            me = me.changed(attack_times=(initiative_of(fight, me),) * len(me.state.attack_times))
        return me

    @effect
    def free_feint(self, fight: Round, me: Me) -> Me:
        """Uses the free Feint."""
        return me.spend(FREE_FEINT)

    @effect
    def trick(self, fight: Round, me: Me, move: Move = None) -> Me:
        """Uses the Dirty Trick.

        Args:
            move: With
        """
        return me.spend(TRICK).does("attack", weapon=_means(move))

    @effect
    def parried(self, fight: Round, me: Me, using: Parry = "Shield") -> Me:
        """Uses a parry.

        Args:
            using: With
        """
        if using == "Lightning Parry" and lightning_left(me):
            me = me.changed(attacks_gone=min(me.state.attacks_gone + 1, len(me.state.attack_times)))
        elif using not in parries_left(me):
            refuse(f"{me.name} has no such parry left: {using}.", PARRIES)
        return me.changed(parried=(*me.state.parried, using))

    @effect
    def dodged(self, fight: Round, me: Me) -> Me:
        """Uses a dodge."""
        return me.spend(DODGES)

    @effect
    def wound(self, fight: Round, me: Me, wounds: Annotated[int, Range(0, 200)] = 1) -> Me:
        """Takes a hit.

        Args:
            wounds: Wounds. After TB and armour.
        """
        return hit(me, wounds)

    @effect
    def succumb(self, fight: Round, me: Me) -> Me:
        """Is put out by the critical."""
        return replace(me.without(marks.STUN_TEST, marks.FALL_TEST, CRITICAL_TEST), out=True)

    @effect
    def let_go(self, fight: Round, me: Me) -> Me:
        """Drops what they hold."""
        items = [me.weapon] if needs_a_hand(me, me.weapon) else []
        if me.other_weapon or me.sheet["off_hand"] not in (None, "Staff or polearm"):
            items.append(off_hand_item(me))
        for item in items:
            me = me.given(marks.DROPPED, weapon=item)
        return me

    # Buttons, the most urgent first.

    @event(when=lambda fight, me: me.has(marks.STUNNED) and on_turn(fight, me))
    def recover(self, fight: Round, me: Me) -> Me:
        """Passed Toughness."""
        return me.without(marks.STUNNED)

    @event(when=lambda fight, me: me.has(marks.PRONE))
    def stand(self, fight: Round, me: Me) -> Me:
        """Stand up."""
        return take(fight, me, "Move").without(marks.PRONE)

    @event(when=lambda fight, me: any(mark.text in (marks.DROPPED.text, marks.SPILLED.text) for mark in me.conditions))
    def pick_up(self, fight: Round, me: Me) -> Me:
        """Pick up."""
        for item in (me.weapon, off_hand_item(me)):
            for mark in me.marks_with(item):
                if mark.text in (marks.DROPPED.text, marks.SPILLED.text):
                    # Quick Draw is no help with spilled ammunition.
                    return take(fight, me, "Ready" if mark.text == marks.DROPPED.text else "Reload").ending(mark)
        raise Forbidden(f"What {me.name} dropped belongs in neither hand. Take it up as a change of weapon.")

    @event(when=may_act)
    def take_action(
        self, fight: Round, me: Me, action: Annotated[str, Pick("tomhammer/actions", where={"Kind": "turn"})]
    ) -> Me:
        """Action…"""
        is_loading = action == loaded_by(me) and not me.left(SHOT)
        if action == "Reload" and not is_loading:
            refuse(f"{me.name} has nothing in hand to reload.", RELOADING)
        me = take(fight, me, action)
        return me.load(SHOT) if is_loading else me

    @event(when=lambda fight, me: on_turn(fight, me) and not me.has(marks.DELAYING))
    def delay(self, fight: Round, me: Me) -> Me:
        """Delay."""
        take(fight, me, "Move")  # There must be a half action to hold back.
        return me.given(marks.DELAYING)

    @event(when=lambda fight, me: _off_turn(fight, me) and bool(parries_left(me)))
    def parry(self, fight: Round, me: Me) -> Me:
        """Use a parry."""
        return self.parried(fight, me, next(iter(parries_left(me)), "Parry Stance"))

    @event(when=_off_turn)
    def dodge(self, fight: Round, me: Me) -> Me:
        """Use a dodge."""
        return self.dodged(fight, me)

    @event(when=lambda fight, me: lightning_left(me))
    def lightning(self, fight: Round, me: Me) -> Me:
        """Lightning Parry."""
        return self.parried(fight, me, "Lightning Parry")

    @event(when=lambda fight, me: not me.has(marks.HELPLESS) and fight.round <= 1)
    def unaware(self, fight: Round, me: Me) -> Me:
        """Caught unaware."""
        return me.given(marks.UNAWARE)

    @event
    def fumbles(
        self,
        fight: Round,
        me: Me,
        table: FumbleTable = "Melee",
        roll: Double = "11",
        *,
        muscles: bool = False,
        using: Annotated[str | None, Pick("tomhammer/parries")] = None,
        move: Move = None,
        foe: Annotated[int | None, Other()] = None,
    ) -> Me:
        """Fumble.

        Args:
            muscles: The muscles, not the weapon
            using: Parrying with
            move: Attacking with
            foe: Against
        """
        row = fumble_row(table, roll)
        if muscles and "or muscles" in fumble_does(row):
            # A melee 22 may be an injury of days instead, and a 33 one of minutes.
            row = fumble_row("Thrown", "11" if roll == "22" else "22")
        does, item = fumble_does(row), parrying_item(me, using) if using else _means(move) or me.weapon
        if "prone" in does:
            me = me.given(marks.PRONE)
        if mark := mark_of(row, me.sheet["tb"] or 0):
            if "one foe" in does and foe is not None:
                mark = replace(mark, text=f"{mark.text}, against", other=foe)
            me = me.given(mark, weapon=item if mark.on_weapon else None)
        for word, state in (("drop", marks.DROPPED), ("ruin", marks.RUINED), ("spill", marks.SPILLED)):
            if word in does:
                me = me.given(state, weapon=item)
        if "test grip" in does:
            me = me.given(GRIP_TEST)
        if "remind" in does:
            me = me.given(reminder_of(row))
        return hit(me, int(row["Wounds"])) if table == "Natural" and row["Wounds"] else me

    @event
    def reorder(self, fight: Round, me: Me, by: Shift = -10) -> Me:
        """Change initiative."""
        return me.changed(shift=me.state.shift + by)


CRITICAL_TEST = Owed("Survive the critical", marks.CRITICALS, stacks=False, fails=Events.succumb)
GRIP_TEST = Owed("Test Agility or drop what you hold", marks.FUMBLES, fails=Events.let_go)


def hit(me: Me, wounds: float) -> Me:
    """Wounds from one hit, with the tests that they call for."""
    foe = as_foe(me)
    if foe.knocked_down_by(int(wounds)) and not me.has(marks.PRONE):
        me = me.given(marks.FALL_TEST)
    if foe.critical_from(int(wounds)):
        me = me.given(CRITICAL_TEST)
    return replace(me, damage=me.damage + wounds)


def _means(move: str | None) -> str | None:
    """What marks call the thing that an unarmed attack is made with."""
    return "Shield" if move == "Shield Bash" else move


def _fired(me: Me, action: str) -> Me:
    """Use up a ranged weapon's shot, after paying for any loading that it still needs."""
    if not me.left(SHOT):
        loading = (loaded_by(me),) * int(SHOT.loads_in(me) - me.loading(SHOT))
        attack = () if attacks_to_come(me) else (action,)
        if loading and replace(budget_of(me), taken=(*me.state.taken, *loading, *attack)).halves_left < 0:
            no_room = f"this turn has no room to {loading[0].lower()} it and attack"
            refuse(f"{me.name}'s weapon is not ready, and {no_room}.", RELOADING, SHOT.ruling)
        else:
            me = me.changed(taken=(*me.state.taken, *loading))
    if any("cracked" in mark.modifies for mark in me.marks_with()):
        me = me.given(marks.CRACK_TEST)
    return me.refill(SHOT).spend(SHOT)
