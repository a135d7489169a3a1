"""A shot or burst at one target."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from calculators.fudge.checks import Check
from calculators.fudge.defence import USUAL_DEFENDER, Defence, Defender
from calculators.fudge.exchange import exchange
from calculators.fudge.levels import FAIR, LADDER, Die, Sights, counts_as, key_number, situation
from calculators.fudge.names import AIMING, EXTRA_SHOT, HURLING, INTO_MELEE, OPEN
from calculators.fudge.shooters import MissileSkill, Shooter
from calculators.fudge.wounds import Blow, DamageFactors
from tableside.kit import (
    Fact,
    Group,
    Modifier,
    Pick,
    Play,
    Range,
    Row,
    Stands,
    Step,
    When,
    calculator,
    percent,
    played,
    refuse,
    ruling,
    table,
)

FOLLOW_UP, SWITCHED = "Follow-up shot", "Switched target"


@dataclass(frozen=True, kw_only=True)
class Shot:
    """How the shot is taken

    The shot:
        mode: Fire mode.
        follow_up: Follow-up shot.
        switched: Switched target.
        target_number: Target number. 2 for the second foe this round.
        hurled: Hurling Strike's range.
        special: Special damage.
        from_rear: From the rear. No shield, parry or dodge.
    """

    mode: Annotated[str, Pick("fudge/fire-modes", where={"Target": "one"}, hint="Attack")] = "Single shot"
    aim: Annotated[Sights, Fact("attacker", "aim")] = None
    follow_up: Annotated[bool, Fact("attacker", "follow_up"), Stands("fudge/aim", FOLLOW_UP)] = False
    switched: Annotated[bool, Fact("attacker", "switched"), Stands("fudge/aim", SWITCHED)] = False
    target_number: Annotated[int, Range(1, 9), When("moves", EXTRA_SHOT), Fact("attacker", "target_number")] = 1
    hurled: Annotated[str | None, Pick("fudge/hurling", hint="Attack")] = None
    special: Annotated[tuple[str, ...], Pick("fudge/damage", where={"Used in": "missile"}, hint="Damage")] = ()
    from_rear: Annotated[bool, Fact("attacker", "from_rear")] = False

    @property
    def fire(self) -> Row:
        return table("fudge/fire-modes")[self.mode]

    def refuse_if_illegal(self, shooter: Shooter) -> None:
        if shooter.kind and not counts_as(shooter.kind, "missile") and not self.hurled:
            refuse("A melee weapon cannot be shot, and hurling one needs Hurling Strike.", HURLING)
        if (self.aim or self.follow_up) and self.fire["Aimed"] != "yes":
            refuse(f"A {self.fire.name.lower()} cannot be aimed.", AIMING, "fudge/aiming")
        if self.follow_up and self.switched:
            refuse("A follow-up shot must be at the same target.", AIMING, "fudge/aiming")
        if shooter.on_secondary_phase and self.aim and not self.follow_up:
            refuse("An Aimed shot needs a Primary phase. Only a follow-up shot does not.", AIMING)

    def steps(self) -> list[Step]:
        aims, steps = table("fudge/aim"), [self.fire.step("Attack")]
        if self.aim and (not self.follow_up or ruling("fudge/follow-up").choice == "adds"):
            steps.append(aims[self.aim].step("Attack"))
        if self.follow_up:
            steps.append(aims[FOLLOW_UP].step("Attack", ruling="fudge/follow-up"))
        if self.switched:
            steps.append(aims[SWITCHED].step("Attack", ruling="fudge/aiming"))
        if self.hurled:
            steps.append(table("fudge/hurling")[self.hurled].step("Attack", f"Hurled, {self.hurled.lower()} range"))
        further = situation("Quick shot, each further target")
        penalty = Modifier((self.target_number - 1) * further.number("Attack"))
        return [*steps, Step("Further targets", penalty, further.link)]

    def damage_bonuses(self) -> list[Step]:
        steps = [self.fire.step("Damage"), *(table("fudge/damage")[name].step("Damage") for name in self.special)]
        if self.hurled:
            steps.append(table("fudge/hurling")[self.hurled].step("Damage", f"Hurled, {self.hurled.lower()} range"))
        return steps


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
    play.do("attacker", "fire", bullets=bullets, aim=shot.aim)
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
    defence = Defence(defender, defender_circumstances, missile=True, from_rear=shot.from_rear, is_open=is_open)
    blow = Blow(factors, shot.damage_bonuses(), defence.dodge)
    rolled = exchange(play, attack, defence, blow)
    play.values |= {"bullets": bullets, "stray": None}
    if INTO_MELEE in shooter.circumstances and rolled.chance < 1:
        _stray(play, 1 - rolled.chance, stray_roll)
    degree = rolled.known_degree(play)
    if rolled.chance:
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
