"""The fields that describe an attacker, in the attack form and in the form for a forum post."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.fields import (
    ARMED_MELEE,
    MELEE,
    RANGED,
    AttackModifier,
    Loss,
    Score,
    Small,
    Training,
    Weapon,
    WeaponDamage,
)
from tableside.kit import Fact, From, Pick, Stands, When

Situations = Annotated[
    tuple[str, ...],
    Fact("attacker", "striking", MELEE),
    Fact("attacker", "shooting", RANGED),
    Fact("defender", "struck_at", MELEE),
    Fact("defender", "outreaching", When("weapon", "Melee")),
    Fact("defender", "shot_at", RANGED),
]


@dataclass(frozen=True)
class Attacker:
    """An attacker.

    Args:
        skill: WS or BS
        weapon: Weapon
        move: Unarmed attack
        sb: SB
        weapon_damage: Weapon damage
        mastery: Mastery
        training: Weapon group

    Situation:
        situation: Situation
        also: Rarer situations
        modifier: Other to hit
        loss: To hit, from fumbles
        strength_loss: Strength, from fumbles
        wrong_hand: Off hand, untrained

    Talents:
        in_play: Talents in play now

    Unarmed:
        armoured: Armoured blow
        down: Foe is down
        held: Foe is held
    """

    skill: Annotated[Score, From("attacker", "ws", MELEE), From("attacker", "bs", RANGED)] = 40
    weapon: Annotated[Weapon, From("attacker", "weapon_kind")] = "Melee"
    move: Annotated[str, Pick("tomhammer/unarmed"), When("weapon", "Unarmed")] = "Punch"
    sb: Annotated[Small, From("attacker", "sb")] = 0
    weapon_damage: Annotated[
        WeaponDamage,
        When("weapon", *ARMED_MELEE.values, "Missile", "Firearm", "Thrown", "Bola", "Net"),
        From("attacker", "melee_damage", MELEE),
        From("attacker", "ranged_damage", RANGED),
    ] = 0
    _: KW_ONLY
    situation: Annotated[
        Situations, Pick("tomhammer/situations", where={"Use": "common"}, hint=("Melee", "Ranged"))
    ] = ()
    also: Annotated[Situations, Pick("tomhammer/situations", where={"Use": "rare"}, hint=("Melee", "Ranged"))] = ()
    modifier: AttackModifier = 0
    loss: Annotated[Loss, Fact("attacker", "melee_loss", MELEE), Fact("attacker", "shot_loss", RANGED)] = 0
    strength_loss: Annotated[Loss, Fact("attacker", "strength_loss")] = 0
    wrong_hand: Annotated[bool, Fact("attacker", "wrong_hand")] = False
    in_play: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": ("any test", "WS test", "declared")}, hint="Bonus"),
        Stands("tomhammer/talents", "Strike to Stun", value="Strike to Stun"),
        Fact("attacker", "in_play"),
    ] = ()
    armoured: bool = False
    down: Annotated[bool, Fact("defender", "prone")] = False
    held: Annotated[bool, Fact("defender", "held")] = False
    mastery: Annotated[
        str | None,
        Pick("tomhammer/masteries"),
        Fact("attacker", "mastery", MELEE),
        Fact("attacker", "ranged_mastery", RANGED),
        From("attacker", "mastery", MELEE),
        From("attacker", "ranged_mastery", RANGED),
    ] = None
    training: Annotated[Training, From("attacker", "training", ARMED_MELEE), From("attacker", "training", RANGED)] = (
        "ordinary"
    )

    def attempt(self, action: str, talents: tuple[str, ...], qualities: tuple[str, ...]) -> Attempt:
        return Attempt(
            skill=self.skill,
            weapon=self.weapon,
            move=self.move,
            action=action,
            situation=self.situation + self.also,
            talents=talents + self.in_play,
            qualities=qualities,
            mastery=self.mastery,
            training=self.training,
            modifier=self.modifier,
            armoured=self.armoured,
            down=self.down,
            held=self.held,
            loss=self.loss,
            strength_loss=self.strength_loss,
            wrong_hand=self.wrong_hand,
        )
