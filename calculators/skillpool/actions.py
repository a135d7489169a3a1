"""What fits in one round."""

from typing import Annotated

from tableside.kit import Forbidden, Pick, Result, Step, Total, calculator, ruling, table

MINOR, MAJOR, FULL_ROUND, FREE = "Minor Action", "Major Action", "Full Round Action", "Free Action"
ALLOWANCE = "skillpool/actions#actions"
STEP = "skillpool/actions#taking-a-step"


def allowance() -> int:
    return table("skillpool/numbers")["Actions each round"].number("Number")


def cost(category: str) -> int:
    return table("skillpool/categories")[category].number("Actions used")


def category_of(action: str) -> str:
    return table("skillpool/actions")[action]["Category"]


def refuse_second_major() -> None:
    """Raises Forbidden unless the ruling lets two different Major Actions share a round."""
    if ruling("skillpool/major").choice == "one in all":
        raise Forbidden("Only one Major Action a round.", "table:skillpool/categories#major-action", "skillpool/major")


@calculator
def actions(
    actions: Annotated[tuple[str, ...], Pick("skillpool/actions", hint="Category", repeat=True)] = ("Move", "Strike"),
) -> Result:
    """Is this round legal?

    Args:
        actions: Actions
    Returns:
        left: Actions left
        recheck: May recheck Reaction
    """
    rows = [table("skillpool/actions")[name] for name in actions]
    majors = [row.name for row in rows if row["Category"] == MAJOR]
    if len(majors) > len(set(majors)):
        raise Forbidden("A Major Action cannot be repeated in a round.", "table:skillpool/categories#major-action")
    if len(majors) > 1:
        refuse_second_major()
    if "Take a step" in actions and "Move" in actions:
        raise Forbidden("You cannot both Move and take a step in one round.", STEP)
    if actions.count("Take a step") > 1:
        raise Forbidden("Only one step a round.", STEP, "skillpool/step")
    used = Total(
        "Actions used", [Step(row.name, cost(row["Category"]), row.link, shown=_shown(row["Category"])) for row in rows]
    )
    left = allowance() - used.value
    if left < 0:
        raise Forbidden(f"That takes {used.value:d} actions, and a round has {allowance()}.", ALLOWANCE)
    recheck = all(row["Category"] in (MINOR, FREE) for row in rows)
    rulings = {"skillpool/major": len(majors) > 1, "skillpool/unlisted": "Dodge" in actions or "Shoot" in actions}
    return Result(
        {"allowed": True, "used": used, "left": left, "recheck": recheck},
        [used],
        f"Legal, with {left} left to parry or act" if left else "Legal, with no action left to parry",
        rulings=[name for name, applies in rulings.items() if applies],
    )


def _shown(category: str) -> str:
    return "" if cost(category) else "free"
