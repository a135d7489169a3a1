"""Who posts first."""

from fractions import Fraction
from typing import Annotated

from calculators.mobilesuit.common import FACES, Die, die_step
from tableside.kit import From, Modifier, Range, Result, Step, Total, calculator, percent, table

RULE = "mobilesuit/turns#initiative"


@calculator
def initiative(
    reaction: Annotated[int | None, From("character", "reaction")] = None,
    score: Annotated[int | None, Range(0)] = None,
    roll: Die = None,
    *,
    rival: int | None = None,
) -> Result:
    """Initiative

    Args:
        reaction: Reaction modifier.
        score: Or Reaction score. Used when the modifier is blank.
        roll: Initiative roll.
        rival: Initiative to beat.
    Returns:
        initiative: Initiative.
        first_chance: Chance to go first.
        tie_chance: Chance of a tie.
    """
    modifier = _reaction(reaction, score)
    total = Total("Initiative modifier" if roll is None else "Initiative", [die_step(roll, RULE), modifier])
    if roll is not None:
        answer = f"Initiative {total.value}"
        if rival is not None:
            place = "goes before" if total.value > rival else "goes after"
            answer += f" {'ties with' if total.value == rival else place} {rival}"
        ties = ["mobilesuit/initiative-ties"] if total.value == rival else []
        return Result({"initiative": total}, [total], answer, rulings=ties, said=("initiative",))
    totals = [face + total.value for face in FACES]
    values: dict[str, object] = {"modifier": total}
    if rival is None:
        return Result(values, [total], f"Initiative will be {totals[0]} to {totals[-1]}")
    first = Fraction(len([one for one in totals if one > rival]), len(totals))
    values |= {"first_chance": first, "tie_chance": Fraction(totals.count(rival), len(totals))}
    return Result(values, [total], f"{percent(first)} to go before {rival}")


def _reaction(modifier: int | None, score: int | None) -> Step:
    if modifier is not None or score is None:
        return Step("Reaction", Modifier(modifier or 0), RULE)
    scale = table("mobilesuit/stat-scale")
    above = score - scale["Score with no modifier"].number("Number")
    guess = above // scale["Points for each +1"].number("Number")
    return Step(f"Reaction {score}, by the guessed scale", Modifier(guess), scale.link, "mobilesuit/stat-modifiers")
