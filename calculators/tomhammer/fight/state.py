"""One fighter's round in the tracker: what is stored, and what follows from that, their sheet and their marks."""

from dataclasses import dataclass

from calculators.tomhammer.budget import ACTIONS, Budget, initiative_total, is_attack
from calculators.tomhammer.fight import marks
from calculators.tomhammer.fight.weapons import mastery_of, off_hand_item
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.guard import MAIN_HAND
from tableside.kit import Allowance, Fight, Fighter, refuse

MAIN, TRICKS = 1, 0
"""The two parts of a round: Dirty Tricks come after all else. A turn's rank is its part, then its initiative."""


@dataclass(frozen=True, kw_only=True)
class State:
    shift: int = 0
    """The change that the game master has made to initiative."""

    # The rest starts afresh on the fighter's own turn.
    taken: tuple[str, ...] = ()
    attack_times: tuple[int, ...] = ()
    """The initiative at which each attack of the latest attack action falls."""
    attacks_gone: int = 0
    """How many of those have been made, traded for a parry or let pass."""
    parried: tuple[str, ...] = ()


Me = Fighter[State]
Round = Fight[State]


def budget_of(me: Me) -> Budget:
    return Budget(
        attacks=me.sheet["attacks"],
        off_hand=me.sheet["off_hand"],
        talents=me.sheet["talents"],
        mastery=mastery_of(me, "mastery"),
        mail=me.sheet["mail"],
        outnumbered=me.has(marks.OUTNUMBERED, marks.TWO_TO_ONE, marks.THREE_TO_ONE),
        taken=me.state.taken,
    )


DODGES = Allowance(
    "Dodges",
    lambda me: 0 if me.out or me.barred("dodge") else budget_of(me).dodges,
    "tomhammer/defending#dodging",
    resets="start of turn",
    refusal="{name} has no dodge left.",
)
TRICK = Allowance(
    "Dirty Tricks",
    lambda me: 1 if budget_of(me).has_dirty_trick else 0,
    "tomhammer/unarmed#dirty-trick",
    resets="end of round",
    refusal="{name} has no Dirty Trick left this round.",
    shown="never",
)
FREE_FEINT = Allowance(
    "Free Feints",
    lambda me: 1 if budget_of(me).mastery_gives("feint") else 0,
    "tomhammer/talents#weapon-masteries",
    resets="start of turn",
    refusal="{name} has no free Feint left this round.",
    shown="never",
)


def loss(me: Me, fact: str, weapon: str | None = None) -> int:
    """What the fighter's fumbles take off a score, with this weapon or the one in use."""
    amounts = [mark.modifies.get(fact) for mark in me.marks_with(weapon)]
    return sum(amount for amount in amounts if isinstance(amount, int))


def initiative_of(fight: Round, me: Me) -> int:
    def own(one: Me) -> int:
        score = initiative_total(one.sheet["agility"], one.sheet["mail"]).value
        return score + one.state.shift + loss(one, "initiative_loss")

    ahead = [one for one in fight.fighters if me.mark(marks.GOES_AFTER, one.id)]
    if me.has(marks.GOES_LATE):
        ahead += [one for one in fight.fighters if one.id != me.id and not (me.side and one.side == me.side)]
    return min([own(me), *(own(one) - 1 for one in ahead if not one.out)])


def blank_scores(me: Me) -> list[str]:
    """Which of SB and TB the sheet leaves blank."""
    return [name for name in ("SB", "TB") if me.sheet[name.lower()] is None]


def as_foe(me: Me) -> Foe:
    # The limit for a knock-down is known only with both scores.
    sb = None if blank_scores(me) else me.sheet["sb"]
    return Foe(me.sheet["tb"] or 0, sb=sb, wounds_left=me.sheet["wounds"]).after(int(me.damage))


def halves_left(me: Me) -> int:
    return 0 if me.has(marks.TURN_LOST) else max(0, budget_of(me).halves_left)


def attacks_to_come(me: Me) -> tuple[int, ...]:
    return () if me.barred("attack") else me.state.attack_times[me.state.attacks_gone :]


def parrying_item(me: Me, using: str) -> str:
    return me.weapon if using in MAIN_HAND else off_hand_item(me)


def _can_parry(me: Me, using: str) -> bool:
    return not (me.out or using in me.state.parried or me.barred("parry", weapon=parrying_item(me, using)))


def parries_left(me: Me) -> list[str]:
    """The ways to parry that are unused and cost no attack."""
    return [using for using in budget_of(me).parries if _can_parry(me, using)]


def lightning_left(me: Me) -> bool:
    return _can_parry(me, "Lightning Parry") and budget_of(me).can_trade_attack


def on_turn(fight: Round, me: Me) -> bool:
    """Whether it is the fighter's own turn. Their later places in the round are only for single attacks."""
    return fight.now is not None and fight.now.key == (me.id, 0)


def may_act(fight: Round, me: Me) -> bool:
    return on_turn(fight, me) or me.has(marks.DELAYING)


def trick_due(fight: Round, me: Me) -> bool:
    return fight.now is not None and fight.acting(me) and fight.now.turn.rank[0] == TRICKS


def attack_due(fight: Round, me: Me) -> bool:
    """Whether an attack of an action already taken can be made now."""
    to_come = attacks_to_come(me)
    if to_come and me.has(marks.DELAYING):
        return True
    if not to_come or fight.now is None or not fight.acting(me) or trick_due(fight, me):
        return False
    return to_come[0] >= (me.state.attack_times[0] if on_turn(fight, me) else fight.now.turn.rank[1])


def take(fight: Round, me: Me, action: str, means: str | None = None) -> Me:
    """Pay for an action. `means` is the unarmed attack that it is made with, in place of the weapon."""
    if not may_act(fight, me):
        refuse(f"It is not {me.name}'s turn, and they have not called a delay.", ACTIONS)
    if is_attack(action):
        me = me.does("attack", weapon=means)
    me = me.does("parry", "act") if action == "Parry Stance" else me.does("act")
    me = me.changed(taken=budget_of(me).after(action).taken)
    return me.given(marks.AIMING) if action == "Aim" else me
