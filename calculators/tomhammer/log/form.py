"""The form of the log reader."""

import re
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from calculators.tomhammer.attempt import Situations
from calculators.tomhammer.fields import MELEE, RANGED, ArmAP, HeadAP, LegAP, Loss, Small, Speed, Weapon
from calculators.tomhammer.foe import Critical, Foe, WoundsLeft
from calculators.tomhammer.guard import Guard
from tableside.kit import BadInput, Fact, From, Group, Lines, Pick, Range, Roll, Tray


@dataclass(frozen=True)
class Form:
    """A log, and what it cannot say.

    Args:
        log: The log, newest line first
        only_player: Only the rolls of. A name, as the log has it.
        only_target: Only the attacks on. Such as #3.
        codes: Your own codes. Such as Dau=10, Ex=5.
        weapon: Weapon. Where a label names none.
        against: Enemy's weapon. For the log's parries and dodges.
        situation: Situation. Added to each attack whose label lacks it.
        loss: To hit, from fumbles. Added unless the label names a fumble.

    Foe:
        tb: Foe's TB
        ap: Foe's armour
        foe_sb: Foe's SB. For knock-down.
        wounds_left: Wounds left
        critical: Critical so far
        head_ap: Head armour. If it differs.
        arm_ap: Arm armour. If it differs.
        leg_ap: Leg armour. If it differs.

    Foe's defence:
        parries: Foe's parries
        dodges: Foe's dodges
        defence_rolls: Defence rolls. Used in order.
    """

    log: Annotated[str, Lines()] = ""
    tb: Annotated[Small | None, From("defender", "tb")] = None
    ap: Annotated[Small | None, From("defender", "ap")] = None
    _: KW_ONLY
    only_player: str = ""
    only_target: str = ""
    codes: str = ""
    weapon: Annotated[Weapon, From("attacker", "weapon_kind")] = "Melee"
    against: Speed = None
    situation: Annotated[Situations, Pick("tomhammer/situations", hint=("Melee", "Ranged")), Tray("")] = ()
    loss: Annotated[Loss, Fact("attacker", "melee_loss", MELEE), Fact("attacker", "shot_loss", RANGED)] = 0
    foe_sb: Annotated[Small | None, From("defender", "sb")] = None
    wounds_left: WoundsLeft = None
    critical: Critical = 0
    head_ap: HeadAP = None
    arm_ap: ArmAP = None
    leg_ap: LegAP = None
    parries: Annotated[tuple[str, ...], Pick("tomhammer/parries"), Fact("defender", "parries")] = ()
    dodges: Annotated[int, Range(0, 2), Fact("defender", "dodges")] = 0
    defence_rolls: Annotated[tuple[int, ...], Roll("d100", count=5)] = ()
    guard: Annotated[Guard, Group(prefix="foe_")]

    @property
    def foe(self) -> Foe:
        """With no TB entered, the foe is not known, and this is one who takes nothing off."""
        others = (self.ap, self.head_ap, self.arm_ap, self.leg_ap, self.foe_sb, self.wounds_left)
        if self.tb is None and any(figure is not None for figure in others):
            raise BadInput("tb", "Wounds need the foe's TB as well.")
        foe = Foe(self.tb or 0, self.ap or 0, sb=self.foe_sb, wounds_left=self.wounds_left, critical=self.critical)
        return replace(foe, head_ap=self.head_ap, arm_ap=self.arm_ap, leg_ap=self.leg_ap)

    @property
    def own_codes(self) -> dict[str, int]:
        codes = {}
        for piece in filter(str.strip, re.split("[,;]", self.codes)):
            found = re.fullmatch(r"([^\W\d]\w*?)\s*(?:[=:]\s*|\s+|(?=[-+]))([-+]?[0-9]{1,3})%?", piece.strip())
            if not found:
                raise BadInput("codes", f'Write "{piece.strip()[:40]}" as a code and its modifier, such as Dau=10.')
            codes[found[1]] = int(found[2])
        return codes
