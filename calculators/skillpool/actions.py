"""What fits in one round."""

from collections.abc import Sequence
from typing import Annotated, Literal

from tableside.kit import Pick, Result, Step, Total, calculator, refuse, ruling, table

MINOR, MAJOR, FULL_ROUND, FREE = "Minor Action", "Major Action", "Full Round Action", "Free Action"
ALLOWANCE = "skillpool/actions#actions"
MAJOR_LIMIT = "table:skillpool/categories#major-action"
MOVES = ("Move", "Bullrush")
STEP = "skillpool/actions#taking-a-step"

Action = Annotated[str | None, Pick("skillpool/actions", where={"Category": (MINOR, MAJOR, FULL_ROUND)})]
Spent = Literal["No action left", "Used a Major Action"] | None
"""What a fighter has spent of the round, where that stands in the way of an attack."""


def allowance() -> int:
    return table("skillpool/numbers")["Actions each round"].number("Number")


def cost(category: str) -> int:
    return table("skillpool/categories")[category].number("Actions used")


def category_of(action: str) -> str:
    return table("skillpool/actions")[action]["Category"]


def refuse_extra_majors(names: Sequence[str]) -> None:
    """Refuse Major Actions that may not share a round."""
    if len(names) > 1 and ruling("skillpool/major").choice == "one in all":
        refuse("Only one Major Action a round.", MAJOR_LIMIT, "skillpool/major")
    elif len(names) > len(set(names)):
        refuse("A Major Action cannot be repeated in a round.", MAJOR_LIMIT)


def refuse_if_spent(spent: Spent, opportunity: bool) -> None:
    """Refuse an attack that the round has no room for. A fight leaves `spent` blank, and refuses the attack's cost."""
    if spent == "No action left":
        refuse("The attacker has no action left this round.", ALLOWANCE)
    elif spent and not opportunity:
        refuse("The attacker has already taken this round's Major Action.", MAJOR_LIMIT, "skillpool/major")


def refuse_illegal_step(names: Sequence[str]) -> None:
    """Refuse a round's actions if they hold a step that is not allowed."""
    if "Take a step" in names and any(move in names for move in MOVES):
        refuse("You cannot both move and take a step in one round.", STEP, "skillpool/step")
    elif names.count("Take a step") > 1:
        refuse("You may take only one step in a round.", STEP, "skillpool/step")


def allows_recheck(categories: Sequence[str]) -> bool:
    """Whether a round with these kinds of action earns a new Reaction Check."""
    return all(category in (MINOR, FREE) for category in categories)


@calculator
def actions(first: Action = "Move", second: Action = "Strike", third: Action = None, step: bool = False) -> Result:
    """Is this round legal?

    Count parries and attacks of opportunity too. Free Actions cost nothing.

    Args:
        first: First action
        second: Second action
        third: Third action
        step: Take a step
    Returns:
        left: Actions left
        recheck: May recheck Reaction
    """
    names = [name for name in (first, second, third) if name]
    rows = [table("skillpool/actions")[name] for name in names]
    majors = [row.name for row in rows if row["Category"] == MAJOR]
    refuse_extra_majors(majors)
    if step:
        refuse_illegal_step([*names, "Take a step"])
    costs = [Step(f"{row.name} ({row['Category']})", cost(row["Category"]), row.link) for row in rows]
    used = Total("Actions used", costs)
    left = allowance() - used.value
    if left < 0:
        refuse(f"That takes {used.value:d} actions, and a round has {allowance()}.", ALLOWANCE)
    recheck = allows_recheck([row["Category"] for row in rows])
    rulings = {"skillpool/major": len(majors) > 1, "skillpool/unlisted": "Dodge" in names or "Shoot" in names}
    return Result(
        {"allowed": True, "used": used, "left": left, "recheck": recheck},
        [used],
        f"Legal, with {left} left to parry or act" if left else "Legal, with no action left to parry",
        rulings=[name for name, applies in rulings.items() if applies],
        said=("left",),
    )
