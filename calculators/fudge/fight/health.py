"""Wounds in a fight. Each is a mark, which keeps the damage that dealt it."""

from calculators.fudge.fight import marks
from calculators.fudge.fight.state import Me
from calculators.fudge.levels import number_in, wound_for
from calculators.fudge.names import WOUNDS
from tableside.kit import Mark, Row, table


def wound_marks() -> dict[str, Mark]:
    """A mark for each wound, by its name. The first row of the table is no wound."""
    return {row.name: _wound_mark(row) for row in table("fudge/wounds") if row.index}


def wounds_of(me: Me) -> list[Mark]:
    return [mark for mark in me.conditions if mark.rule == WOUNDS]


def worst_wound(me: Me) -> Row | None:
    rows = [table("fudge/wounds")[mark.text] for mark in wounds_of(me)]
    return max(rows, key=lambda row: row.index, default=None)


def is_out(me: Me) -> bool:
    return me.out or any(mark.fallen for mark in me.conditions)


def wounded(me: Me, damage: float) -> Me:
    row = wound_for(int(damage))
    return me.given(_wound_mark(row), amount=int(damage)) if row.index else me


def healed(me: Me, points: float) -> Me:
    """The points come off the worst wound, and any that are left off the next."""
    for mark in sorted(wounds_of(me), key=_damage_of, reverse=True):
        if points > 0:
            me = wounded(me.ending(mark), _damage_of(mark) - points)
        points -= _damage_of(mark)
    return me


def _damage_of(mark: Mark) -> float:
    """A wound that was given by its name counts as the least damage that deals it."""
    least = number_in(table("fudge/wounds")[mark.text]["Damage"])
    return mark.amount if mark.amount and wound_for(int(mark.amount)).name == mark.text else least


def _wound_mark(row: Row) -> Mark:
    is_out = row["Can act"] != "yes"
    bars = marks.EVERYTHING if is_out else ()
    return Mark(row.name, WOUNDS, bars=bars, fallen=is_out, stacks=True, lingers=True, shown=False)
