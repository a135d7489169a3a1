"""The fighter whom a hit lands on."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from calculators.tomhammer.fields import ArmAP, HeadAP, LegAP, Score, Shift, Small
from tableside.kit import Fact, From, Range

WoundsLeft = Annotated[Score | None, Fact("defender", "wounds_left")]
Critical = Annotated[int, Range(0, 10_000), Fact("defender", "critical")]


@dataclass(frozen=True)
class Foe:
    """The target of an attack. A score that is None is not known, so whatever needs it is left open.

    Foe:
        tb: Foe's TB
        ap: Foe's armour
        sb: Foe's SB. For knock-down.
        wounds_left: Wounds left
        critical: Critical so far
        head_ap: Head armour. If it differs.
        arm_ap: Arm armour. If it differs.
        leg_ap: Leg armour. If it differs.
        toughness: Foe's Toughness
        agility: Foe's Agility
        agility_modifier: To the foe's Agility test
    """

    tb: Annotated[Small, From("defender", "tb")] = 0
    ap: Annotated[Small, From("defender", "ap")] = 0
    _: KW_ONLY
    sb: Annotated[Small | None, From("defender", "sb")] = None
    wounds_left: WoundsLeft = None
    critical: Critical = 0
    head_ap: HeadAP = None
    arm_ap: ArmAP = None
    leg_ap: LegAP = None
    toughness: Annotated[Score | None, From("defender", "toughness")] = None
    agility: Annotated[Score | None, From("defender", "agility")] = None
    agility_modifier: Annotated[Shift, Fact("defender", "agility_modifier")] = 0

    def armour(self, location: str) -> int:
        own = {"head": self.head_ap, "arm": self.arm_ap, "leg": self.leg_ap}.get(location.rpartition(" ")[2])
        return self.ap if own is None else own

    @property
    def knock_down_limit(self) -> int | None:
        """The most wounds that one hit can do without a knock-down test."""
        return None if self.sb is None else self.sb + self.tb

    @property
    def critical_limit(self) -> int | None:
        """The most wounds that they can take without a new critical."""
        return 0 if self.wounds_left is None and self.critical else self.wounds_left

    def knocked_down_by(self, wounds: int) -> bool | None:
        """Whether one hit of this many wounds calls for a knock-down test."""
        return None if self.knock_down_limit is None else wounds > self.knock_down_limit

    def critical_from(self, wounds: int) -> int | None:
        """The level of the new critical that these wounds cause, if they cause one."""
        if self.critical_limit is None or wounds <= self.critical_limit:
            return None
        return self.critical + wounds - self.critical_limit

    def after(self, wounds: int) -> "Foe":
        if self.critical_limit is None:
            return self
        critical = self.critical_from(wounds) or self.critical
        return replace(self, wounds_left=max(0, self.critical_limit - wounds), critical=critical)
