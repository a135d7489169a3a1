"""A shot or burst at one target."""

from fractions import Fraction
from typing import Annotated

from calculators.fudge.checks import Check
from calculators.fudge.defence import USUAL_DEFENDER, Defence, Defender
from calculators.fudge.exchange import exchange
from calculators.fudge.fight.costs import Costs
from calculators.fudge.levels import FAIR, LADDER, Die, counts_as, key_number
from calculators.fudge.names import EXTRA_SHOT, INTO_MELEE, OPEN
from calculators.fudge.shooters import MissileSkill, Shooter, Shot
from calculators.fudge.wounds import Blow, DamageFactors
from tableside.kit import Fact, Group, Pick, Play, When, calculator, percent, played, table


@calculator
@played
def missile(
    play: Play,
    skill: MissileSkill = FAIR,
    attack_roll: Die = None,
    defender: Defender = USUAL_DEFENDER,
    *,
    stray_roll: Annotated[Die, When("circumstances", INTO_MELEE)] = None,
    shot: Shot,
    shooter: Annotated[Shooter, Group(section="Shooter")],
    defender_circumstances: Annotated[
        tuple[str, ...], Pick("fudge/missile-defence", hint="Defence"), Fact("defender", "missile_defence")
    ] = (),
    factors: DamageFactors,
) -> None:
    """Missile attack

    Shooter:
        skill: Missile skill.
        modifier: Range and other modifiers.

    Defender:
        defender_circumstances: Circumstances.

    Returns:
        chance: Chance to hit.
        stray: Hits the wrong fighter.
    """
    fire, bullets = shot.fire, shot.fire.number("Bullets")
    shooter.begin(play, fire, takes_aim=bool(shot.aim) and not shot.follow_up)
    shot.refuse_if_illegal(shooter)
    play.do("attacker", Costs.fire, bullets=bullets, aim=shot.aim)
    if bullets > 1:
        play.notes.append(f"A {fire['Action']} action: {bullets} bullets.")
    if EXTRA_SHOT in shooter.moves:
        play.rulings.append("fudge/quick-shot")
    if shooter.kind and counts_as(shooter.kind, "automatic weapon"):
        play.ask("mode")
    if shot.hurled:
        play.ask("hurled")

    attack = Check("Attack", [*shooter.steps(skill, "fudge/shooting#missile-attack"), *shot.steps()], attack_roll)
    is_open = OPEN in shooter.moves
    defence = Defence(play, defender, defender_circumstances, missile=True, from_rear=shot.from_rear, is_open=is_open)
    blow = Blow(factors, shot.damage_bonuses(), defence.dodge)
    hits, degree = exchange(play, attack, defence, blow)
    play.values |= {"bullets": bullets, "stray": None}
    if INTO_MELEE in shooter.circumstances and hits < 1:
        _stray(play, 1 - hits, stray_roll)
    if degree is None:
        play.stop()
    if hits:
        blow.land(play, degree)
    elif INTO_MELEE in shooter.circumstances:
        play.need("stray_roll", stray_roll)


def _stray(play: Play, chance_to_miss: Fraction, roll: int | None) -> None:
    """A shot into a melee that misses may hit someone else."""
    worst, rule = key_number("Stray shot"), table("fudge/missile-attack")[INTO_MELEE].link
    situational = Check("Stray roll", [LADDER.step("Situational roll", FAIR, rule)], roll)
    chance = chance_to_miss * (1 - situational.chance(worst + 1))
    play.values["stray"] = chance
    play.said.append("stray")
    play.show(situational.total, LADDER.step("Hits the wrong fighter at or below", worst, rule))
    if chance == 0:
        play.say("Nobody else is hit")
    else:
        play.say("It hits the wrong fighter" if chance == 1 else f"{percent(chance)} to hit the wrong fighter")
