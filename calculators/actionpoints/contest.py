"""The special attacks that are settled by a contested roll."""

from typing import Annotated, Literal

from calculators.actionpoints.cells import figure, special
from calculators.actionpoints.effects import refuse_if_barred
from tableside.kit import Modifier, Pick, Play, Range, Roll, Row, Step, Total, Tray, When, calculator, played

Kind = Literal["Push", "Grapple", "Ambush", "Suckerpunch"]


def margin_of(row: Row, attacker: int, defender: int, run_up: bool) -> Total:
    """The attacker wins on a margin above 0."""
    bonus = Step("Run-up", Modifier(figure(row, "# Strength")), row.link) if run_up else None
    return Total("Margin", [Step("Attacker", attacker, row.link), bonus, Step("Defender", Modifier(-defender))])


def grapple_effect(raises: int) -> str:
    return "Bound" if raises else "Entangled"


def metres_pushed(raises: int) -> Total:
    row = special("Push")
    length = figure(row, "# m")
    further = Step("Raises", raises * length, row.link, "actionpoints/push") if raises else None
    return Total("Metres pushed", [Step("Success", length, row.link), further])


@calculator
@played
def contest(
    play: Play,
    kind: Kind = "Push",
    attacker: Annotated[int | None, Roll()] = None,
    defender: Annotated[int | None, Roll()] = None,
    run_up: Annotated[bool, When("kind", "Push")] = False,
    raise_size: Annotated[int | None, Range(1)] = None,
    *,
    effects: Annotated[tuple[str, ...], Pick("actionpoints/effects"), Tray("")] = (),
) -> None:
    """Contested roll

    Args:
        kind: Contest
        attacker: Attacker's total
        defender: Defender's total
        run_up: After a run-up
        raise_size: Margin for a raise. Your group's figure.
        effects: Effects on the attacker. They may rule it out. Put their modifiers in the total.
    Returns:
        raises: Raises
    """
    refuse_if_barred(effects, "attack", kind)
    if run_up:
        refuse_if_barred(effects, "travel", "a run-up")
    row = special(kind if kind in ("Push", "Grapple") else f"Surprise Attack: {kind}")
    if attacker is None or defender is None:
        play.values["success"] = None
        play.show(Step(row["Rule"], rule=row.link))
        play.stop("Enter both results")
    margin = margin_of(row, attacker, defender, run_up)
    play.values.update(success=margin.value > 0, margin=margin)
    play.show(margin)
    if margin.value <= 0:
        play.rulings = ["actionpoints/tied-contest"] if margin.value == 0 else []
        return play.say(f"The {kind.lower()} fails")
    if kind not in ("Push", "Grapple"):
        return play.say("The surprised side sits out the first round")
    play.values["raises"] = raises = None if raise_size is None else margin.value // raise_size
    if raises is None:
        play.notes.append("The rules give no size for a raise. Enter yours to count them.")
    if kind == "Grapple":
        play.values["effect"] = effect = grapple_effect(raises or 0)
        return play.say(f"The defender is {effect}" + (", or Bound on a raise" if raises is None else ""))
    play.values["metres"] = metres = metres_pushed(raises or 0)
    play.show(metres)
    unsure = f", and {metres.value} m for each raise" if raises is None else ""
    return play.say(f"Pushed back {metres.value} m{unsure}")
