"""From the damage dice to wounds and the chance to stun."""

from collections.abc import Iterator, Sequence

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import choice, half, halving, key_number, loss_step, rows, ruling_id, talent_step
from tableside.kit import Modifier, Step, Total

DAMAGE = "tomhammer/damage#damage-roll"
STUN = "tomhammer/damage#head-hits-and-stun"


def damage_bonus(attempt: Attempt) -> list[Step]:
    """Everything that is added to the damage die."""
    if attempt.harmless:
        return []
    formula = attempt.row["Armoured" if attempt.unarmed_row and attempt.armoured else "Damage"]
    steps = [Step("SB", Modifier(attempt.sb), DAMAGE)] if formula.startswith("SB") else []
    if steps and (loss := loss_step(max(-attempt.sb, attempt.strength_loss // 10), "SB, from fumbles")):
        steps.append(loss)
    if formula in ("SB", "weapon") and not attempt.unarmed_row:
        steps.append(Step("Weapon", Modifier(attempt.weapon_damage), attempt.row.link))
    else:
        steps.append(Step(attempt.name, Modifier(int(formula.removeprefix("SB") or 0)), attempt.row.link))
    return [*steps, *damage_talents(attempt)]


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


class Blow:
    """One attack on one piece of armour.

    Its methods take `damage`: the dice and every bonus, before any doubling. The soak is what TB and armour take off.
    """

    def __init__(self, attempt: Attempt, tb: int, armour: int) -> None:
        # The odds call `wounds` and `stun` for every total of the dice, so the tables and rulings are read once, here.
        self._doubled = choice("double-damage") if attempt.doubles_damage else ""
        """Whether damage is doubled `before` or `after` the soak, if it is."""
        self._to_stun = attempt.strikes_to_stun
        self._soak_steps = [Step("TB", Modifier(-tb), DAMAGE), *_armour_steps(attempt, armour)]
        self._soak = -Total("", self._soak_steps).value
        self._stun_steps = [talent_step("Strike to Stun")] if self._to_stun else []
        if "Pummeling" in attempt.qualities or (attempt.armoured and attempt.name in ("Punch", "Head Butt")):
            self._stun_steps.append(rows("qualities")["Pummeling"].step("Bonus"))
        self._stun_bonus = Total("", self._stun_steps).value
        self._stuns_on_net = self._to_stun or choice("head-stun") == "after"
        self._per_point = key_number("Stun")

    def _less_soak(self, damage: int) -> int:
        """The damage less the soak, which may be below 0."""
        return (2 * damage if self._doubled == "before" else damage) - self._soak

    def _net(self, damage: int) -> int:
        """The damage that gets through TB and armour."""
        through = max(0, self._less_soak(damage))
        return 2 * through if self._doubled == "after" else through

    def wounds(self, damage: int) -> int:
        return half(self._net(damage)) if self._to_stun else self._net(damage)

    def wounds_total(self, damage: int, label: str = "Wounds") -> Total:
        def doubling(amount: int) -> Step:
            rule = "tomhammer/attacking#unaware-and-helpless-targets"
            return Step("Helpless foe: doubled", Modifier(amount), rule, ruling_id("double-damage"))

        net = self._net(damage)
        steps = [
            Step("Damage", damage),
            doubling(damage) if self._doubled == "before" else None,
            *self._soak_steps,
            Step("Never below 0", Modifier(max(0, -self._less_soak(damage))), DAMAGE),
            doubling(net // 2) if self._doubled == "after" else None,
            halving("Strike to Stun: half", net, "tomhammer/damage#strike-to-stun") if self._to_stun else None,
        ]
        return Total(label, steps)

    def _stun_points(self, damage: int) -> int:
        if self._stuns_on_net:
            return self._net(damage)
        return max(0, 2 * damage if self._doubled else damage)

    def stun(self, damage: int) -> int:
        """For a hit to the head, the chance in 100 that the target must test against a stun."""
        return min(100, self._stun_points(damage) * self._per_point + self._stun_bonus)

    def stun_total(self, damage: int) -> Total:
        points, decided_by = self._stun_points(damage), ruling_id("stun" if self._to_stun else "head-stun")
        first = Step(f"{points} damage × {self._per_point}", points * self._per_point, STUN, decided_by)
        cap = Step("At most 100", Modifier(self.stun(damage) - points * self._per_point - self._stun_bonus))
        return Total("Stun chance", [first, *self._stun_steps, cap], lambda chance: f"{chance}%")


def _armour_steps(attempt: Attempt, points: int) -> Iterator[Step]:
    yield Step("Armour", Modifier(-points), DAMAGE)
    if "Armour Piercing" in attempt.qualities:
        piercing = rows("qualities")["Armour Piercing"]
        pierced = min(points, -piercing.number("Bonus"))
        yield Step(piercing.name, Modifier(pierced), piercing.link)
        points -= pierced
    row = attempt.row if attempt.row["Armour"] else attempt.weapon_row
    times = int(row["Armour"].lstrip("×x"))
    yield Step(f"{row.name}: armour ×{times}", Modifier(points - points * times), row.link)
