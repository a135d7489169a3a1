"""An attack from its roll to its wounds. The attack form and the log reader both play it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import STUN, Blow, can_fury, die_step
from calculators.tomhammer.checks import Check
from calculators.tomhammer.common import choice, counted, enforce, key_number, ruling_id, shown
from calculators.tomhammer.fight.events import CRITICAL_TEST, Events
from calculators.tomhammer.fight.marks import CRITICALS, FALL_TEST, GRAB_TEST, STUN_TEST
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import fumble_does
from calculators.tomhammer.guard import Defence
from calculators.tomhammer.location import Locator
from calculators.tomhammer.to_hit import ATTACK_ROLL, SPECIALIST, attack_check, attack_target, fury_target
from tableside.kit import Mark, Modifier, Owed, Play, Step, Total, percent, refuse

FURY = "tomhammer/damage#ulrics-fury"
_OF_THE_ROLL = ("target", "hit", "location", "reachable", "fumble", "fumble_result", "defended")
_OF_THE_DAMAGE = ("damage", "fury", "wounds", "stun_percent", "stun", "knock_down", "critical", "attacker_wounds")
"""The values, in the order they are shown. Each is None until the attack gets that far."""


class Strike(Play):
    """Its stages are `hits`, `meet` if there is a defence, and `land`. Each stops at a die that is missing.

    `bonus` is added to the damage die. `dice` has the dice of each field, and each is drawn only when it is needed.
    """

    location: str | None = None
    reach: Sequence[str] = ()
    """The locations that the attacker may take, the rolled one first."""
    defence: Defence | None = None
    landed = False
    dealt: Total | None = None
    """The damage, once it is rolled."""
    wounds = 0
    fury: Check | None = None
    still_to_do = ""
    """What Ulric's Fury waits for, if it may add more."""
    stun: Check | None = None
    may_fall = False

    def __init__(self, attempt: Attempt, foe: Foe, bonus: list[Step], dice: Mapping[str, Iterable[int]]) -> None:
        super().__init__()
        self.attempt, self.foe, self.bonus, self.dice = attempt, foe, bonus, dict(dice)
        self.fury_dice: list[int] = []
        self.target = attack_target(attempt)
        self.check = attack_check(attempt, self.target.value, None if attempt.automatic else self._draw("roll"))
        self.hit = self.check.passed
        if self.hit is None and (attempt.automatic or self._draw("die")):
            self.hit = True  # A damage die with no attack roll takes the hit as made.
        self.values = dict.fromkeys(_OF_THE_ROLL + _OF_THE_DAMAGE) | {"target": self.target.value, "hit": self.hit}
        self.said = ["hit", "location", "fumble"]
        self.show(self.target)

    def _draw(self, field: str) -> int | None:
        return next(iter(self.dice.get(field, ())), None)

    @property
    def stopped(self) -> bool:
        return self.values["defended"] is True

    @property
    def weapon_parry(self) -> Defence | None:
        """The parry that stopped an unarmed attack, if it was made with a weapon and so hurts the attacker."""
        parry = self.defence if self.stopped and self.attempt.unarmed else None
        return parry if parry and parry.kind == "Parry" and parry.using != "Shield" else None

    def hits(self, chosen: str | None = None, *, muscles: bool = False) -> bool:
        """`chosen` is the location that the attacker wants. `muscles` picks that result where a fumble has two."""
        check, fumble = self.check, self.check.fumble
        if self.attempt.automatic:
            self.show(Step("Helpless foe", "automatic hit", SPECIALIST, ruling_id("helpless-hit")))
        else:
            self.ask("roll")
        if self.hit is None:
            self.stop(f"Roll {check.target} or under: {percent(check.chance)} to hit.")
        self.values |= {"fumble": fumble is not None, "fumble_result": fumble and fumble["Fumble"]}
        if self.hit:
            self._locate(chosen)
            return True
        self.say(check.miss)
        if check.jammed or self.values["fumble_result"] == "Misfire":
            self.show(Step(f"Rolled {shown(check.roll or 0)}", "malfunction", ATTACK_ROLL, ruling_id("misfire")))
        if fumble and "or muscles" in fumble_does(fumble):
            self.ask("muscles")
        self._any_fumble("attacker", check, muscles=muscles, **self.attempt.means)
        return False

    def _any_fumble(self, role: str, check: Check, **details: object) -> None:
        if row := check.fumble:
            self.show(check.fumble_step)
            if "one foe" in fumble_does(row):
                details["foe"] = "defender" if role == "attacker" else "attacker"
            details = {name: detail for name, detail in details.items() if detail}
            self.do(role, Events.fumbles, table=check.fumble_table, roll=row["d100"][-2:], **details)

    def _locate(self, chosen: str | None) -> None:
        locator, roll = Locator(self.attempt), self.check.roll
        self.reach = reach = locator.reach(roll)
        if roll is not None:
            self.show(*locator.steps(roll))
        elif not self.attempt.automatic:
            self.notes.append("With no attack roll, this takes the hit as made.")
        if chosen and chosen not in reach:
            reason = f"This hit cannot reach the {chosen}, only: {', '.join(reach)}."
            refuse(reason, "tomhammer/attacking#moving-a-hit")
        if len(reach) > 1:
            self.ask("choose")
        if chosen or len(reach) == 1:
            self.location = chosen or reach[0]
            self.show(Step("Chosen location", chosen) if chosen else None)
            self.say(f"Hit: {self.location}.")
        elif roll is None:
            self.say("Hit.")
            self.notes.append("No location is chosen, so this uses the body's armour.")
        else:
            self.location = reach[0]
            others = "any location" if self.attempt.picks_location else " or ".join(reach[1:])
            self.say(f"Hit: {self.location} (or {others}).")
        self.values |= {"location": self.location, "reachable": reach}

    def meet(self, defence: Defence, roll: int | None) -> None:
        """The foe parries or dodges."""
        enforce(defence.refusal_against(self.attempt))
        self.defence = defence = replace(defence, roll=roll)
        using = {"using": defence.using} if defence.kind == "Parry" else {}
        self.do("defender", Events.parried if using else Events.dodged, **using)
        self.show(defence.target(f"{defence.kind} target"))
        self.say(defence.sentence)
        self.values["defended"] = self.need("defence_roll", defence.check.passed)
        if self.stopped and "choose" in self.asks:
            self.asks.remove("choose")
        self._any_fumble("defender", defence.check, **using)

    def land(self) -> None:
        """What the wounds so far would do is said even while Fury or the stun is still to roll."""
        self.landed = True
        if self.attempt.harmless:
            self.give("defender", GRAB_TEST, other="attacker")
            return
        fields = ("die", "impact_die")[: self.attempt.dice_count]
        self.ask(*fields)
        dice = [self.need(field, self._draw(field), "Roll damage.") for field in fields]
        if can_fury(self.attempt, dice):
            self._test_fury()
        furious = [Step("Ulric's Fury", Modifier(die), FURY, ruling_id("fury-dice")) for die in self.fury_dice]
        self.dealt = Total("Damage", [die_step(dice), *furious, *self.bonus])
        blow = Blow(self.attempt, self.foe.tb, self.foe.armour(self.location or "body"))
        self._wound(self.dealt, blow.wounds_total(self.dealt.value))

        asked = len(self.asks)
        if self.location == "head":
            self._test_stun(blow.stun_total(self.dealt.value))
        self._test_footing()
        self._any_critical()
        if self.still_to_do:
            del self.asks[asked:]  # More damage may change which tests are due.
            self.stop()
        if self.stun:
            self.need("stun_roll", self.stun.roll)

    def _test_fury(self) -> None:
        self.ask("fury_roll")
        self.fury = Check(fury_target(self.attempt, self.check.target), self._draw("fury_roll"))
        self.values["fury"] = self.fury.passed
        if self.fury.roll is None:
            self.still_to_do = f"test Ulric's Fury against {self.fury.target}"
            return
        self.show(Step(f"Fury test, {self.fury}", _verdict(self.fury), FURY, ruling_id("fury-test")))
        if self.fury.passed:
            self.ask("fury_dice")
            for die in self.dice.get("fury_dice", ()):
                self.fury_dice.append(die)
                if die != key_number("Fury die") or choice("fury-dice") == "once":
                    return
            self.still_to_do = "roll a d10 for Ulric's Fury"

    def _wound(self, damage: Total, wounds: Total) -> None:
        fumble = self.defence and self.defence.check.fumble
        if fumble and "double wounds" in fumble_does(fumble):
            wounds = Total("Wounds", [*wounds.steps, Step(f"{fumble['Fumble']}: doubled", wounds.value, fumble.link)])
        self.wounds = wounds.value
        self.values |= {"damage": damage.value, "wounds": self.wounds}
        self.show(damage, wounds)
        self.say(counted(self.wounds, "wound") + (f" so far: {self.still_to_do}." if self.still_to_do else "."))
        self.damage("defender", self.wounds)

    def _test_stun(self, chance: Total) -> None:
        stun = Check(chance.value, self._draw("stun_roll"))
        self.show(chance)
        self.values |= {"stun_percent": stun.target, "stun": stun.passed if stun.target else False}
        if not stun.target:
            return
        self.stun = stun
        self.ask("stun_roll")
        if stun.roll is None:
            self.say(f"{stun.target}% to stun.")
            return
        verdict = "may stun" if stun.passed else "no stun"
        self.show(Step(f"Stun roll {shown(stun.roll)}", verdict, STUN, ruling_id("stun")))
        if stun.passed:
            self._foe_tests("Toughness", self.foe.toughness, STUN_TEST, ("Shrugs off the stun.", "Stunned."))
        else:
            self.say("No stun.")

    def _test_footing(self) -> None:
        foe, wounds = self.foe, self.wounds
        self.values["knock_down"] = knocked = foe.knocked_down_by(wounds)
        if knocked is None and wounds > foe.tb:
            self.show(Step("Knock-down test", f"if SB is under {wounds - foe.tb}", FALL_TEST.rule))
        if self.attempt.down or not (knocked or self.attempt.name == "Trip"):
            return
        self.may_fall = True
        if knocked:
            label = f"{wounds} wounds pass SB + TB {foe.knock_down_limit}"
            self.show(Step(label, "knock-down test", FALL_TEST.rule, ruling_id("knock-down")))
        agility = None if foe.agility is None else foe.agility + foe.agility_modifier
        self._foe_tests("Agility", agility, FALL_TEST, ("Stays standing.", "Knocked down."))

    def _foe_tests(self, score: str, target: int | None, owed: Owed, verdicts: tuple[str, str]) -> None:
        """A test of the foe's own. Without its target or its roll, it waits on their row."""
        field = f"{score.lower()}_roll"
        if target is not None:
            self.ask(field)
        if target is None or self._draw(field) is None:
            self.give("defender", owed)
            self.say(f"{owed.text}.")
            return
        test = Check(target, self._draw(field))
        self.show(Step(f"{score} test, {test}", _verdict(test), owed.rule))
        self.say(verdicts[0] if test.passed else verdicts[1])
        if not test.passed and isinstance(owed.fails, Mark):
            self.give("defender", owed.fails)

    def _any_critical(self) -> None:
        self.values["critical"] = level = self.foe.critical_from(self.wounds)
        if level:
            below = Step("Wounds below 0", level - self.foe.critical, CRITICALS, ruling_id("criticals"))
            so_far = Step("Critical so far", self.foe.critical, CRITICALS)
            self.show(Total("Critical", [below, so_far], lambda total: f"+{total}"))
            self.say(f"Critical +{level}.")
            self.give("defender", CRITICAL_TEST)


def _verdict(test: Check) -> str:
    return "passed" if test.passed else "failed"
