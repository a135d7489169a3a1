"""A shot, from its roll to its damage."""

from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.skillpool.actions import Spent, refuse_if_spent
from calculators.skillpool.checks import FULL, Check, Damage, Defender, Percent, Rolled, Score, hurt, roll_to_hit
from calculators.skillpool.cover import COVER, FIRE_TRAIT, FULL_COVER, HIT_TRAIT, cover_row, cover_step, range_step
from calculators.skillpool.fight.events import Events
from tableside.kit import Fact, From, Modifier, Play, Range, Stands, Step, Tray, calculator, played, refuse


@dataclass(frozen=True, kw_only=True)
class Shooter:
    """The shooter

    Shooter:
        agility: Agility
        perception: Perception
        shooting: Shooting
        aim_bonus: Weapon's aim bonus
        own_cover: Own cover %
        trait: Has the full-cover trait
        opportunity: Attack of opportunity
        other: Other attack modifier
        spent: Attacker has
    """

    agility: Annotated[Score, From("attacker", "agility")] = None
    perception: Annotated[Score, From("attacker", "perception")] = None
    shooting: Annotated[Score, From("attacker", "shooting")] = None
    aim_bonus: Annotated[int, From("attacker", "aim_bonus")] = 0
    own_cover: Annotated[Percent, Fact("attacker", "cover"), Stands(COVER, column="Own attack", read="Cover")] = 0
    trait: Literal["Yes", "No"] | None = None
    opportunity: Annotated[bool, Fact("attacker", "out_of_turn")] = False
    other: Annotated[int, Tray("attack", tables=())] = 0
    spent: Spent = None

    def check(self, aimed: bool) -> Check:
        modifiers = [
            Step("Aim bonus", Modifier(self.aim_bonus), "skillpool/shooting#aiming") if aimed else None,
            cover_step(self.own_cover, "Own attack", "Own cover"),
            Step("Other", Modifier(self.other)),
        ]
        scores = {"Agility": self.agility, "Perception": self.perception, "Shooting": self.shooting}
        return Check("Aimed shot" if aimed else "Hip shot", scores, modifiers)


@calculator
@played
def shot(
    play: Play,
    target: Defender,
    shooter: Shooter,
    rolled: Rolled = None,
    metres: Annotated[float | None, Range(0, step=5), Fact("attacker", "metres")] = 0,
    aimed: Annotated[bool, Fact("attacker", "aiming")] = False,
    cover: Annotated[Percent, Fact("defender", "cover"), Stands(COVER, column="Difficulty to hit", read="Cover")] = 0,
    *,
    damage: Damage = None,
) -> None:
    """Shot

    Args:
        rolled: Attack roll
        cover: Target's cover %
        damage: Damage dealt
    Returns:
        difficulty: Added difficulty
        hit: Hit
    """
    refuse_if_spent(shooter.spent, shooter.opportunity)
    traits = [rule for rule, percent in ((HIT_TRAIT, cover), (FIRE_TRAIT, shooter.own_cover)) if percent == FULL]
    if traits and shooter.trait == "No":
        refuse(traits[0], FULL_COVER)
    play.do("attacker", Events.act, action="Attack of opportunity" if shooter.opportunity else "Shoot")
    play.ask("rolled", "aimed", "metres", "cover", *(["trait"] if traits else []))
    if metres is None:
        play.stop("Enter the distance in metres")
    play.do("attacker", Events.measure, metres=metres)
    is_in_doubt = bool(traits) and shooter.trait is None
    if is_in_doubt:
        play.say("Only with the special trait.")
        play.notes += traits

    check = shooter.check(aimed)
    added = [range_step(check.kind, metres), cover_step(cover, "Difficulty to hit", "Cover")]
    result = roll_to_hit(play, check, rolled, added, target, cover_row(cover) is not None)
    if is_in_doubt:
        play.stop()
    if result is not None:
        play.say(f"{hurt(play, 'defender', damage, is_aiming=target.target_aiming)} damage")
