"""An attack in words. Nothing is decided here."""

from calculators.actionpoints.aftermath import STAYING_MOUNTED, STINKING_BLADE, Aftermath
from calculators.actionpoints.attack_roll import AttackRoll
from calculators.actionpoints.cells import figure, special
from calculators.actionpoints.tally import Tally
from tableside.kit import Result, Step, Total


def owed_roll(name: str) -> str:
    """The roll that one of `aftermath.TESTS` calls for."""
    row = special(name)
    if name == STAYING_MOUNTED:
        return "Agility + Riding, or fall"
    if name == STINKING_BLADE:
        return f"Vigor at difficulty {figure(row, 'difficulty #')}, or catch Fleshrot"
    return f"Strength at {figure(row, '# difficulty'):+d} difficulty, or drop the weapon"


def describe_execution(cost: Step) -> Result:
    row = special("Execution")
    return Result({"hit": True, "cost": cost.amount}, [Step(row["Rule"], rule=row.link)], "No roll: the target dies")


def describe_attack(
    roll: AttackRoll, aftermath: Aftermath | None, tally: Tally, *, cost: Step, toughness: int | None
) -> Result:
    needed, total, damage = roll.needed, roll.total, Total("Damage modifier", tally.damage)
    values = {
        "difficulty": roll.difficulty,
        "roll": roll.modifier,
        "damage": damage,
        "needed": needed,
        "hit": roll.hit,
        "cost": cost.amount,
        "total": total,
    }
    totals = (needed or roll.difficulty, total or roll.modifier, damage)
    steps: list[Step | Total | None] = [*(one for one in totals if one.steps), cost]
    sentences = [_roll_answer(roll, damage)]
    if aftermath:
        steps += [*aftermath.contest, aftermath.metres]
        sentences += _aftermath_sentences(aftermath, damage, toughness)
    notes = list(tally.notes)
    if needed is None and total is not None:
        missing = "defender's roll" if roll.contested else "base difficulty"
        notes.append(f"Enter the {missing} to see whether this hits.")
    rulings = [roll.tie_ruling] if roll.tie_ruling else []
    return Result(values, steps, ". ".join(sentences), notes=notes, rulings=rulings, said=tuple(values))


def _roll_answer(roll: AttackRoll, damage: Total) -> str:
    needed, total = roll.needed, roll.total
    if needed and total:
        return f"{'Hit' if roll.hit else 'Miss'}: {total.value} against {needed.value}"
    parts = []
    if needed:
        parts.append(f"difficulty {needed.value}")
    elif change := roll.difficulty.value:
        parts.append(f"difficulty {change} ({'harder' if change > 0 else 'easier'})")
    if roll.modifier.value:
        parts.append(f"{roll.modifier.value} to the attack roll")
    if damage.value:
        parts.append(f"{damage.value} to the damage roll")
    return ", ".join(parts).capitalize() or "No modifiers"


def _aftermath_sentences(aftermath: Aftermath, damage_modifier: Total, toughness: int | None) -> list[str]:
    if aftermath.awaits == "strength":
        return ["Now contest Strength"]
    if aftermath.awaits == "damage":
        modifier = f" at {damage_modifier.value}" if damage_modifier.value else ""
        against = "" if toughness is None else f", against Toughness {toughness}"
        return [f"Roll damage{modifier}{against}"]
    if aftermath.contest:
        return [f"Pushed back {aftermath.metres.value} m" if aftermath.metres else "The push fails"]
    sentences = []
    if aftermath.dealt is not None:
        sentences.append(f"{aftermath.dealt} damage" if aftermath.dealt else "No damage")
    if aftermath.inflicts:
        sentences.append(
            "The target is knocked out" if aftermath.inflicts == "Knockout" else f"The target is {aftermath.inflicts}"
        )
    if aftermath.falls_prone:
        sentences.append("A biped falls prone")
    if aftermath.stops_retreat:
        sentences.append("The retreat is stopped")
    return sentences + [f"The target must roll {owed_roll(name)}" for name in aftermath.tests]
