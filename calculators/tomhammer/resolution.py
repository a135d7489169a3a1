"""An attack taken as far as its dice go, with odds for what is still to roll."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import (
    FURY,
    STUN,
    Blow,
    Foe,
    can_fury,
    dice_count,
    die_step,
    fury_dice_used,
    fury_steps,
)
from calculators.tomhammer.common import counted, ruled, shown
from calculators.tomhammer.fumbles import fumble_step
from calculators.tomhammer.location import Locator
from calculators.tomhammer.odds import damage_chances
from calculators.tomhammer.to_hit import ROLLS, attack_check, attack_target, fury_target
from tableside.kit import BadInput, Forbidden, Odds, Result, Step, Total, percent

KNOCK_DOWN = "tomhammer/damage#knock-down"
CRITICALS = "tomhammer/damage#critical-hits"
_VALUES = (
    "target hit location reachable fumble fumble_result damage fury wounds stun_percent stun knock_down critical "
    "hit_chance fumble_chance wound_chance stun_chance knock_down_chance critical_chance fury_chance"
)


@dataclass(frozen=True)
class Victim:
    foe: Foe
    sb: int | None
    wounds_left: int | None
    critical: int

    @property
    def spare(self) -> int | None:
        """The wounds they can take without a new critical, if known."""
        return 0 if self.wounds_left is None and self.critical else self.wounds_left

    @property
    def steady(self) -> int | None:
        """The wounds they can take without a knock-down test, if known."""
        return None if self.sb is None else self.sb + self.foe.tb


@dataclass(frozen=True)
class Rolled:
    attack: int | None
    die: int | None
    impact: int | None
    fury: int | None
    fury_dice: tuple[int, ...]
    stun: int | None


class Resolution:
    def __init__(
        self, attempt: Attempt, victim: Victim, rolled: Rolled, bonus: list[Step] | None, wanted: str | None
    ) -> None:
        """`bonus` is what the damage die gains, or None for an attack that does no damage."""
        self.attempt, self.victim, self.rolled, self.bonus, self.wanted = attempt, victim, rolled, bonus, wanted
        total = attack_target(attempt)
        self.check = attack_check(attempt, total.value)
        self.locator = Locator(attempt)
        self.values: dict[str, object] = dict.fromkeys(_VALUES.split()) | {"target": total.value}
        self.steps: list[Step | Total | None] = [total]
        self.words: list[str] = []
        self.odds: list[Odds] = []
        self.notes = [attempt.brawl["Effect"]] if attempt.brawl and attempt.brawl["Effect"] else []
        if attempt.action == "Feint":
            self.notes.append("If you win the opposed WS test, the foe cannot parry or dodge.")

    def result(self) -> Result:
        roll = self.rolled.attack
        if self.attempt.automatic:
            self.steps.append(
                Step("Helpless foe", "automatic hit", "tomhammer/attacking#specialist-weapons", ruled("helpless-hit"))
            )
            self._hit(None)
        elif roll is None and self.rolled.die is None:
            self._unrolled()
        elif roll is None:
            self.notes.append("With no attack roll, this takes the hit as made.")
            self._hit(None)
        elif self.check.passes(roll):
            self.steps.append(Step(f"Rolled {shown(roll)}", "hit", "tomhammer/attacking#attack-roll"))
            self._hit(roll)
        else:
            self._miss(roll)
        return Result(self.values, self.steps, " ".join(self.words), self.odds, self.notes)

    def _unrolled(self) -> None:
        chance = self.check.chance
        self.values |= {"hit_chance": chance, "fumble_chance": self.check.fumble_chance}
        self.words.append(f"Roll {self.check.target} or under: {percent(chance)} to hit.")
        counts = Counter(self.locator.landing(roll, self.wanted) for roll in ROLLS if self.check.passes(roll))
        landings = {location: Fraction(counts[location], len(ROLLS)) for location in self.locator.reach(None)}
        self.odds.append(Odds("Where it lands", landings | {"miss": 1 - chance}))
        self._damage_odds(landings, "Wounds, counting misses as 0")

    def _miss(self, roll: int) -> None:
        fumble = self.check.fumble(roll)
        self.values |= {"hit": False, "fumble": fumble is not None, "fumble_result": fumble and fumble["Fumble"]}
        jams = roll >= self.check.jams_from
        outcome = "malfunction" if jams else "miss"
        misfire = ruled("misfire") if jams or (fumble and fumble["Fumble"] == "Misfire") else ""
        self.steps.append(Step(f"Rolled {shown(roll)}", outcome, "tomhammer/attacking#attack-roll", misfire))
        if fumble:
            self.steps.append(fumble_step(fumble))
            self.words.append(f"Fumble: {fumble['Fumble'].lower()}. {fumble['Effect']}")
        else:
            self.words.append(f"{outcome.capitalize()}: {shown(roll)} against {self.check.target}.")

    def _hit(self, roll: int | None) -> None:
        reach = self.locator.reach(roll)
        if self.wanted and self.wanted not in reach:
            reason = f"This hit cannot reach the {self.wanted}, only: {', '.join(reach)}."
            raise Forbidden(reason, "tomhammer/attacking#moving-a-hit")
        location = self.wanted or (reach[0] if roll or len(reach) == 1 else None)
        self.values |= {"hit": True, "fumble": False, "location": location, "reachable": reach}
        self.steps += self.locator.steps(roll) if roll else []
        if self.wanted:
            self.steps.append(Step("Chosen location", self.wanted))
        elif location is None:
            self.notes.append("No location is chosen, so this uses the body's armour.")
        free = self.attempt.picks_location
        others = "any location" if free else " or ".join(reach[1:])
        instead = f" (or {others})" if location and len(reach) > 1 and not self.wanted else ""
        self.words.append(f"Hit: {location}{instead}." if location else "Hit.")
        if self.rolled.die is None:
            self._damage_odds({location or "body": Fraction(1)}, "Wounds from this hit")
        elif self.bonus is not None:
            self._damage(self.rolled.die, self.bonus, location or "body")

    def _damage_odds(self, landings: dict[str, Fraction], title: str) -> None:
        if self.bonus is None:
            return
        bonus = Total("Added to the damage die", self.bonus)
        confirm = Fraction(min(max(fury_target(self.attempt, self.check.target), 0), 100), 100)
        steady, spare = self.victim.steady, self.victim.spare
        chances = damage_chances(
            self.attempt, self.victim.foe, landings, bonus.value, confirm, max(steady or 0, spare or 0)
        )
        self.values["fury_chance"] = chances.fury
        # Until the form has a figure for either side, these would be the odds for nobody.
        if bonus.steps or self.victim != Victim(Foe(), None, None, 0):
            self.steps.append(bonus if bonus.steps else None)
            self.odds.append(chances.chart(title))
            self.values |= {
                "wound_chance": chances.above(0),
                "stun_chance": chances.stun if "head" in landings else None,
                "knock_down_chance": None if steady is None else chances.above(steady),
                "critical_chance": None if spare is None else chances.above(spare),
            }

    def _damage(self, die: int, bonus: list[Step], location: str) -> None:
        dice = [die] if self.rolled.impact is None else [die, self.rolled.impact]
        if len(dice) < dice_count(self.attempt):
            raise BadInput("impact_die", "An Impact weapon rolls a second die.")
        extra, pending = self._fury() if can_fury(self.attempt, dice) else ([], "")
        damage = Total("Damage", [die_step(dice), *fury_steps(extra), *bonus])
        blow = Blow(self.attempt, self.victim.foe, location)
        wounds = blow.wounds_total(damage.value)
        self.steps += [damage, wounds]
        self.values |= {"damage": damage.value, "wounds": wounds.value}
        self.words.append(counted(wounds.value, "wound") + (f" so far: {pending}." if pending else "."))
        if location == "head":
            self._stun(blow.stun_total(damage.value))
        self._aftermath(wounds.value)

    def _fury(self) -> tuple[list[int], str]:
        """The Fury dice that count, and what is still to roll."""
        target, roll = fury_target(self.attempt, self.check.target), self.rolled.fury
        if roll is None:
            return [], f"test Ulric's Fury against {target}"
        self.values["fury"] = roll <= target
        outcome = "passed" if roll <= target else "failed"
        self.steps.append(Step(f"Fury test, {shown(roll)} against {target}", outcome, FURY, ruled("fury-test")))
        if roll > target:
            return [], ""
        used, finished = fury_dice_used(self.rolled.fury_dice)
        if spare := self.rolled.fury_dice[len(used) :]:
            self.notes.append(f"Fury dice not needed: {', '.join(map(str, spare))}.")
        return used, "" if finished else "roll a d10 for Ulric's Fury"

    def _stun(self, chance: Total) -> None:
        roll = self.rolled.stun
        self.steps.append(chance)
        self.values["stun_percent"] = chance.value
        if roll is None:
            self.words += [f"{chance.value}% to stun."] if chance.value else []
            return
        stuns = self.values["stun"] = roll <= chance.value
        self.steps.append(
            Step(f"Stun roll {shown(roll)}", "test Toughness" if stuns else "no stun", STUN, ruled("stun"))
        )
        self.words.append("Test Toughness or be stunned." if stuns else "No stun.")

    def _aftermath(self, wounds: int) -> None:
        steady, spare, tb = self.victim.steady, self.victim.spare, self.victim.foe.tb
        if steady is not None:
            falls = self.values["knock_down"] = wounds > steady
            outcome = "test Agility" if falls else "no knock-down"
            self.steps.append(Step(f"{wounds} against SB + TB {steady}", outcome, KNOCK_DOWN, ruled("knock-down")))
            self.words += ["Test Agility or fall."] * falls
        elif wounds > tb:
            self.steps.append(Step("Knock-down test", f"if SB is under {wounds - tb}", KNOCK_DOWN))
        if spare is not None and wounds > spare:
            steps = [
                Step("Wounds below 0", wounds - spare, CRITICALS, ruled("criticals")),
                Step("Critical so far", self.victim.critical, CRITICALS),
            ]
            level = Total("Critical", steps, lambda sum: f"+{sum}")
            self.steps.append(level)
            self.values["critical"] = level.value
            self.words.append(f"Critical +{level.value}.")
