"""What `fight` in `ruleset.yml` says, as data that the build and the browser share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import Any, NamedTuple

from tableside.kit.errors import DiceError, TablesideError
from tableside.kit.notation import dice
from tableside.kit.text import DASHES, fold, quoted, slug

ATTACKER, TARGET = "attacker", "target"
SIDES = "sides"
TO_HIT = "To hit"
"""The one stat, besides the damage dice, that belongs to a weapon."""
CRITICAL_DAMAGE = ("dice twice", "double", "maximum")

_SIGN = re.compile(r"(\+|(?<![^\W\d])-|-(?![^\W\d]))")
_OWNER = re.compile(rf"(?:({ATTACKER}|{TARGET})(?:['’]s)? )?(.+)", re.IGNORECASE)


class Stat(NamedTuple):
    label: str
    sign: int = 1
    owner: str = ATTACKER

    @property
    def name(self) -> str:
        return field_name(self.label)


class Formula(NamedTuple):
    """Dice, a number and stats, added up: `d20 + To hit - 1`."""

    dice: str = ""
    number: int = 0
    stats: tuple[Stat, ...] = ()


def read_formula(text: str, added: str = ATTACKER, subtracted: str = ATTACKER) -> Formula:
    """A stat is that of the fighter given for its sign, unless it says `attacker's` or `target's`."""
    rolled: list[str] = []
    stats, number = [], 0
    parts = _SIGN.split(f"+{text.translate(DASHES).strip()}".replace("+-", "-", 1)) if text else [""]
    for mark, written in zip(parts[1::2], parts[2::2], strict=True):
        term, sign = written.strip(), -1 if mark == "-" else 1
        named = _OWNER.fullmatch(term)
        if re.fullmatch("[0-9]{1,6}", term):
            number += sign * int(term)
        elif re.match(r"\d*[dD][\d%fF]", term) and _is_dice(term):
            rolled += [mark, term]
        elif named and named[2][0].isalpha():
            stats.append(Stat(named[2], sign, (named[1] or (added if sign > 0 else subtracted)).lower()))
        else:
            raise TablesideError(f"{quoted(text)} must be dice, numbers and the names of stats, joined by + or -.")
    return Formula("".join(rolled).removeprefix("+"), number, tuple(stats))


def field_name(label: str) -> str:
    """A stat's name on a fighter's sheet: `Hit Points` is `hit_points`."""
    name = slug(label).replace("-", "_")
    return name if name.isidentifier() and not iskeyword(name) else f"stat_{name}"


def _is_dice(text: str) -> bool:
    try:
        return bool(dice(text))
    except DiceError:
        return False


@dataclass(frozen=True)
class AttackSettings:
    damage: str
    roll: str = ""
    """With none, the attack always hits."""
    against: str = ""
    under: str = ""
    critical: Sequence[int] = ()
    """The lowest and highest results of the dice that always hit."""
    fumble: Sequence[int] = ()
    critical_damage: str = ""
    advantage: bool = False
    instead: Mapping[str, str] = field(default_factory=dict)
    """Damage dice that may take the place of the weapon's, by name."""
    keep_highest: bool = False
    """Of a weapon's several dice, only the highest counts."""
    rule: str = ""

    @property
    def rolled(self) -> Formula:
        return read_formula(self.roll)

    @property
    def needed(self) -> Formula:
        return read_formula(self.under) if self.under else read_formula(self.against, TARGET, TARGET)

    @property
    def dealt(self) -> Formula:
        """The damage, without the weapon's own."""
        whole = read_formula(self.damage, ATTACKER, TARGET)
        return whole._replace(stats=tuple(stat for stat in whole.stats if stat.label != self.weapon_dice))

    @property
    def weapon_dice(self) -> str:
        """The stat that holds a weapon's damage: the first in `damage`, unless that has dice of its own."""
        whole = read_formula(self.damage, ATTACKER, TARGET)
        added = (stat.label for stat in whole.stats if stat.sign > 0)
        return "" if whole.dice else next(added, "")

    @property
    def stats(self) -> list[Stat]:
        return [*self.rolled.stats, *self.needed.stats, *self.dealt.stats]


@dataclass(frozen=True)
class FightSettings:
    creatures: Sequence[str] = ()
    """The IDs of tables."""
    order: str = ""
    health: Sequence[str] = ("Health",)
    stats: Sequence[str] = ()
    conditions: Mapping[str, str] = field(default_factory=dict)
    """Each one's rule, by its name."""
    attack: AttackSettings | None = None

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "FightSettings":
        """The reverse of `dataclasses.asdict`."""
        return cls(**{**data, "attack": data["attack"] and AttackSettings(**data["attack"])})

    @property
    def initiative(self) -> Formula:
        return read_formula("" if self.order == SIDES else self.order)

    def labels(self) -> Iterator[str]:
        """Each number on a fighter's sheet, once, but for those of their weapon."""
        used = [*(self.attack.stats if self.attack else ()), *self.initiative.stats]
        seen = {fold(TO_HIT)}
        for label in (*self.health, *(stat.label for stat in used), *self.stats):
            if fold(label) not in seen:
                seen.add(fold(label))
                yield label
