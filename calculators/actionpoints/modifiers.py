"""Adds up an attack's three kinds of modifier: to its difficulty, to its roll and to its damage."""

from dataclasses import replace

from calculators.actionpoints import complications, specials
from calculators.actionpoints.complications import Tally
from calculators.actionpoints.effects import effect_steps, with_implied
from calculators.actionpoints.fields import Attacker, Defender, Method, Scene, is_mounted
from calculators.actionpoints.turn import weapon_class
from tableside.kit import Modifier, Step, ruling

WOUNDS = "actionpoints/attacking#wounds-and-defences"


def add_up(method: Method, scene: Scene, attacker: Attacker, defender: Defender) -> Tally:
    tally = Tally(weapon_class(method.weapon))
    for group, case in (("Cover", scene.cover), ("Darkness", scene.darkness), ("Range", scene.range)):
        complications.add_graded(tally, group, case)
    for group in scene.situation:
        complications.add_situation(tally, group, "Spitting" in method.special)
    complications.add_size(tally, scene.size, "Grapple" in method.special)
    complications.add_reach(tally, defender.armed)
    complications.add_unstable(tally, is_mounted(method, attacker), attacker.balancing)
    specials.add_specials(tally, method.special, method.precision, method.by_size)
    specials.add_swarming(tally, attacker.allies, defender.target_allies)
    specials.add_aim(tally, method.aim)
    tally.difficulty += effect_steps(defender.target_effects, "difficulty")
    tally.roll += effect_steps(attacker.effects, "roll")
    if ruling("actionpoints/distracted").choice == "all rolls":
        tally.damage += [
            replace(step, ruling="actionpoints/distracted") for step in effect_steps(attacker.effects, "roll")
        ]
    if attacker.wounds:
        tally.roll.append(Step("Wounds", Modifier(-attacker.wounds), WOUNDS, "actionpoints/wounds"))
    tally.difficulty.append(Step("Other", Modifier(scene.other_difficulty)))
    tally.roll.append(Step("Other", Modifier(scene.other_roll)))
    tally.damage.append(Step("Other", Modifier(scene.other_damage)))
    exposed = defender.surprise or "Defenseless" in with_implied(defender.target_effects)
    if exposed and "Sneak Attack" not in method.special:
        tally.notes.append("This target is open to a Sneak Attack.")
    return tally
