"""Reading the tables' lists, and the figures inside a special attack's rule."""

import re

from tableside.kit import Row, TableError, table


def listed(row: Row, column: str) -> list[str]:
    return [word.strip() for word in row[column].split("/") if word.strip()]


def special(name: str) -> Row:
    return table("actionpoints/specials")[name]


def suits(row: Row, weapon: str) -> bool:
    """Whether a complication or special attack goes with this kind of weapon. A blank cell takes any."""
    return weapon in listed(row, "Weapons") or not row["Weapons"]


def figure(row: Row, phrase: str, column: str = "Rule") -> int:
    """The number that stands for `#` where a cell has this phrase: `up to #` finds the 4 of "up to 4".

    The number is read from the rule's own sentence, so that editing the sentence changes the calculator too.
    """
    before, _, after = phrase.partition("#")
    found = re.search(rf"{re.escape(before)}([+-]?\d+){re.escape(after)}\b", row[column])
    if found is None:
        raise TableError(
            f'Table {row.table.id}, row "{row.name}": "{column}" must say "{phrase}", with a number for #.'
        )
    return int(found[1])
