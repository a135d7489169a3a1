"""From the damage dice to wounds and the chance to stun."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import (
    choice,
    halving,
    key_number,
    loss_step,
    quality_step,
    rows,
    ruling_id,
    talent_step,
)
from calculators.tomhammer.foe import Foe
from tableside.kit import Modifier, Step, Total

DAMAGE = "tomhammer/damage#damage-roll"
FURY = "tomhammer/damage#ulrics-fury"
STUN = "tomhammer/damage#head-hits-and-stun"
_TO_STUN = "tomhammer/damage#strike-to-stun"


def harmless(attempt: Attempt) -> bool:
    return attempt.unarmed_row is not None and attempt.unarmed_row["Damage"] == "none"


def dice_count(attempt: Attempt) -> int:
    return 2 if "Impact" in attempt.qualities else 1


def damage_bonus(attempt: Attempt, sb: int, weapon_damage: int) -> list[Step]:
    """Everything that is added to the damage die."""
    if harmless(attempt):
        return []
    return [*_strength_steps(attempt, sb, weapon_damage), *damage_talents(attempt)]


def adds_sb(attempt: Attempt) -> bool:
    return (attempt.unarmed_row or attempt.weapon_row)["Damage"].startswith("SB")


def _strength_steps(attempt: Attempt, sb: int, weapon_damage: int) -> list[Step]:
    """What is added to the damage die before any talent."""
    row = attempt.unarmed_row or attempt.weapon_row
    formula = row["Armoured" if attempt.unarmed_row and attempt.armoured else "Damage"]
    steps = [Step("SB", Modifier(sb), DAMAGE)] if formula.startswith("SB") else []
    if steps and (loss := loss_step(max(-sb, attempt.strength_loss // 10), "SB, from fumbles")):
        steps.append(loss)
    if formula in ("SB", "weapon") and not attempt.unarmed_row:
        return [*steps, Step("Weapon", Modifier(weapon_damage), row.link)]
    return [*steps, Step(attempt.name, Modifier(int(formula.removeprefix("SB") or 0)), row.link)]


def damage_talents(attempt: Attempt) -> Iterator[Step]:
    mighty = "Strike Mighty Blow" if attempt.melee else "Mighty Shot"
    both = attempt.street_fighting and mighty in attempt.talents
    if mighty in attempt.talents:
        yield talent_step(mighty, "Damage", "unarmed-talents" if both else "")
    if attempt.street_fighting and not (both and choice("unarmed-talents") == "one"):
        yield talent_step("Street Fighting", "Damage")
    if attempt.blind_courage:
        yield talent_step("Blind Courage", "Damage")
    if mastery := attempt.mastery_giving("damage"):
        yield mastery.step("Bonus", f"{mastery.name} mastery")


def die_step(dice: Sequence[int]) -> Step:
    if len(dice) == 1:
        return Step("Damage die", dice[0], DAMAGE, ruling_id("damage"))
    label = f"Impact dice {' and '.join(map(str, dice))}"
    kept = max(dice) if choice("impact") == "higher" else sum(dice)
    return Step(label, kept, rows("qualities")["Impact"].link, ruling_id("impact"))


def can_fury(attempt: Attempt, dice: Sequence[int]) -> bool:
    return attempt.allows_fury and key_number("Fury die") in dice


def fury_dice_used(dice: Sequence[int]) -> tuple[list[int], bool]:
    """The leading dice that one Fury takes, and whether they finish it."""
    for at, die in enumerate(dice):
        if die != key_number("Fury die") or choice("fury-dice") == "once":
            return list(dice[: at + 1]), True
    return list(dice), False


def fury_steps(dice: Sequence[int]) -> list[Step]:
    return [Step("Ulric's Fury", Modifier(die), FURY, ruling_id("fury-dice")) for die in dice]


class Blow:
    """One attack on one location.

    Its methods take `damage`: the dice and every bonus, before any doubling. The soak is what TB and armour take off.
    """

    def __init__(self, attempt: Attempt, foe: Foe, location: str) -> None:
        self.attempt, self.foe, self.location = attempt, foe, location
        # The odds call the methods below thousands of times, so the tables and rulings are read once, here.
        self._doubled_before_soak = attempt.doubles_damage and choice("double-damage") == "before"
        self._doubled_after_soak = attempt.doubles_damage and choice("double-damage") == "after"
        self._halved = attempt.strikes_to_stun
        self._rounds_up = choice("halves") == "up"
        self._stuns_on_net = attempt.strikes_to_stun or choice("head-stun") == "after"
        self._per_point = key_number("Stun")
        self._soak: int = -Total("", self._soak_steps).value
        self._stun_bonus: int = Total("", self._stun_steps).value

    @cached_property
    def _soak_steps(self) -> list[Step]:
        points = self.foe.armour(self.location)
        steps = [Step("TB", Modifier(-self.foe.tb), DAMAGE), Step("Armour", Modifier(-points), DAMAGE)]
        if "Armour Piercing" in self.attempt.qualities:
            piercing = rows("qualities")["Armour Piercing"]
            pierced = min(points, -piercing.number("Bonus"))
            steps.append(Step(piercing.name, Modifier(pierced), piercing.link))
            points -= pierced
        row = (
            self.attempt.unarmed_row
            if self.attempt.unarmed_row and self.attempt.unarmed_row["Armour"]
            else self.attempt.weapon_row
        )
        times = int(row["Armour"].lstrip("×x"))
        return [*steps, Step(f"{row.name}: armour ×{times}", Modifier(points - points * times), row.link)]

    @cached_property
    def _stun_steps(self) -> list[Step | None]:
        return [
            talent_step("Strike to Stun") if self.attempt.strikes_to_stun else None,
            quality_step("Pummeling") if self.attempt.pummels else None,
        ]

    def _less_soak(self, damage: int) -> int:
        """The damage less the soak, which may be below 0."""
        if self._doubled_before_soak:
            damage *= 2
        return damage - self._soak

    def net(self, damage: int) -> int:
        """The damage that gets through TB and armour."""
        through = max(0, self._less_soak(damage))
        return 2 * through if self._doubled_after_soak else through

    def wounds(self, damage: int) -> int:
        net = self.net(damage)
        if not self._halved:
            return net
        return (net + 1) // 2 if self._rounds_up else net // 2

    def _stun_points(self, damage: int) -> int:
        if self._stuns_on_net:
            return self.net(damage)
        return 2 * max(0, damage) if self.attempt.doubles_damage else max(0, damage)

    def stun(self, damage: int) -> int:
        """The chance in 100 that the target must test against a stun."""
        if self.location != "head":
            return 0
        return min(100, self._stun_points(damage) * self._per_point + self._stun_bonus)

    def wounds_total(self, damage: int, label: str = "Wounds") -> Total:
        def doubling(amount: int) -> Step:
            rule = "tomhammer/attacking#unaware-and-helpless-targets"
            return Step("Helpless foe: doubled", Modifier(amount), rule, ruling_id("double-damage"))

        steps = [
            Step("Damage", damage),
            doubling(damage) if self._doubled_before_soak else None,
            *self._soak_steps,
            Step("Never below 0", Modifier(max(0, -self._less_soak(damage))), DAMAGE),
            doubling(self.net(damage) // 2) if self._doubled_after_soak else None,
            halving("Strike to Stun: half", self.net(damage), _TO_STUN) if self.attempt.strikes_to_stun else None,
        ]
        return Total(label, steps)

    def stun_total(self, damage: int, label: str = "Stun chance") -> Total:
        points = self._stun_points(damage)
        decided_by = ruling_id("stun" if self.attempt.strikes_to_stun else "head-stun")
        first = Step(f"{points} damage × {self._per_point}", points * self._per_point, STUN, decided_by)
        over = self.stun(damage) - points * self._per_point - self._stun_bonus
        return Total(
            label, [first, *self._stun_steps, Step("At most 100", Modifier(over))], lambda chance: f"{chance}%"
        )
