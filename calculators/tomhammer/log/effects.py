"""What a read log changes in a fight, where its player is the attacker and its target the defender."""

from collections import Counter
from collections.abc import Sequence

from calculators.tomhammer.fight.events import Events
from calculators.tomhammer.strike import Strike
from tableside.kit import Effect, Play


def log_effects(strikes: Sequence[Strike], actions: Sequence[str]) -> list[Effect] | None:
    """None while a hit lacks its defence or damage roll.

    `actions` holds the action of every attack roll in the log, whether on this defender or another.
    """
    if not strikes or not all(strike.finished or strike.dealt for strike in strikes):
        return None
    effects = Play().run(_pay, strikes, actions).effects
    for strike in strikes:
        effects += strike.effects
        # The player may have left these rolls out.
        if strike.still_to_do:
            effects.append(Effect.condition("defender", "Ulric's Fury still to roll"))
        if strike.stun and strike.stun.roll is None:
            effects.append(Effect.condition("defender", f"Stun still to roll: {strike.stun.target}%"))
    return effects


def _pay(play: Play, strikes: Sequence[Strike], actions: Sequence[str]) -> None:
    """A label seldom names a Swift Attack, so several plain attacks in one log are taken for one."""
    means = {strike.attempt.action: strike.attempt.means for strike in strikes}
    plain = actions.count("Standard Attack") + actions.count("Swift Attack")
    counts = Counter(strike.attempt.action for strike in strikes)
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
