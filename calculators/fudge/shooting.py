"""A shot or burst at one target."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from calculators.fudge.attackers import OPEN, SECOND_STRIKE, action_spent, move_notes
from calculators.fudge.checks import Check
from calculators.fudge.defence import USUAL_DEFENDER, Defence, Defender
from calculators.fudge.exchange import Exchange
from calculators.fudge.levels import FAIR, LADDER, Die, key_number, situation
from calculators.fudge.shooters import EXTRA_SHOT, FULL, MELEE_WEAPON, RUNNING, MissileSkill, Shooter
from calculators.fudge.wording import describe_exchange
from calculators.fudge.wounds import Blow, DamageFactors
from tableside.kit import (
    Effect,
    Fact,
    Group,
    Modifier,
    Pick,
    Range,
    Result,
    Row,
    Stands,
    Step,
    When,
    calculator,
    percent,
    refuse,
    ruling,
    table,
)

AIMING, HURLING = "fudge/shooting#aiming", "fudge/specializations#hurling-strike"
INTO_MELEE, FOLLOW_UP, SWITCHED = "Firing into melee", "Follow-up shot", "Switched target"

Sights = Annotated[str | None, Pick("fudge/aim", where={"Group": "sights"}, hint="Attack")]

POSITIONAL = (
    *("skill", "secondary", "attack_roll", "mode", "aim", "follow_up", "circumstances", "stray_roll", "agility"),
    *("shield", "defence", "parry_skill", "parry_bonus", "dodge_skill", "defence_roll", "defender_circumstances"),
)
"""The fields that a call from Python takes by position. Programs rely on this order."""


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
        if shooter.kind == MELEE_WEAPON and not self.hurled:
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


@calculator(positional=POSITIONAL)
def missile(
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
) -> Result:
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
    fire = shot.fire
    shooter.refuse_if_unable(fire)
    shot.refuse_if_illegal(shooter)
    attack = Check("Attack", [*shooter.steps(skill, "fudge/shooting#missile-attack"), *shot.steps()], attack_roll)
    left_open = OPEN in shooter.moves
    defence = Defence(defender, defender_circumstances, missile=True, from_rear=shot.from_rear, open=left_open)
    exchange = Exchange(attack, defence, Blow(factors, shot.damage_bonuses(), defence.dodge_check))

    bullets = fire.number("Bullets")
    notes = [*move_notes(shooter.moves), *shooter.notes(fire)]
    if bullets > 1:
        notes.append(f"A {fire['Action']} action: {bullets} bullets.")
    result = describe_exchange(exchange, notes)
    result = replace(
        result,
        values={**result.values, "bullets": bullets, "stray": None},
        rulings=[*result.rulings, "fudge/quick-shot"] if EXTRA_SHOT in shooter.moves else result.rulings,
        effects=[_action_spent(shooter, shot), *exchange.effects] if exchange.is_settled else None,
    )
    if INTO_MELEE in shooter.circumstances and exchange.chance < 1:
        return _with_stray_shot(result, exchange, stray_roll)
    return result


def _action_spent(shooter: Shooter, shot: Shot) -> Effect:
    if SECOND_STRIKE in shooter.moves:
        return action_spent(shooter.moves)
    action, _ = shooter.action(shot.fire)
    return Effect("attacker", "shoot", aim=shot.aim, full=action == FULL or RUNNING in shooter.moves)


def _with_stray_shot(result: Result, exchange: Exchange, roll: int | None) -> Result:
    """A shot into a melee that misses may hit someone else."""
    worst, rule = key_number("Stray shot"), table("fudge/missile-attack")[INTO_MELEE].link
    situational = Check("Stray roll", [LADDER.step("Situational roll", FAIR, rule)], roll)
    chance = (1 - exchange.chance) * (1 - situational.chance(worst + 1))
    missed = exchange.hit is False
    return replace(
        result,
        values={**result.values, "stray": chance},
        steps=[*result.steps, situational.total, LADDER.step("Hits the wrong fighter at or below", worst, rule)],
        answer=f"{result.answer}. {_stray_text(chance)}",
        asks=[*result.asks, "stray_roll"] if missed else result.asks,
        effects=None if missed and roll is None else result.effects,
        said=(*result.said, "stray"),
    )


def _stray_text(chance: Fraction) -> str:
    if chance == 0:
        return "Nobody else is hit"
    if chance == 1:
        return "It hits the wrong fighter"
    return f"{percent(chance)} to hit the wrong fighter"
