"""One attack as it is declared, before any dice, and what the rules forbid."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Annotated

from calculators.tomhammer.common import choice, enforce, rows, ruling_id
from calculators.tomhammer.fields import MELEE, RANGED, Loss, Score, Shift, Small, Training, Weapon, WeaponDamage
from tableside.kit import Fact, Forbidden, From, Pick, Row, Stands, Tray, When, refuse

ARMED_MELEE = When("weapon", "Melee", "Natural")
AttackModifier = Annotated[Shift, Tray("attack", tables=())]
Situations = Annotated[
    tuple[str, ...],
    Fact("attacker", "striking", MELEE),
    Fact("attacker", "shooting", RANGED),
    Fact("defender", "struck_at", MELEE),
    Fact("defender", "outreaching", When("weapon", "Melee")),
    Fact("defender", "shot_at", RANGED),
]


@dataclass(frozen=True)
class Attacker:
    """The fields that describe an attacker, in the attack form and in the form for a forum post.

    Args:
        skill: WS or BS
        weapon: Weapon
        move: Unarmed attack
        sb: SB
        weapon_damage: Weapon damage
        mastery: Mastery
        training: Weapon group

    Situation:
        situation: Situation
        also: Rarer situations
        modifier: Other to hit
        loss: To hit, from fumbles
        strength_loss: Strength, from fumbles
        wrong_hand: Off hand, untrained

    Talents:
        in_play: Talents in play now

    Unarmed:
        armoured: Armoured blow
        down: Foe is down
        held: Foe is held
    """

    skill: Annotated[Score, From("attacker", "ws", MELEE), From("attacker", "bs", RANGED)] = 40
    weapon: Annotated[Weapon, From("attacker", "weapon_kind")] = "Melee"
    move: Annotated[str, Pick("tomhammer/unarmed"), When("weapon", "Unarmed")] = "Punch"
    sb: Annotated[Small, From("attacker", "sb")] = 0
    weapon_damage: Annotated[
        WeaponDamage,
        When("weapon", *ARMED_MELEE.values, "Missile", "Firearm", "Thrown", "Bola", "Net"),
        From("attacker", "melee_damage", MELEE),
        From("attacker", "ranged_damage", RANGED),
    ] = 0
    _: KW_ONLY
    situation: Annotated[
        Situations, Pick("tomhammer/situations", where={"Use": "common"}, hint=("Melee", "Ranged"))
    ] = ()
    also: Annotated[Situations, Pick("tomhammer/situations", where={"Use": "rare"}, hint=("Melee", "Ranged"))] = ()
    modifier: AttackModifier = 0
    loss: Annotated[Loss, Fact("attacker", "melee_loss", MELEE), Fact("attacker", "shot_loss", RANGED)] = 0
    strength_loss: Annotated[Loss, Fact("attacker", "strength_loss")] = 0
    wrong_hand: Annotated[bool, Fact("attacker", "wrong_hand")] = False
    in_play: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": ("any test", "WS test", "declared")}, hint="Bonus"),
        Stands("tomhammer/talents", "Strike to Stun", value="Strike to Stun"),
        Fact("attacker", "in_play"),
    ] = ()
    armoured: bool = False
    down: Annotated[bool, Fact("defender", "prone")] = False
    held: Annotated[bool, Fact("defender", "held")] = False
    mastery: Annotated[
        str | None,
        Pick("tomhammer/masteries"),
        Fact("attacker", "mastery", MELEE),
        Fact("attacker", "ranged_mastery", RANGED),
        From("attacker", "mastery", MELEE),
        From("attacker", "ranged_mastery", RANGED),
    ] = None
    training: Annotated[Training, From("attacker", "training", ARMED_MELEE), From("attacker", "training", RANGED)] = (
        "ordinary"
    )

    def attempt(self, action: str, talents: tuple[str, ...], qualities: tuple[str, ...]) -> "Attempt":
        """The form has two lists of situations and two of talents. An attempt has all of each in one."""
        attempt = Attempt(**vars(self), action=action, talents=talents + self.in_play, qualities=qualities)
        return replace(attempt, situation=self.situation + self.also)


@dataclass(frozen=True, kw_only=True)
class Attempt(Attacker):
    action: str = "Standard Attack"
    talents: tuple[str, ...] = ()
    qualities: tuple[str, ...] = ()

    @property
    def means(self) -> dict[str, str]:
        """How a fight's effects are told that this is an unarmed attack."""
        return {"move": self.move} if self.unarmed_row else {}

    @cached_property
    def weapon_row(self) -> Row:
        return rows("weapons")[self.weapon]

    @cached_property
    def unarmed_row(self) -> Row | None:
        """The row of the unarmed attack, if this is one."""
        return rows("unarmed")[self.move] if self.weapon == "Unarmed" else None

    @property
    def row(self) -> Row:
        """The row that gives its name and its damage."""
        return self.unarmed_row or self.weapon_row

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def harmless(self) -> bool:
        return self.row["Damage"] == "none"

    @property
    def dice_count(self) -> int:
        return 2 if "Impact" in self.qualities else 1

    @cached_property
    def melee(self) -> bool:
        return self.weapon_row["Skill"] == "WS"

    @property
    def skill_name(self) -> str:
        """What the attack roll tests, such as WS or BS."""
        return self.unarmed_row["Test"] if self.unarmed_row else self.weapon_row["Skill"]

    @property
    def unarmed(self) -> bool:
        """Whether it is made with the body alone. A Shield Bash is in the table of unarmed attacks, but is not."""
        return self.unarmed_row is not None and self.move != "Shield Bash"

    @property
    def helpless(self) -> bool:
        return "Helpless foe" in self.situation

    @property
    def strikes_to_stun(self) -> bool:
        return "Strike to Stun" in self.talents

    @property
    def blind_courage(self) -> bool:
        return self.action == "Charge" and "Blind Courage" in self.talents

    @property
    def street_fighting(self) -> bool:
        return self.unarmed and "Street Fighting" in self.talents

    @property
    def allows_fury(self) -> bool:
        """Whether a natural 10 can bring Ulric's Fury."""
        return self.weapon_row["Entangling"] != "yes"

    @property
    def doubles_damage(self) -> bool:
        return self.helpless and (self.melee or self.training != "ordinary")

    @cached_property
    def automatic(self) -> bool:
        """Whether it hits with no roll, as some attacks on a helpless foe do."""
        if not self.helpless or self.training == "untrained specialist" or choice("helpless-hit") == "never":
            return False
        return self.training == "trained specialist" or (self.melee and choice("helpless-hit") == "also melee")

    @property
    def picks_location(self) -> bool:
        return self.helpless and (self.melee or self.automatic or "Called shot" in self.situation)

    def mastery_giving(self, gives: str) -> Row | None:
        """The mastery's row, if it suits the weapon and gives this kind of benefit, such as `hit` or `damage`."""
        row = rows("masteries")[self.mastery] if self.mastery else None
        return row if row and row["Gives"] == gives and self.weapon in row["Weapons"].split() else None

    @property
    def follow_up(self) -> "Attempt":
        """The next attack of several."""
        return replace(self, situation=after_first_attack(self.situation))

    def unsuited(self, situation: str) -> Forbidden | None:
        """Why a situation cannot bear on an attack with this weapon, if it cannot."""
        row = rows("situations")[situation]
        if not row["Melee" if self.melee else "Ranged"]:
            reason = f"{row.name} counts only {'at range' if self.melee else 'in melee'}."
            return Forbidden(reason, row.link, ruling_id("stacking") if row.group == "Odds" else "")
        if situation in ("Point blank", "Damaged gun") and self.weapon != "Firearm":
            return Forbidden(f"{row.name} counts only for firearms.", row.link)
        return None

    def refuse_if_illegal(self) -> None:
        """Refuse a combination that the rules do not allow."""
        for name in self.situation:
            enforce(self.unsuited(name))
        if "Called shot" in self.situation and not self.helpless:
            refuse("A called shot needs a helpless foe.", rows("situations")["Called shot"].link)
        if not self.melee and self.action not in ("Standard Attack", "Swift Attack"):
            refuse(f"{self.action} is a melee action.", rows("actions")[self.action].link, ruling_id("stacking"))
        street_trick = self.unarmed_row is not None and "Street Fighting" in self.talents
        if self.action == "Dirty Trick" and not (street_trick or self.mastery_giving("trick")):
            refuse(
                "A Dirty Trick is an unarmed attack with Street Fighting, or a master's off-hand dagger.",
                "tomhammer/unarmed#dirty-trick",
            )
        if self.strikes_to_stun and (not self.melee or self.name == "Grab"):
            refuse("Strike to Stun needs a melee blow.", "tomhammer/damage#strike-to-stun", ruling_id("strike-to-stun"))
        if self.name == "Kick" and self.strikes_to_stun and not self.down:
            refuse("A kick reaches the head only of a foe who is down.", self.row.link)
        if self.name in ("Head Butt", "Body Slam") and not self.held:
            refuse(f"A {self.move.lower()} needs the foe to be held first.", self.row.link)


def after_first_attack(situation: tuple[str, ...]) -> tuple[str, ...]:
    """What still holds for later attacks. An Aim, and the called shot that needs one, help only the first."""
    return tuple(name for name in situation if name not in ("Aim", "Called shot"))
