"""Effects, what they imply, and what they stop."""

from collections.abc import Iterable
from typing import Annotated

from calculators.actionpoints.cells import listed
from tableside.kit import Pick, Step, refuse, table

Effects = Annotated[tuple[str, ...], Pick("actionpoints/effects", hint="Modifier")]


def with_implied(effects: Iterable[str]) -> dict[str, list[str]]:
    """Every effect in force, each once, with the effects that imply it."""
    causes: dict[str, list[str]] = {name: [] for name in sorted(effects)}
    queue = list(causes)
    for name in queue:
        for implied in listed(table("actionpoints/effects")[name], "Implies"):
            if implied not in causes:
                queue.append(implied)
            causes.setdefault(implied, []).append(name)
    return causes


def effect_steps(effects: tuple[str, ...], applies_to: str) -> list[Step]:
    """The modifiers that these effects, implied ones included, give to `roll` or `difficulty`."""
    steps = []
    for name, causes in with_implied(effects).items():
        row = table("actionpoints/effects")[name]
        if row["Applies to"] == applies_to:
            label = f"{name} (from {', '.join(causes)})" if causes else name
            picked_and_implied = name in effects and bool(causes)
            has_two_sources = picked_and_implied or len(causes) > 1
            steps.append(row.step("Modifier", label, "actionpoints/once" if has_two_sources else ""))
    return steps


def refuse_if_barred(effects: Iterable[str], kind: str, action: str) -> None:
    """Refuse `action` if one of these effects bars its `kind`, such as `attack` or `travel`."""
    for name in with_implied(effects):
        row = table("actionpoints/effects")[name]
        if kind in listed(row, "Bars"):
            refuse(f"{name} rules out: {action}.", row.link)
            return
