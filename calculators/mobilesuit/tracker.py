"""The round tracker: initiative, targets and flanking, reloads, and the arena's critical streak."""

from dataclasses import dataclass, replace
from typing import Annotated

from calculators.mobilesuit.common import Die, key_number
from calculators.mobilesuit.strike import CRITICAL, HIT, MISS, at_limit, streak_after
from tableside.kit import BadInput, Fight, Fighter, Forbidden, Other, Range, Rules, Status, Tag, Turn, event, table

INITIATIVE = "mobilesuit/turns#initiative"
FLANKING = "mobilesuit/attacking#flanking"
RELOADING = "mobilesuit/weapons#reloading"
STREAK = "mobilesuit/arena#critical-streak"


@dataclass(frozen=True)
class Suit:
    roll: int | None
    reaction: int
    arena: bool
    tie_place: int = 0
    """Among equal initiatives, the highest goes first. 0 until the game master settles the tie."""
    target: int | None = None
    reloads: int = 0
    """Finished reloads."""
    reloading: int = 0
    """Actions still needed by the reload under way."""
    reloaded: bool = False
    """A reload was finished this turn."""
    streak: int = 0

    @property
    def initiative(self) -> int | None:
        return None if self.roll is None else self.roll + self.reaction


Battle = Fight[Suit]
Pilot = Fighter[Suit]


def _in_arena(fight: Battle) -> bool:
    return any(pilot.state.arena for pilot in fight.fighters)


def _others(fight: Battle, me: Pilot) -> list[Pilot]:
    return [pilot for pilot in fight.fighters if pilot.id != me.id]


def _opponent(fight: Battle, me: Pilot) -> Pilot | None:
    """The current target. In a duel there is no need to pick one."""
    others = _others(fight, me)
    return others[0] if len(others) == 1 else fight.fighter(me.state.target)


def _tied(fight: Battle, me: Pilot) -> bool:
    place = (me.state.initiative, me.state.tie_place)
    rivals = [(pilot.state.initiative, pilot.state.tie_place) for pilot in _others(fight, me)]
    return me.state.roll is not None and place in rivals


def _can_pick(fight: Battle, me: Pilot) -> bool:
    return fight.round > 0 and len(fight.fighters) > 1


def _can_score(fight: Battle, me: Pilot) -> bool:
    return fight.round > 0 and _in_arena(fight) and _opponent(fight, me) is not None


class MobileSuit(Rules[Suit]):
    def join(self, roll: Die = None, reaction: int = 0, arena: bool = False) -> Suit:
        """Add a pilot

        Args:
            roll: Initiative roll (d20).
            reaction: Reaction modifier.
            arena: Arena fight. One tick covers everyone.
        """
        return Suit(roll, reaction, arena)

    def turns(self, fight: Battle, me: Pilot) -> list[Turn]:
        initiative = me.state.initiative
        if initiative is None:
            return [Turn((0,), "No initiative")]
        return [Turn((1, initiative, me.state.tie_place), f"Initiative {initiative}")]

    def status(self, fight: Battle, me: Pilot) -> Status:
        suit, limit = me.state, key_number("Reload limit")
        conditions = _focus(fight, me)
        if _tied(fight, me):
            conditions.append(Tag("Tied initiative", INITIATIVE))
        if suit.reloading:
            conditions.append(Tag(f"Reloading: {suit.reloading} more action{'s' * (suit.reloading > 1)}", RELOADING))
        if suit.reloaded:
            conditions.append(Tag("Reloaded weapon waits until next turn", RELOADING))
        if _in_arena(fight):
            count = f"Critical streak {suit.streak} of {key_number('Critical streak limit')}"
            conditions.append(Tag(f"{count}: criticals nullified" if at_limit(suit.streak) else count, STREAK))
        return Status([Tag(f"Reloads left: {limit - suit.reloads}", RELOADING)], conditions)

    def start_round(self, fight: Battle, me: Pilot) -> Suit:
        # Everyone carries the mark, so the fight stays in the arena when the pilot who ticked it leaves.
        return replace(me.state, arena=_in_arena(fight))

    def end_turn(self, fight: Battle, me: Pilot) -> Suit:
        return replace(me.state, reloaded=False)

    @event(when=lambda fight, me: me.state.roll is None)
    def roll_initiative(self, fight: Battle, me: Pilot, roll: Die = None) -> Suit:
        """Roll initiative

        Args:
            roll: Roll (d20).
        """
        if roll is None:
            raise BadInput("roll", "Enter the roll.")
        return replace(me.state, roll=roll)

    @event(when=_tied)
    def win_tie(self, fight: Battle, me: Pilot) -> Battle:
        """Win the tie"""
        # Earlier winners move up too, so that a tie of three is settled from first to last.
        for pilot in fight.fighters:
            suit = pilot.state
            if pilot.id == me.id or (suit.initiative == me.state.initiative and suit.tie_place > me.state.tie_place):
                fight = fight.with_state(pilot.id, replace(suit, tie_place=suit.tie_place + 1))
        return fight

    @event(when=_can_pick)
    def attack(self, fight: Battle, me: Pilot, target: Annotated[int, Other()]) -> Suit:
        """Attack

        Args:
            target: Target.
        """
        return replace(me.state, target=target)

    @event(when=_can_score)
    def hit(self, fight: Battle, me: Pilot) -> Battle:
        """Hit"""
        return _score(fight, me, HIT)

    @event(when=_can_score)
    def miss(self, fight: Battle, me: Pilot) -> Battle:
        """Miss"""
        return _score(fight, me, MISS)

    @event(when=lambda fight, me: _can_score(fight, me) and not at_limit(me.state.streak))
    def critical(self, fight: Battle, me: Pilot) -> Battle:
        """Confirmed critical"""
        return _score(fight, me, CRITICAL)

    @event(when=lambda fight, me: fight.acting(me) and me.state.reloading > 0)
    def keep_reloading(self, fight: Battle, me: Pilot) -> Suit:
        """Keep reloading"""
        suit = replace(me.state, reloading=me.state.reloading - 1)
        return suit if suit.reloading else _finish_reload(suit)

    @event(when=lambda fight, me: fight.acting(me))
    def reload(self, fight: Battle, me: Pilot) -> Suit:
        """Reload"""
        return _finish_reload(me.state)

    @event(when=lambda fight, me: fight.acting(me) and not me.state.reloading)
    def longer_reload(self, fight: Battle, me: Pilot, actions: Annotated[int, Range(2, 99)] = 2) -> Suit:
        """Longer reload

        Args:
            actions: Weapon's Reload value. This tap spends the first action.
        """
        _check_reloads(me.state)
        return replace(me.state, reloading=actions - 1)


def _focus(fight: Battle, me: Pilot) -> list[Tag]:
    """Whom this pilot is attacking, whom they flank, and who flanks them."""
    bonus = table("mobilesuit/accuracy")["Flanking"]["Accuracy"]
    target, tags = fight.fighter(me.state.target), []
    if target:
        flanks = target.state.target not in (None, me.id)
        tags.append(Tag(f"Target: {target.name}" + (f", flanking {bonus}" if flanks else ""), FLANKING))
    if me.state.target is not None and any(pilot.id != me.state.target for pilot in _others(fight, me)):
        tags.append(Tag(f"Flanked: {bonus} for " + (f"all but {target.name}" if target else "everyone"), FLANKING))
    return tags


def _score(fight: Battle, me: Pilot, outcome: str) -> Battle:
    opponent = _opponent(fight, me)
    if opponent is None:
        raise Forbidden("Pick a target first.", FLANKING)
    if outcome != MISS:
        fight = fight.with_state(opponent.id, replace(opponent.state, streak=0))
    return fight.with_state(me.id, replace(me.state, target=opponent.id, streak=streak_after(me.state.streak, outcome)))


def _check_reloads(suit: Suit) -> None:
    limit = key_number("Reload limit")
    if suit.reloads >= limit:
        raise Forbidden(f"A suit has only {limit} reloads for all its weapons.", RELOADING, "mobilesuit/reloads")


def _finish_reload(suit: Suit) -> Suit:
    _check_reloads(suit)
    reloads = suit.reloads + 1
    # With the last reload gone, a longer one under way can never be finished.
    reloading = suit.reloading if reloads < key_number("Reload limit") else 0
    return replace(suit, reloads=reloads, reloading=reloading, reloaded=True)
