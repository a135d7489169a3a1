"""Short ways to reach TomHammer's tables and rulings, and to word numbers."""

from collections.abc import Collection

from tableside.kit import Forbidden, Modifier, Row, Step, Table, refuse, ruling, table

SCORES = "tomhammer/basics#a-fighters-scores"


def rows(name: str) -> Table:
    """One of TomHammer's tables."""
    return table(f"tomhammer/{name}")


def named(table: str, names: Collection[str]) -> list[Row]:
    """The rows that have these names, in the table's order."""
    return [row for row in rows(table) if row.name in names] if names else []


def ruling_id(name: str) -> str:
    return f"tomhammer/{name}"


def choice(name: str) -> str:
    """The reading in force of one of TomHammer's rulings."""
    return ruling(ruling_id(name)).choice


def enforce(refusal: Forbidden | None) -> None:
    """Stop with this refusal, if there is one and the game master has not overruled it."""
    if refusal:
        refuse(refusal.reason, refusal.rule, refusal.ruling)


def key_number(name: str) -> int:
    return rows("numbers")[name].number("Value")


def talent_step(name: str, column: str = "Bonus", decided_by: str = "") -> Step:
    return rows("talents")[name].step(column, ruling=ruling_id(decided_by) if decided_by else "")


def quality_step(name: str) -> Step:
    return rows("qualities")[name].step("Bonus")


def other_step(amount: int) -> Step:
    return Step("Other modifiers", Modifier(amount))


def loss_step(amount: int, label: str = "Fumbles") -> Step | None:
    return Step(label, Modifier(amount), "tomhammer/fumbles", ruling_id("losses")) if amount else None


def half(amount: int) -> int:
    return (amount + 1) // 2 if choice("halves") == "up" else amount // 2


def halving(label: str, amount: int, rule: str) -> Step:
    """The step that takes `amount` to its half. Only an odd amount needs the ruling."""
    return Step(label, Modifier(half(amount) - amount), rule, ruling_id("halves") if amount % 2 else "")


def shown(roll: int) -> str:
    """A d100 roll as its two dice show it."""
    return f"{roll % 100:02}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 wound` or `2 wounds`. `plural` is for a noun that takes more than an s."""
    if count == 1:
        return f"1 {noun}"
    return f"{count} {plural or noun + 's'}"
