"""What a read log changes in a fight, where its player is the attacker and its target the defender."""

from collections import Counter
from collections.abc import Sequence

from calculators.tomhammer.fight.events import Events
from calculators.tomhammer.log.reading import LoggedAttack
from tableside.kit import Effect, Play


def log_effects(attacks: Sequence[LoggedAttack], actions: Sequence[str]) -> list[Effect] | None:
    """None while a hit lacks its defence or damage roll.

    `actions` holds the action of every attack roll in the log, whether on this defender or another.
    """
    if not attacks or not all(logged.play.finished or logged.outcome.harm for logged in attacks):
        return None
    play = Play()
    _pay(play, attacks, actions)
    for logged in attacks:
        play.effects += logged.play.effects
        # The player may have left these rolls out.
        harm = logged.outcome.harm
        if harm and not harm.final:
            play.effects.append(Effect.condition("defender", "Ulric's Fury still to roll"))
        if harm and harm.stun and harm.stun.roll is None:
            play.effects.append(Effect.condition("defender", f"Stun still to roll: {harm.stun.target}%"))
    return play.effects


def _pay(play: Play, attacks: Sequence[LoggedAttack], actions: Sequence[str]) -> None:
    """A label seldom names a Swift Attack, so several plain attacks in one log are taken for one."""
    attempts = [logged.outcome.attempt for logged in attacks]
    means = {attempt.action: attempt.means for attempt in attempts}
    plain = actions.count("Standard Attack") + actions.count("Swift Attack")
    counts = Counter(attempt.action for attempt in attempts)
    # Only the free Feint of a mastery can share a round with a plain attack.
    free_feints = counts.pop("Feint", 0) if plain else 0
    if plain > 1 or (plain and "Feint" in actions):
        counts["Swift Attack"] += counts.pop("Standard Attack", 0) + free_feints
        means.setdefault("Swift Attack", means.get("Standard Attack", {}))
    for _ in range(counts.pop("Dirty Trick", 0)):
        play.do("attacker", Events.trick, **means["Dirty Trick"])
    for action, count in (+counts).items():
        play.do("attacker", Events.posted, action=action, attacks=count, **means[action])
    for _ in range(free_feints):
        play.do("attacker", Events.free_feint)
