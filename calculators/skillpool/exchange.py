"""Decides a close attack as far as its inputs go: the roll, the target's counter, and then damage or a wrestle."""

from dataclasses import dataclass

from calculators.skillpool.checks import AttackRoll, damage_effects
from calculators.skillpool.counters import Counter
from tableside.kit import Effect, Forbidden


@dataclass(frozen=True, kw_only=True)
class Exchange:
    roll: AttackRoll
    intended: Counter | None
    """The counter that the target would make against a hit."""
    grappling: bool
    opportunity: bool
    damage: int | None

    @property
    def refusal(self) -> Forbidden | None:
        """Why the target may not counter this hit."""
        return self.intended.refusal if self.roll.hit and self.intended else None

    @property
    def counter(self) -> Counter | None:
        """The counter that the target does make."""
        return self.intended if self.roll.hit and not self.refusal else None

    @property
    def avoided(self) -> bool | None:
        """None while a counter, or the Reaction roll that allows it, is still to roll."""
        if self.counter is None:
            return False
        return self.counter.avoided if self.roll.seen else None

    @property
    def lands(self) -> bool:
        return bool(self.roll.hit) and self.avoided is False

    @property
    def deals_damage(self) -> bool:
        return self.lands and not self.grappling

    @property
    def starts_wrestle(self) -> bool:
        return self.lands and self.grappling

    @property
    def asks(self) -> list[str]:
        asks = self.roll.asks
        if self.roll.hit and not self.refusal:
            asks.append("defence")
        if self.counter and self.roll.target.surprised and "reaction" not in asks:
            asks.append("reaction")
        if self.counter and self.roll.seen:
            asks.append("counter_roll")
        if self.deals_damage:
            asks.append("damage")
        return asks

    @property
    def effects(self) -> list[Effect] | None:
        """None until the outcome is known."""
        if self.roll.hit is None or self.avoided is None:
            return None
        action = "Grapple" if self.grappling else "Strike"
        effects = [Effect("attacker", "act", action="Attack of opportunity" if self.opportunity else action)]
        if self.counter:
            effects.append(Effect("defender", "act", action=self.counter.defence))
        if self.starts_wrestle:
            effects.append(Effect("attacker", "upper_hand"))
        if self.deals_damage:
            if self.damage is None:
                return None
            effects += damage_effects(self.damage, self.roll.target)
        return effects
