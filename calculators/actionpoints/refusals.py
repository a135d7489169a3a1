"""The attacks that the rules do not allow."""

from calculators.actionpoints import complications, specials
from calculators.actionpoints.cells import special
from calculators.actionpoints.effects import refuse_if_barred, with_implied
from calculators.actionpoints.fields import Attacker, Defender, Method, Scene, is_mounted
from calculators.actionpoints.turn import BUDGET, refuse_barred_special, refuse_illegal_aim, weapon_class
from tableside.kit import refuse

SURPRISE = "actionpoints/specials#surprise"


def refuse_illegal_attack(method: Method, scene: Scene, attacker: Attacker, defender: Defender) -> None:
    refuse_if_barred(attacker.effects, "attack", "attacking")
    # A fight leaves the next two fields alone, and refuses the attack's cost.
    if attacker.surprised:
        refuse("The surprised side does not act in the first round.", SURPRISE)
    points = attacker.points_left
    if points is not None and points < specials.attack_price(method.weapon, method.special).value:
        refuse("Too few AP are left for this attack.", BUDGET)
    for name in method.special:
        refuse_barred_special(name, attacker.effects)

    target_effects = with_implied(defender.target_effects)
    if "Sneak Attack" in method.special and not defender.surprise and "Defenseless" not in target_effects:
        reason = "A Sneak Attack needs a Defenseless target or a Surprise Attack."
        refuse(reason, special("Sneak Attack").link, "actionpoints/sneak")
    if "Execution" in method.special and "Incapacitated" not in target_effects:
        refuse("An Execution needs an Incapacitated target.", special("Execution").link)

    if method.aim:
        refuse_illegal_aim(method.weapon, is_mounted(method, attacker))
    if method.run_up:
        refuse_if_barred(attacker.effects, "travel", "a run-up")
    if attacker.disarmed and weapon_class(method.weapon) != "unarmed" and "Spitting" not in method.special:
        refuse("The weapon was dropped, and must be picked up first.", special("Disarm: Arm").link)

    if scene.range and "Point Blank" in scene.situation:
        refuse(f"A target cannot be at both Point Blank and {scene.range}.", complications.STACKING)
    if "Opportunity Attack" in method.special:
        rule = special("Opportunity Attack").link
        if scene.range:
            refuse(f"An Opportunity Attack needs an enemy within reach, not at {scene.range}.", rule)
        if "Mounted Charge" in method.special or method.run_up:
            refuse("An Opportunity Attack is made from where you stand, with no run.", rule)
    if "Grapple" in method.special and "Push" in method.special:
        refuse("One attack cannot be both a Grapple and a Push.", special("Grapple").link)
