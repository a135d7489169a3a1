"""An attack, from its cost through its roll to a contest, or to its damage and the rolls that the target then owes."""

from dataclasses import replace

from calculators.actionpoints import specials
from calculators.actionpoints.cells import special, suits
from calculators.actionpoints.complications import Tally, add_complications
from calculators.actionpoints.contest import grapple_effect, margin_of, metres_pushed
from calculators.actionpoints.effects import effect_steps, with_implied
from calculators.actionpoints.fields import Attacker, Defender, Method, Rolls, Scene
from calculators.actionpoints.fight.events import Events
from calculators.actionpoints.refusals import refuse_illegal_attack
from calculators.actionpoints.specials import DISARMS, STAYING_MOUNTED, STINKING_BLADE
from calculators.actionpoints.turn import weapon_class
from tableside.kit import Modifier, Play, Step, Total, calculator, played, ruling

TOTALS, WOUNDS = "actionpoints/attacking#three-totals", "actionpoints/attacking#wounds-and-defences"


@calculator
@played
def attack(play: Play, rolls: Rolls, method: Method, scene: Scene, attacker: Attacker, defender: Defender) -> None:
    """Attack

    Returns:
        difficulty: Difficulty modifier
        roll: Roll modifier
        damage: Damage modifier
    """
    refuse_illegal_attack(method, scene, attacker, defender)
    cost = _pay(play, method)
    if "Execution" in method.special:
        play.values.update(hit=True, cost=cost.amount)
        play.show(Step(special("Execution")["Rule"], rule=special("Execution").link))
        play.do("defender", Events.die)
        return play.say("No roll: the target dies")
    if "Savage Attack" in method.special:
        play.do("attacker", Events.suffer, name="Vulnerable")

    tally = _add_up(method, scene, attacker, defender)
    difficulty, modifier = Total("Difficulty modifier", tally.difficulty), Total("Roll modifier", tally.roll)
    damage, is_contest = Total("Damage modifier", tally.damage), "Grapple" in method.special
    needed = _needed(rolls, is_contest, difficulty, defender)
    rolled = Step("Rolled", rolls.rolled, TOTALS)
    total = None if rolls.rolled is None else Total("Attack result", [rolled, *modifier.steps])
    play.values.update(difficulty=difficulty, roll=modifier, damage=damage, needed=needed, hit=None)
    play.values.update(cost=cost.amount, total=total)
    play.said += play.values
    play.show(*(one for one in (needed or difficulty, total or modifier, damage) if one.steps), cost)
    play.notes += tally.notes
    play.ask("rolled", "opposing" if is_contest else "base", *(["range", "aim"] if tally.weapon == "ranged" else []))
    if needed is None or total is None:
        if total is not None:
            missing = "defender's roll" if is_contest else "base difficulty"
            play.notes.append(f"Enter the {missing} to see whether this hits.")
        play.stop(_before_the_roll(needed, difficulty.value, modifier.value, damage.value))

    hit = total.value > needed.value
    if total.value == needed.value:
        play.rulings.append("actionpoints/tied-contest" if is_contest else "actionpoints/tied-attack")
        hit = not is_contest and ruling("actionpoints/tied-attack").choice == "hits"
    play.values["hit"] = hit
    play.say(f"{'Hit' if hit else 'Miss'}: {total.value} against {needed.value}")
    if not hit:
        return None
    if is_contest:
        play.ask("raises")
        return _inflict(play, grapple_effect(rolls.raises))
    if "Push" in method.special:
        return _push(play, rolls, method, attacker, defender)
    return _harm(play, rolls, method, defender, damage.value)


def _add_up(method: Method, scene: Scene, attacker: Attacker, defender: Defender) -> Tally:
    tally = Tally(method.weapon)
    add_complications(tally, method, scene, attacker, defender)
    specials.add_specials(tally, method.special, method.precision, method.by_size)
    specials.add_swarming(tally, attacker.allies, defender.target_allies)
    specials.add_aim(tally, method.aim)
    hindrances = effect_steps(attacker.effects, "roll")
    tally.difficulty += effect_steps(defender.target_effects, "difficulty")
    tally.roll += hindrances
    if ruling("actionpoints/distracted").choice == "all rolls":
        tally.damage += [replace(step, ruling="actionpoints/distracted") for step in hindrances]
    if attacker.wounds:
        tally.roll.append(Step("Wounds", Modifier(-attacker.wounds), WOUNDS, "actionpoints/wounds"))
    tally.difficulty.append(Step("Other", Modifier(scene.other_difficulty)))
    tally.roll.append(Step("Other", Modifier(scene.other_roll)))
    tally.damage.append(Step("Other", Modifier(scene.other_damage)))
    exposed = defender.surprise or "Defenseless" in with_implied(defender.target_effects)
    if exposed and "Sneak Attack" not in method.special:
        tally.notes.append("This target is open to a Sneak Attack.")
    return tally


def _pay(play: Play, method: Method) -> Step:
    is_shot = weapon_class(method.weapon) == "ranged" and not {"Spitting", "Execution"} & set(method.special)
    if is_shot:
        play.do("attacker", Events.shoot, reloading=method.reloading or None)
    price = specials.attack_price(method.weapon, method.special)
    play.do("attacker", Events.pay_attack, cost=price.value, aim=method.aim)
    extras = {"reloading": method.reloading if is_shot else 0, "aiming": method.aim}
    label = "AP from your next turn" if "Opportunity Attack" in method.special else price.label
    if any(extras.values()):
        label += f", with {' and '.join(name for name in extras if extras[name])}"
    return Step(label, price.value + sum(extras.values()), price.steps[0].rule, price.steps[0].ruling)


def _needed(rolls: Rolls, is_contest: bool, difficulty: Total, defender: Defender) -> Total | None:
    """In a contest, the defender's roll stands in for the base difficulty."""
    if is_contest and rolls.opposing is not None:
        rolled = Step("Defender's roll", rolls.opposing, special("Grapple").link, "actionpoints/grapple")
        return Total("Difficulty", [rolled, *effect_steps(defender.target_effects, "roll"), *difficulty.steps])
    if not is_contest and rolls.base is not None:
        return Total("Difficulty", [Step("Base difficulty", rolls.base, TOTALS), *difficulty.steps])
    return None


def _before_the_roll(needed: Total | None, difficulty: int, roll: int, damage: int) -> str:
    parts = []
    if needed:
        parts.append(f"difficulty {needed.value}")
    elif difficulty:
        parts.append(f"difficulty {difficulty} ({'harder' if difficulty > 0 else 'easier'})")
    if roll:
        parts.append(f"{roll} to the attack roll")
    if damage:
        parts.append(f"{damage} to the damage roll")
    return ", ".join(parts).capitalize() or "No modifiers"


def _push(play: Play, rolls: Rolls, method: Method, attacker: Attacker, defender: Defender) -> None:
    play.ask("strength", "opposing")
    if rolls.strength is None or rolls.opposing is None:
        play.stop("Now contest Strength")
    pushing = Total("Attacker", [Step("Rolled", rolls.strength), *effect_steps(attacker.effects, "roll")])
    resisting = Total("Defender", [Step("Rolled", rolls.opposing), *effect_steps(defender.target_effects, "roll")])
    margin = margin_of(special("Push"), pushing.value, resisting.value, method.run_up)
    play.show(pushing, resisting, margin)
    if margin.value <= 0:
        return play.say("The push fails")
    play.ask("raises")
    metres = metres_pushed(rolls.raises)
    play.show(metres)
    return play.say(f"Pushed back {metres.value} m")


def _harm(play: Play, rolls: Rolls, method: Method, defender: Defender, modifier: int) -> None:
    # Only some mutations make spit deal damage, so that attack does not wait for any.
    is_spit = "Spitting" in method.special
    dealt, inflicts = rolls.dealt or 0, "Distracted" if is_spit else rolls.inflicts
    if not is_spit:
        play.ask("dealt", "inflicts")
    if rolls.dealt is None and inflicts is None:
        against = "" if defender.toughness is None else f", against Toughness {defender.toughness}"
        play.stop(f"Roll damage at {modifier}{against}" if modifier else f"Roll damage{against}")
    if dealt or not is_spit:
        play.say(f"{dealt} damage" if dealt else "No damage")
    play.damage("defender", dealt)
    if inflicts:
        _inflict(play, inflicts)

    strikes = set() if is_spit else {method.precision, *(special(name)["Strike"] for name in method.special)}
    if (dealt or inflicts) and "Legs" in strikes and suits(special("Sweep"), weapon_class(method.weapon)):
        play.say("A biped falls prone")
        play.do("defender", Events.fall_prone)
    if (dealt or rolls.inflicts) and "Opportunity Attack" in method.special:
        play.say("The retreat is stopped")
    tests = [name for strike, name in DISARMS.items() if strike in strikes]
    if dealt and STINKING_BLADE in method.special:
        tests.append(STINKING_BLADE)
    if dealt and defender.target_mounted:
        tests.append(STAYING_MOUNTED)
    for name in tests:
        play.say(f"The target must roll {specials.owed_roll(name)}")
        play.do("defender", Events.owe_test, test=name)
    for step in effect_steps(defender.target_effects, "roll") if tests else ():
        play.notes.append(f"{step.label}: the target rolls at {step.amount}.")


def _inflict(play: Play, effect: str) -> None:
    play.say("The target is knocked out" if effect == "Knockout" else f"The target is {effect}")
    play.do("defender", Events.suffer, name=effect)
