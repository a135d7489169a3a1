"""What a fighter has in each hand."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from calculators.fudge.fight import marks
from calculators.fudge.fight.state import Me, may_hold
from calculators.fudge.names import BOTH_ADDED, BOTH_DOUBLED, SECONDARY_WEAPON

_UNLISTED = {"offence": None, "method": "Strike", "weapon": "Medium", "parry_bonus": 0}
"""The figures of a secondary weapon of which the sheet gives only the skill."""


class Hands(NamedTuple):
    """The figures of the primary and the secondary melee weapon. A hand that holds none has None."""

    primary: Mapping[str, Any] | None
    secondary: Mapping[str, Any] | None

    @property
    def two_weapon(self) -> int | None:
        """The Two-weapon skill, which counts only while both weapons are in use."""
        if self.primary is None or self.secondary is None:
            return None
        skills = (self.primary["two_weapon"], self.secondary.get("two_weapon"))
        return next((skill for skill in skills if skill is not None), None)

    def parrying(self, weapons: str) -> list[Mapping[str, Any]]:
        """The figures of the weapons that parry, given a two-weapon fighter's choice. No choice is the primary."""
        if weapons in (BOTH_ADDED, BOTH_DOUBLED):
            return [one for one in self if one]
        chosen = self.secondary if weapons == SECONDARY_WEAPON else self.primary
        return [chosen] if chosen else []


def hands_of(me: Me) -> Hands:
    main = me.using(me.other_weapon) if me.uses_off_hand else me
    if main.other_weapon is not None:
        return Hands(_figures(main), _figures(main.using(main.other_weapon)))
    if main.sheet["two_weapon"] is not None and second_weapon(main) is None:
        return Hands(_figures(main), {**_UNLISTED, "weapon_skill": main.sheet["second_weapon"]})
    return Hands(_figures(main), None)


def second_weapon(me: Me) -> str | None:
    """The listed weapon that a fighter with the Two-weapon skill starts with in the off hand."""
    if me.sheet["two_weapon"] is None:
        return None
    others = (one.name for one in me.weapons if one.name != me.weapon and one.values["kind"] != "Unarmed")
    return next((name for name in others if may_hold(me.using(name), "melee weapon")), None)


def is_lost(me: Me) -> bool:
    """Whether the weapon in use is broken, or no longer in the hand."""
    return me.has(marks.DISARMED, marks.BROKEN, marks.LET_GO)


def _figures(me: Me) -> Mapping[str, Any] | None:
    return me.sheet if may_hold(me, "melee weapon") and not is_lost(me) else None
