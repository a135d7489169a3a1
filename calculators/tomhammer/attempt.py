"""One attack as it is declared, before any dice, and what the rules forbid."""

from dataclasses import dataclass, replace
from functools import cached_property

from calculators.tomhammer.common import Training, choice, rows, ruled
from tableside.kit import Forbidden, Row


@dataclass(frozen=True)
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

    @cached_property
    def kind(self) -> Row:
        return rows("weapons")[self.weapon]

    @cached_property
    def brawl(self) -> Row | None:
        """The row of the unarmed attack, if this is one."""
        return rows("unarmed")[self.move] if self.weapon == "Unarmed" else None

    @property
    def name(self) -> str:
        return self.brawl.name if self.brawl else self.weapon

    @cached_property
    def melee(self) -> bool:
        return self.kind["Skill"] == "WS"

    @property
    def tests(self) -> str:
        return self.brawl["Test"] if self.brawl else self.kind["Skill"]

    @property
    def unarmed(self) -> bool:
        return self.brawl is not None and self.move != "Shield Bash"

    @property
    def helpless(self) -> bool:
        return "Helpless foe" in self.situation

    @property
    def to_stun(self) -> bool:
        return "Strike to Stun" in self.talents

    @property
    def courage(self) -> bool:
        return self.action == "Charge" and "Blind Courage" in self.talents

    @property
    def street(self) -> bool:
        return self.unarmed and "Street Fighting" in self.talents

    @property
    def pummels(self) -> bool:
        return "Pummeling" in self.qualities or (self.armoured and self.name in ("Punch", "Head Butt"))

    @property
    def furious(self) -> bool:
        """Whether a natural 10 can bring Ulric's Fury."""
        return self.kind["Entangling"] != "yes"

    @property
    def doubled(self) -> bool:
        return self.helpless and (self.melee or self.training != "ordinary")

    @cached_property
    def automatic(self) -> bool:
        if not self.helpless or self.training == "untrained specialist" or choice("helpless-hit") == "never":
            return False
        return self.training == "trained specialist" or (self.melee and choice("helpless-hit") == "also melee")

    @property
    def picks_location(self) -> bool:
        return self.helpless and (self.melee or self.automatic or "Called shot" in self.situation)

    @property
    def fumbles(self) -> str:
        return "Melee" if self.name == "Shield Bash" else self.kind["Fumbles"]

    def mastered(self, gives: str) -> Row | None:
        """The mastery's row, if it gives this and suits the weapon."""
        row = rows("masteries")[self.mastery] if self.mastery else None
        return row if row and row["Gives"] == gives and self.weapon in row["Weapons"].split() else None

    @property
    def follow_up(self) -> "Attempt":
        """The next attack of several: an Aim helps only the first."""
        return replace(self, situation=tuple(name for name in self.situation if name not in ("Aim", "Called shot")))

    def check(self) -> None:
        """Raise Forbidden for a combination that the rules do not allow."""
        for row in (rows("situations")[name] for name in self.situation):
            if not row["Melee" if self.melee else "Ranged"]:
                raise Forbidden(f"{row.name} counts only {'at range' if self.melee else 'in melee'}.", row.link)
            if row.name in ("Point blank", "Damaged gun") and self.weapon != "Firearm":
                raise Forbidden(f"{row.name} counts only for firearms.", row.link)
            if row.name == "Called shot" and not self.helpless:
                raise Forbidden("A called shot needs a helpless foe.", row.link)
        if not self.melee and self.action not in ("Standard Attack", "Swift Attack"):
            raise Forbidden(f"{self.action} is a melee action.", rows("actions")[self.action].link, ruled("stacking"))
        if self.action == "Dirty Trick" and not (
            (self.brawl and "Street Fighting" in self.talents) or self.mastered("trick")
        ):
            raise Forbidden(
                "A Dirty Trick is an unarmed attack with Street Fighting, or a master's off-hand dagger.",
                "tomhammer/unarmed#dirty-trick",
            )
        if self.to_stun and (not self.melee or self.name == "Grab"):
            raise Forbidden(
                "Strike to Stun needs a melee blow.", "tomhammer/damage#strike-to-stun", ruled("strike-to-stun")
            )
        if self.to_stun and self.brawl and self.move == "Kick" and not self.down:
            raise Forbidden("A kick reaches the head only of a foe who is down.", self.brawl.link)
