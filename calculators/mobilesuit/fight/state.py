"""What a fight remembers about a machine, and what follows from it."""

from dataclasses import dataclass
from typing import NamedTuple

from calculators.mobilesuit.weapons import guard_of
from tableside.kit import Fight, Fighter
from tableside.kit.fight import Weapon

DEFAULT_RANGE = "Medium Range"


class Counterattack(NamedTuple):
    """A counterattack that a parry or an intercept has earned."""

    against: int
    critical: bool


class Distance(NamedTuple):
    other: int
    range: str


@dataclass(frozen=True)
class State:
    roll: int | None
    reaction: int
    arena: bool
    tie_place: int = 0
    """Among equal initiatives, the highest goes first. 0 until the game master settles the tie."""
    target: int | None = None
    distances: tuple[Distance, ...] = ()
    """The machines that are not at the default range."""
    attacked: bool = False
    """This turn's single-weapon attack is made."""
    dual_wielded: bool = False
    counterattack: Counterattack | None = None
    dropped: frozenset[str] = frozenset()
    """The names of the dropped weapons. A fighter with no named weapons has one, whose name is empty."""
    reloads: int = 0
    """Finished reloads."""
    reloading: int = 0
    """Actions still needed by the reload under way."""
    reloading_weapon: str = ""
    reloaded: frozenset[str] = frozenset()
    """The weapons whose reload was finished this turn."""
    streak: int = 0

    @property
    def initiative(self) -> int | None:
        return None if self.roll is None else self.roll + self.reaction

    def range_to(self, other: int) -> str:
        return next((distance.range for distance in self.distances if distance.other == other), DEFAULT_RANGE)


def in_arena(fight: Fight[State]) -> bool:
    return any(fighter.state.arena for fighter in fight.fighters)


def others(fight: Fight[State], me: Fighter[State]) -> list[Fighter[State]]:
    return [fighter for fighter in fight.fighters if fighter.id != me.id]


def is_tied(fight: Fight[State], me: Fighter[State]) -> bool:
    rivals = [(fighter.state.initiative, fighter.state.tie_place) for fighter in others(fight, me)]
    return me.state.roll is not None and (me.state.initiative, me.state.tie_place) in rivals


def flanks(attacker: Fighter[State], defender: Fighter[State]) -> bool:
    return defender.state.target not in (None, attacker.id)


def is_down(me: Fighter[State]) -> bool:
    hit_points = me.sheet.get("hit_points")
    return hit_points is not None and me.damage >= hit_points


def holds_melee_weapon(me: Fighter[State]) -> bool:
    return guard_of(me.sheet.get("weapon_kind"), me.sheet.get("melee_type")) != "No melee weapon"


def weapon_to_draw(me: Fighter[State]) -> Weapon | None:
    """The melee weapon that a pilot who has none in hand can draw to parry."""
    if holds_melee_weapon(me) and me.weapon not in me.state.dropped:
        return None
    for weapon in me.weapons:
        guard = guard_of(weapon.values["weapon_kind"], weapon.values["melee_type"])
        if guard != "No melee weapon" and weapon.name not in me.state.dropped:
            return weapon
    return None
