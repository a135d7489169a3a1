"""The attack calculator: its cost, its odds, and the strike of each weapon."""

from calculators.mobilesuit import attack_roll
from calculators.mobilesuit.attack_roll import CONFIRMING, CRITICAL, HIT, MISS, RULE, STREAK, AttackRoll
from calculators.mobilesuit.common import key_number
from calculators.mobilesuit.fight.events import Events
from calculators.mobilesuit.sides import Attacker, Defender, Rolls
from calculators.mobilesuit.situation import Situation
from calculators.mobilesuit.strike import Strike
from tableside.kit import BadInput, Odds, Play, Step, Total, calculator, percent, played


@calculator
@played
def attack(play: Play, rolls: Rolls, attacker: Attacker, defender: Defender, situation: Situation) -> None:
    """Attack

    Returns:
        hit_chance: Chance to hit.
        critical_chance: Chance of a critical.
        second_hit_chance: Chance the second weapon hits.
        streak: Critical streak now.
    """
    if rolls.roll is None and rolls.second_roll is not None:
        raise BadInput("roll", "Enter the first weapon's roll too.")
    attacker.refuse_if_barred(situation.dual)
    strikes = [Strike(rolls, attacker, defender, situation)]
    play.do("attacker", Events.attack)
    if situation.dual:
        strikes.append(second := Strike(rolls, attacker, defender, situation, strikes[0]))
        play.do("attacker", Events.dual_wield, way=attacker.weapon, second_way=second.way, second=attacker.second_name)
    else:
        play.do("attacker", Events.single_attack, way=attacker.weapon)
    _show_what_is_known(play, strikes, situation.evasion(defender.evasion))
    if rolls.roll is None:
        _show_odds(play, [strike.swing for strike in strikes], situation.streak)
        play.ask(*(name for strike in strikes for name in strike.first_fields))
        play.stop()

    # Both attacks of a dual wield are posted before the target answers either, so each goes as far as its own dice.
    for strike in strikes:
        strike.run(Strike.resolve)
        play.values |= {strike.field(name): value for name, value in strike.values.items()}
        play.ask(*strike.asks)
        play.show(*strike.steps)
        play.notes += [note for note in strike.notes if note not in play.notes]
        play.rulings += strike.rulings
        play.say(strike.answer)
    play.said += play.values
    if situation.arena and all(strike.streak is not None for strike in strikes):
        play.values["streak"] = strikes[-1].streak
    if not all(strike.finished for strike in strikes):
        play.stop()

    defences = [strike.defence for strike in strikes if strike.defence]
    if defences and defender.draws:
        play.do("defender", Events.draw, weapon=defender.draws)
    play.effects += [effect for strike in strikes for effect in strike.effects]
    if won := [defence for defence in defences if defence.succeeded]:
        play.do("defender", Events.earn_counter, critical=any(defence.critical for defence in won))


def _show_what_is_known(play: Play, strikes: list[Strike], evasion: Total) -> None:
    """The chances, the number to reach, and notes on what the result cannot know."""
    first = strikes[0]
    situation, way, distance = first.situation, first.way, first.situation.distance
    play.values |= {strike.field("hit_chance"): strike.swing.hit_chance for strike in strikes}
    play.values["critical_chance"] = first.swing.critical_chance(situation.streak)
    play.show(evasion if len(evasion.steps) > 1 else evasion.steps[0])
    if situation.ambush and situation.dual:
        play.rulings.append("mobilesuit/dual-attack")
    if situation.steadied(way) and situation.weight is None:
        limit = key_number("Steady gun weight")
        play.notes.append(f"Enter the gun's weight: under {limit}, its critical range is wider.")
    if way == "Ranged" and distance != "Medium Range":
        play.notes.append(f"The rules give no figure for shooting at {distance}. Add any that your game uses.")


def _show_odds(play: Play, swings: list[AttackRoll], streak: int) -> None:
    for swing in swings:
        hitting = Step("Hits on a natural", attack_roll.span_of(swing.hitting_faces), RULE)
        play.show(swing.total(None), hitting, *swing.critical_range(None))
    first = swings[0]
    if first.arena and attack_roll.at_limit(streak):
        play.show(Step("Criticals are nullified", f"{streak} in a row", STREAK, "mobilesuit/streak"))
    elif first.arena:
        play.show(Step("Chance to confirm", first.confirm_chance, CONFIRMING, "mobilesuit/confirmation"))
    hit, critical = first.hit_chance, first.critical_chance(streak)
    if len(swings) == 1:
        play.odds.append(Odds("Result", {MISS: 1 - hit, HIT: hit - critical, CRITICAL: critical}, [HIT, CRITICAL]))
        needs = f"Needs {min(first.hitting_faces)}+: " if first.hitting_faces else ""
        play.say(f"{needs}{percent(hit)} to hit, {percent(critical)} critical")
        return
    both, neither = hit * swings[1].hit_chance, (1 - hit) * (1 - swings[1].hit_chance)
    chances = {"Neither": neither, "One": 1 - both - neither, "Both": both}
    play.odds.append(Odds("Weapons that hit", chances, ["One", "Both"]))
    play.values.update(any_hit_chance=1 - neither, both_hit_chance=both)
    play.say(f"{percent(1 - neither)} to hit at least once, {percent(both)} twice")
