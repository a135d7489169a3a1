"""The ways to attack, and the kinds of weapon that the rules tell apart."""

from typing import Annotated, Final, Literal, get_args

from tableside.kit import Pick, Stands, Step, Tray, When, Words, table

Way = Literal["Ranged", "Melee", "Kick on the ground", "Unarmed", "Shield bash", "Gun as club"]
Grip = Literal["Normal", "Dual wield", "One-hander in two hands", "Two-hander in one hand"]
Kind = Literal[
    "Gun",
    "Missile or bazooka",
    "Explosive cannon",
    "Melee weapon",
    "Beam saber",
    "Beam-resistant or heat weapon",
    "Unarmed",
]

TYPES = "mobilesuit/melee-types"
# A type's row holds modifiers for both sides, so the tray sets a field by the column, not by the row alone.
MeleeType = Annotated[str | None, Pick(TYPES), Tray("")]
OWN_PARRY = Stands(TYPES, column="Own parry", read="Type")
ENEMY_PARRY = Stands(TYPES, column="Enemy parry", read="Type")
ENEMY_REDIRECTION = Stands(TYPES, column="Enemy redirection", read="Type")

Incoming = Literal["Melee weapon", "Beam saber", "Unarmed", "Missile or bazooka", "Explosive cannon", "Other shot"]
"""An attack, as its target sees it."""
Guard = Annotated[
    Literal["Melee weapon", "Beam-resistant or heat weapon", "No melee weapon", "Saber"], Words({"Saber": "Beam saber"})
]
"""What the target holds to parry with.

Stored links may shorten "Beam-resistant or heat weapon" to "Beam", so no other choice may start with that word.
"""

CLOSE_WAYS: tuple[str, ...] = tuple(way for way in get_args(Way) if way != "Ranged")
BARE_WAYS = ("Kick on the ground", "Unarmed")
WAYS_BY_TIER = (*BARE_WAYS, "Shield bash", "Gun as club")
"""The attacks whose base damage comes from the suit's tier."""
EXPLOSIVE: Final = ("Missile or bazooka", "Explosive cannon")
GUNS = ("Gun", *EXPLOSIVE)
NOT_A_GUN = When("kind", "", *(kind for kind in get_args(Kind) if kind not in GUNS))
"""A kind that is left blank counts too."""
MELEE_INCOMING = ("Melee weapon", "Beam saber", "Unarmed")


def incoming_of(way: Way, kind: Kind | None) -> Incoming:
    if way == "Ranged":
        return kind if kind in EXPLOSIVE else "Other shot"
    if way in BARE_WAYS or (way == "Melee" and kind == "Unarmed"):
        return "Unarmed"
    return "Beam saber" if way == "Melee" and kind == "Beam saber" else "Melee weapon"


def guard_of(kind: Kind | None, melee_type: str | None) -> Guard:
    """A weapon of unknown kind is taken to parry. So is a gun that has a melee type, which is its bayonet's."""
    if kind == "Unarmed" or (kind in GUNS and not melee_type):
        return "No melee weapon"
    if kind == "Beam-resistant or heat weapon":
        return kind
    return "Saber" if kind == "Beam saber" else "Melee weapon"


def grip_step(grip: Grip, way: Way, decided_by: str = "") -> Step | None:
    """What a grip does to a weapon's accuracy."""
    rows = table("mobilesuit/accuracy")
    if grip == "One-hander in two hands" and way == "Ranged":
        return rows["Gun in two hands"].step("Accuracy", ruling=decided_by)
    return rows[grip].step("Accuracy", ruling=decided_by) if grip == "Two-hander in one hand" else None


def can_shoot(kind: Kind | None) -> bool:
    """A weapon of unknown kind is taken to shoot."""
    return kind is None or kind in GUNS
