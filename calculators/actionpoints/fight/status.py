"""What the roster says about a fighter."""

from calculators.actionpoints.aftermath import STINKING_BLADE
from calculators.actionpoints.cells import special
from calculators.actionpoints.effects import with_implied
from calculators.actionpoints.fight.state import State
from calculators.actionpoints.refusals import SURPRISE
from calculators.actionpoints.turn import BUDGET
from calculators.actionpoints.wording import owed_roll
from tableside.kit import (
    Fight,
    Fighter,
    Status,
    Tag,
    table,
)

UNCONSCIOUS = frozenset({"Knockout", "Incapacitated"})


def status_of(fight: Fight[State], me: Fighter[State]) -> Status:
    state, left = me.state, []
    if state.points is not None:
        left.append(Tag(f"{state.points - state.spent} of {state.points} AP", BUDGET))
    elif fight.acting(me):
        left.append(Tag(f"{state.spent} AP spent", BUDGET))
    if state.spent and not fight.acting(me):
        left.append(Tag(f"{state.spent} AP borrowed", special("Opportunity Attack").link))
    defences = {name: me.sheet.get(name.lower()) for name in ("Dodge", "Parry", "Toughness")}
    if known := [f"{name} {value}" for name, value in defences.items() if value is not None]:
        left.append(Tag(", ".join(known)))
    fallen = state.dead or bool(state.effects & UNCONSCIOUS)
    return Status(left, _conditions(state), "Dead" if state.dead else "", fallen)


def _conditions(state: State) -> list[Tag]:
    tags = [Tag(f"Roll {owed_roll(name)}", special(name).link) for name in state.tests]
    if state.surprised:
        tags.append(Tag("Surprised", SURPRISE))
    for name, causes in with_implied(state.effects).items():
        text = name if name in state.effects else f"{name} (from {', '.join(causes)})"
        tags.append(Tag(text, table("actionpoints/effects")[name].link))
    marks = {
        Tag("Prone", "actionpoints/attacking#complications"): state.prone,
        Tag("Mounted", "actionpoints/specials#mounted"): state.mounted,
        Tag("Disarmed", special("Disarm: Arm").link): state.disarmed,
        Tag("Fleshrot", special(STINKING_BLADE).link): state.fleshrot,
        Tag(f"Aiming, {state.aim} AP", special("Aim").link): state.aim > 0,
    }
    return [*tags, *(tag for tag, applies in marks.items() if applies)]
