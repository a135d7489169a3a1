"""What a read log changes in a fight, where its player is the attacker and its target the defender."""

from collections import Counter
from collections.abc import Iterator, Sequence

from calculators.tomhammer.effects import effects_of
from calculators.tomhammer.log.reading import LoggedAttack
from calculators.tomhammer.outcome import Outcome
from tableside.kit import Effect


def log_effects(attacks: Sequence[LoggedAttack], actions: Sequence[str]) -> list[Effect] | None:
    """None while a hit lacks its defence or damage roll.

    `actions` holds the action of every attack roll in the log, whether on this defender or another.
    """
    outcomes = [logged.outcome for logged in attacks]
    if not outcomes or not all(outcome.is_settled or outcome.harm for outcome in outcomes):
        return None
    effects = list(_spent(outcomes, actions))
    for outcome in outcomes:
        effects += [*effects_of(outcome), *_reminders(outcome)]
    return effects


def _spent(outcomes: Sequence[Outcome], actions: Sequence[str]) -> Iterator[Effect]:
    """A label seldom names a Swift Attack, so several plain attacks in one log are taken for one."""
    plain = actions.count("Standard Attack") + actions.count("Swift Attack")
    counts = Counter(outcome.attempt.action for outcome in outcomes)
    # Only the free Feint of a mastery can share a round with a plain attack.
    free_feints = counts.pop("Feint", 0) if plain else 0
    if plain > 1 or (plain and "Feint" in actions):
        counts["Swift Attack"] += counts.pop("Standard Attack", 0) + free_feints
    for action, count in counts.items():
        if action == "Dirty Trick":
            yield from (Effect("attacker", "trick") for _ in range(count))
        elif count:
            yield Effect("attacker", "posted", action=action, attacks=count)
    yield from (Effect("attacker", "free_feint") for _ in range(free_feints))


def _reminders(outcome: Outcome) -> Iterator[Effect]:
    """Rolls that the player left out."""
    harm = outcome.harm
    if harm and not harm.final:
        yield Effect.condition("defender", "Ulric's Fury still to roll")
    if harm and harm.stun and harm.stun.roll is None:
        yield Effect.condition("defender", f"Stun still to roll: {harm.stun.target}%")
