"""A row of a fumble table as a mark. Its hidden columns, Applies and Lasts, say what it does and for how long."""

from dataclasses import replace

from calculators.tomhammer.common import key_number, rows
from calculators.tomhammer.fight import marks
from calculators.tomhammer.fumbles import fumble_does, injury_of
from tableside.kit import Mark, Row

PREFIX = "Fumble: "
_AGILITY = ["agility_modifier", "dodge_loss", "initiative_loss"]
_LOSSES = {
    "worse melee": ["melee_loss"],
    "worse shots": ["shot_loss"],
    "worse parries": ["parry_loss"],
    "worse dodges": ["dodge_loss"],
    "worse initiative": ["initiative_loss"],
    "worse agility": _AGILITY,
    "injury": ["melee_loss", "shot_loss", "parry_loss", "strength_loss", *_AGILITY],
}
_FACTS: dict[str, dict[str, object]] = {
    "open": {"struck_at": "Foe fumbled", "shot_at": "Foe fumbled"},
    "damaged gun": {"shooting": "Damaged gun"},
    "slow loading": {"slow loading": True},
    "cracked": {"cracked": True},
}
_BARS = {"no attacks": "attack", "no parries": "parry"}
_THEN = {"lost turn": marks.TURN_LOST, "after the foe": marks.GOES_AFTER, "after all foes": marks.GOES_LATE}


def reminder_of(row: Row) -> Mark:
    return Mark(PREFIX + row["Fumble"].lower(), row.link, stacks=True)


def mark_of(row: Row, tb: int = 0) -> Mark | None:
    """What lasts of a fumble, if anything does."""
    does, lasts = fumble_does(row), row["Lasts"]
    modifies: dict[str, object] = {fact: key_number("Injury") for one in does for fact in _LOSSES.get(one, ())}
    for one in does:
        modifies |= _FACTS.get(one, {})
    mark = replace(
        reminder_of(row),
        modifies=modifies,
        bars=tuple(act for one, act in _BARS.items() if one in does),
        then=next((then for one, then in _THEN.items() if one in does), None),
        on_weapon="with it" in does,
    )
    if "injury" in does:
        return _injury(mark, row, tb)
    if lasts == "turn":
        return replace(mark, until="start of turn")
    if lasts == "standing":
        return replace(mark, ends_with=marks.PRONE.text)
    if lasts.isdecimal():
        return replace(mark, until="end of round", rounds=int(lasts) + 1)
    return replace(mark, lingers=True) if lasts else None


def _injury(mark: Mark, row: Row, tb: int) -> Mark | None:
    full, unit = injury_of(row) or (0, "")
    if full <= tb:
        return None
    if unit == "day":
        return replace(mark, lingers=True)
    rounds = (full - tb) * (key_number("Rounds in a minute") if unit == "minute" else 1)
    return replace(mark, until="end of round", rounds=rounds + 1)


def lingering_marks() -> list[Mark]:
    """The fumbles that outlast a fight."""
    tables = ("fumbles-dodge", "fumbles-natural", "fumbles-missile", "fumbles-gunpowder")
    lasting = [row for name in tables for row in rows(name) if row["Lasts"] == "mended" or "days" in row["Effect"]]
    return [mark for mark in map(mark_of, lasting) if mark]
