"""The attack form's fields, in groups."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.actionpoints.effects import Effects
from calculators.actionpoints.turn import Count, Weapon
from tableside.kit import Fact, From, Pick, Range, Roll, Stands, Tray, When

COMPLICATIONS = "actionpoints/complications"
SPECIALS = "actionpoints/specials"
SITUATIONS = ("Prone Opponent", "Moving Target", "Point Blank", "Dual Wielding")
HARM = ("Shaken", "Stunned", "Knockout", "Bleeding out", "Incapacitated")
RANGED = When("weapon", "Ranged attack")
IN_MELEE = When("weapon", "Light melee attack", "Heavy melee attack", "Polearm attack", "Unarmed attack")
ARMED = When("weapon", "Light melee attack", "Heavy melee attack", "Polearm attack", "Ranged attack")
SHORT_REACH = When("weapon", "Unarmed attack", "Light melee attack", "Heavy melee attack")

Size = Literal["Small to Large", "Large to Small"]
Armed = Literal["Knife", "Melee weapon", "Polearm"]
Rolled = Annotated[int | None, Roll()]


def _cases(group: str) -> Pick:
    return Pick(COMPLICATIONS, "Case", {"Complication": group}, hint="Diff.", also="Also")


@dataclass(frozen=True)
class Rolls:
    """What is rolled at the table

    Args:
        rolled: Attack roll
        base: Base difficulty
    Result:
        opposing: Defender's roll
        strength: Your Strength roll
        raises: Raises
        dealt: Damage dealt
        inflicts: Leaves the target
    """

    rolled: Rolled = None
    base: Annotated[int | None, From("defender", "base")] = None
    _: KW_ONLY
    strength: Annotated[Rolled, When("special", "Push")] = None
    opposing: Annotated[Rolled, When("special", "Grapple", "Push")] = None
    raises: Annotated[Count, When("special", "Grapple", "Push")] = 0
    dealt: Annotated[Rolled, Range(0)] = None
    inflicts: Annotated[str | None, Pick("actionpoints/effects", where={"Effect": HARM}), Tray("")] = None


@dataclass(frozen=True)
class Method:
    """How the attack is made

    Args:
        weapon: Attack
        aim: AP spent aiming
    Special:
        precision: Precision Strike
        by_size: Difficulty for its size
        special: Special attack
        run_up: After a run-up
        reloading: AP to reload first
    """

    weapon: Annotated[Weapon, From("attacker", "weapon")] = "Ranged attack"
    aim: Annotated[Count, Fact("attacker", "aim", RANGED)] = 0
    _: KW_ONLY
    precision: Annotated[str | None, Pick(SPECIALS, "Strike", {"Offer": "precision"}, hint="Diff.")] = None
    by_size: Annotated[int | None, When("precision", "Item", "Unarmored area")] = None
    special: Annotated[
        tuple[str, ...],
        Pick(SPECIALS, where={"Offer": ("attack", "priced")}, hint="Diff."),
        Fact("attacker", "special"),
    ] = ()
    run_up: Annotated[bool, When("special", "Push")] = False
    reloading: Annotated[Count, RANGED, Fact("attacker", "reloading")] = 0


@dataclass(frozen=True)
class Scene:
    """What lies between the two

    Complications:
        cover: Cover
        darkness: Darkness
        range: Range
        situation: Situation
        size: Size
    Other modifiers:
        other_difficulty: Other difficulty. Such as the target's wounds.
        other_roll: Other roll modifier
        other_damage: Other damage modifier
    """

    cover: Annotated[str | None, _cases("Cover"), Fact("defender", "cover")] = None
    darkness: Annotated[str | None, _cases("Darkness"), Fact("defender", "darkness")] = None
    range: Annotated[str | None, _cases("Range")] = None
    _: KW_ONLY
    situation: Annotated[
        tuple[str, ...],
        Pick(COMPLICATIONS, "Complication", {"Complication": SITUATIONS}),
        Fact("defender", "situation"),
        Fact("defender", "moving", RANGED),
        Fact("attacker", "paired", ARMED),
    ] = ()
    size: Annotated[
        Size | None,
        Fact("attacker", "size"),
        Stands(COMPLICATIONS, "Size: Small to Large, Ranged", value="Small to Large"),
        Stands(COMPLICATIONS, "Size: Small to Large, Melee", value="Small to Large"),
        Stands(COMPLICATIONS, "Size: Small to Large, Grapple", value="Small to Large"),
        Stands(COMPLICATIONS, "Size: Large to Small", value="Large to Small"),
    ] = None
    other_difficulty: Annotated[int, Tray("difficulty", tables=())] = 0
    other_roll: Annotated[int, Tray("roll", tables=())] = 0
    other_damage: Annotated[int, Tray("damage", tables=())] = 0


@dataclass(frozen=True, kw_only=True)
class Attacker:
    """The attacker

    Attacker:
        effects: Effects
        wounds: Wound penalty. Taken off the roll.
        allies: Allies in the melee
        mounted: Mounted
        balancing: Difficulty for balancing
        disarmed: Disarmed
        surprised: Surprised
        points_left: AP left
    """

    effects: Annotated[Effects, Fact("attacker", "effects"), Tray("roll")] = ()
    wounds: Annotated[Count, From("attacker", "wounds")] = 0
    allies: Count = 0
    mounted: Annotated[
        bool,
        Fact("attacker", "mounted"),
        Stands(COMPLICATIONS, "Unstable: Mounted Ranged"),
        Stands(COMPLICATIONS, "Unstable: Mounted Melee"),
    ] = False
    balancing: Annotated[int | None, Fact("attacker", "balancing", IN_MELEE)] = None
    disarmed: Annotated[bool, Fact("attacker", "disarmed")] = False
    surprised: bool = False
    points_left: int | None = None


@dataclass(frozen=True, kw_only=True)
class Defender:
    """The target

    Target:
        target_effects: Effects
        surprise: Caught by a Surprise Attack
        target_allies: Allies in the melee
        armed: Armed with
        target_mounted: Mounted
        toughness: Target's Toughness
    """

    target_effects: Annotated[Effects, Fact("defender", "effects"), Tray("difficulty")] = ()
    surprise: Annotated[bool, Fact("defender", "surprised")] = False
    target_allies: Count = 0
    armed: Annotated[
        Armed | None,
        Fact("defender", "armed", SHORT_REACH),
        Stands(COMPLICATIONS, "Reach: Unarmed vs Melee", value="Melee weapon"),
        Stands(COMPLICATIONS, "Reach: Melee vs Polearms", value="Polearm"),
    ] = None
    target_mounted: Annotated[bool, Fact("defender", "mounted")] = False
    toughness: Annotated[int | None, From("defender", "toughness")] = None


def is_mounted(method: Method, attacker: Attacker) -> bool:
    return attacker.mounted or "Mounted Charge" in method.special
