"""Seeded inputs for any calculator, made from its fields."""

import random

from tableside.kit.errors import BadInputs
from tableside.kit.markers import FOLLOWED, Roll
from tableside.kit.notation import dice
from tableside.kit.refill import visible_inputs


def random_inputs(fields, chance):
    """A few of the fields on show, changed to values that their controls offer. More would seldom be allowed."""
    share = min(0.35, 8 / max(len(fields), 1))
    changed = {field.name: text for field in fields if chance.random() < share and (text := random_text(field, chance))}
    return visible_inputs(fields, changed)


def random_text(field, chance):
    words = [option.word for option in field.options]
    low, high = field.bounds
    roll = field.marker(Roll)
    if roll and roll.dice and not FOLLOWED.search(f"{roll.dice} {roll.count}"):
        faces = list(dice(roll.dice).weights)
        return " ".join(str(chance.choice(faces)) for _ in range(roll.count if field.kind == "numbers" else 1))
    match field.kind:
        case "bool":
            return chance.choice(["true", "false"])
        case "choice":
            return chance.choice(words or [""])
        case "several":
            return ";".join(chance.sample(words, min(len(words), chance.randint(1, 2))))
        case "int" | "float":
            usual = field.default if isinstance(field.default, int) else 3
            return str(int(min(max(usual + chance.randint(-4, 6), low), high)))
    return ""


def reports(project, id, count):
    """Up to `count` pairs of inputs and their report. Inputs that get a message are left out."""
    chance = random.Random(id)
    with project.active():
        fields = project.calculator(id).fields
    for _ in range(count):
        typed = random_inputs(fields, chance)
        try:
            yield typed, project.report(id, typed)
        except BadInputs:
            continue
