"""The special attacks that are settled by a contested roll."""

from typing import Annotated, Literal

from calculators.actionpoints.cells import figure, special
from tableside.kit import Modifier, Range, Result, Step, Total, When, calculator

Kind = Literal["Push", "Grapple", "Ambush", "Suckerpunch"]


@calculator
def contest(
    kind: Kind = "Push",
    attacker: int | None = None,
    defender: int | None = None,
    run_up: Annotated[bool, When("kind", "Push")] = False,
    raise_size: Annotated[int | None, Range(1)] = None,
) -> Result:
    """Contested roll

    Args:
        kind: Contest
        attacker: Attacker's result
        defender: Defender's result
        run_up: After a run-up
        raise_size: Margin for a raise. Your group's figure.
    Returns:
        raises: Raises
    """
    row = special(kind if kind in ("Push", "Grapple") else f"Surprise Attack: {kind}")
    if attacker is None or defender is None:
        return Result({"success": None}, [Step(row["Rule"], rule=row.link)], "Enter both results")
    bonus = Step("Run-up", Modifier(figure(row, "# Strength")), row.link) if run_up else None
    margin = Total("Margin", [Step("Attacker", attacker, row.link), bonus, Step("Defender", Modifier(-defender))])
    if margin.value <= 0:
        tied = ["actionpoints/tied-contest"] if margin.value == 0 else []
        return Result({"success": False, "margin": margin}, [margin], f"The {kind.lower()} fails", rulings=tied)
    values: dict[str, object] = {"success": True, "margin": margin}
    if kind not in ("Push", "Grapple"):
        return Result(values, [margin], "The surprised side sits out the first round")
    values["raises"] = raises = None if raise_size is None else margin.value // raise_size
    notes = ["The rules give no size for a raise. Enter yours to count them."] if raises is None else []
    if kind == "Grapple":
        values["effect"] = effect = "Bound" if raises else "Entangled"
        unsure = ", or Bound on a raise" if raises is None else ""
        return Result(values, [margin], f"The defender is {effect}{unsure}", notes=notes)
    length = figure(row, "# m")
    metres = Total(
        "Metres pushed",
        [
            Step("Success", length, row.link),
            Step("Raises", raises * length, row.link, "actionpoints/push") if raises else None,
        ],
    )
    unsure = f", and {length} m for each raise" if raises is None else ""
    return Result({**values, "metres": metres}, [margin, metres], f"Pushed back {metres.value} m{unsure}", notes=notes)
