"""A saved pilot and machine."""

from dataclasses import dataclass, field
from typing import Annotated

from calculators.mobilesuit.common import Weight
from tableside.kit import Pick, Range, character


@character
@dataclass(frozen=True)
class Character:
    """Pilot and machine

    Args:
        reaction: Reaction modifier.
        defense: Defense modifier.
        ranged_accuracy: Ranged accuracy. Shooting + Aim.
        melee_accuracy: Melee accuracy. Melee + Mobility.
        evasion: Evasion Rating.
        redirection: Suit's Redirection.
        shield: Shield's redirection bonus.
        tier: Suit's tier.
        ranged_bonus: Ranged damage bonus.
        melee_bonus: Melee damage bonus.
        melee_type: Melee weapon type.
        melee_weight: Melee weapon weight.
    """

    reaction: int = 0
    defense: int = 0
    ranged_accuracy: int = 0
    melee_accuracy: int = 0
    evasion: int = 10
    redirection: int = 0
    shield: int = field(kw_only=True, default=0)
    tier: Annotated[int | None, Range(1)] = field(kw_only=True, default=None)
    ranged_bonus: float = field(kw_only=True, default=0)
    melee_bonus: float = field(kw_only=True, default=0)
    melee_type: Annotated[str | None, Pick("mobilesuit/melee-types")] = field(kw_only=True, default=None)
    melee_weight: Weight = field(kw_only=True, default=None)
