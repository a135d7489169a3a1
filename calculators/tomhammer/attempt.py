"""One attack as it is declared, before any dice, and what the rules forbid."""

from dataclasses import dataclass, replace
from functools import cached_property

from calculators.tomhammer.common import choice, rows, ruling_id
from calculators.tomhammer.fields import Training
from tableside.kit import Row, refuse


@dataclass(frozen=True, kw_only=True)
class Attempt:
    skill: int
    weapon: str = "Melee"
    move: str = "Punch"
    action: str = "Standard Attack"
    situation: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    qualities: tuple[str, ...] = ()
    mastery: str | None = None
    training: Training = "ordinary"
    modifier: int = 0
    armoured: bool = False
    down: bool = False
    held: bool = False
    """Whether the foe is grabbed or grappled."""
    loss: int = 0
    """What the attacker's fumbles take off the roll."""
    strength_loss: int = 0
    wrong_hand: bool = False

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
    def name(self) -> str:
        return self.unarmed_row.name if self.unarmed_row else self.weapon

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
    def pummels(self) -> bool:
        return "Pummeling" in self.qualities or (self.armoured and self.name in ("Punch", "Head Butt"))

    @property
    def speed(self) -> str | None:
        """Fast or Slow, if the weapon is either."""
        return next((row.name for row in rows("qualities").where("Use", "speed") if row.name in self.qualities), None)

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

    @property
    def fumble_table(self) -> str:
        return "Melee" if self.name == "Shield Bash" else self.weapon_row["Fumbles"]

    def mastery_giving(self, gives: str) -> Row | None:
        """The mastery's row, if it suits the weapon and gives this kind of benefit, such as `hit` or `damage`."""
        row = rows("masteries")[self.mastery] if self.mastery else None
        return row if row and row["Gives"] == gives and self.weapon in row["Weapons"].split() else None

    @property
    def follow_up(self) -> "Attempt":
        """The next attack of several."""
        return replace(self, situation=after_first_attack(self.situation))

    def can_have(self, situation: str) -> bool:
        """Whether a situation bears on an attack with this weapon."""
        if situation in ("Point blank", "Damaged gun"):
            return self.weapon == "Firearm"
        if situation == "Polearm master":
            return self.weapon == "Melee"
        return bool(rows("situations")[situation]["Melee" if self.melee else "Ranged"])

    def refuse_if_illegal(self) -> None:
        """Refuse a combination that the rules do not allow."""
        for name in self.situation:
            self._refuse_illegal_situation(rows("situations")[name])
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
        if self.unarmed_row and self.strikes_to_stun and self.move == "Kick" and not self.down:
            refuse("A kick reaches the head only of a foe who is down.", self.unarmed_row.link)
        if self.unarmed_row and self.move in ("Head Butt", "Body Slam") and not self.held:
            refuse(f"A {self.move.lower()} needs the foe to be held first.", self.unarmed_row.link)

    def _refuse_illegal_situation(self, row: Row) -> None:
        if self.melee and not row["Melee"]:
            refuse(f"{row.name} counts only at range.", row.link)
        elif not self.melee and not row["Ranged"]:
            refuse(f"{row.name} counts only in melee.", row.link, ruling_id("stacking") if row.group == "Odds" else "")
        elif row.name in ("Point blank", "Damaged gun") and self.weapon != "Firearm":
            refuse(f"{row.name} counts only for firearms.", row.link)
        elif row.name == "Called shot" and not self.helpless:
            refuse("A called shot needs a helpless foe.", row.link)


def after_first_attack(situation: tuple[str, ...]) -> tuple[str, ...]:
    """What still holds for later attacks. An Aim, and the called shot that needs one, help only the first."""
    return tuple(name for name in situation if name not in ("Aim", "Called shot"))
