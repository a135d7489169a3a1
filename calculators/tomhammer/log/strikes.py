"""One attack roll of a log: the rule of the attack form, played with the log's dice and told in a record."""

from collections.abc import Iterator

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.checks import Check
from calculators.tomhammer.common import ruling_id, shown
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.log.turns import PlayerTurn
from calculators.tomhammer.log.volleys import Volley
from calculators.tomhammer.strike import Strike
from tableside.kit import Modifier, Step, Total


class LoggedStrike(Strike):
    """The roll `at` this place in a volley. Unless the foe is known, its wounds are only its damage."""

    def __init__(self, turn: PlayerTurn, volley: Volley, at: int, attempt: Attempt, foe: Foe, foe_known: bool) -> None:
        self.turn, self.volley, self.foe_known = turn, volley, foe_known
        self.roll, self.damage_dice = volley.line.faces[at], volley.dice.get(at, [])
        self.ignored: list[str] = []
        """Notes on the codes of its Fury and stun rolls that count for nothing there."""
        super().__init__(attempt, foe, [], {"roll": [self.roll]})
        if dice := self.damage_dice:
            self.bonus.append(Step("The roll's modifier", Modifier(dice[0].line.bonus), ruling=ruling_id("log")))
            self.dice |= {"die": [dice[0].face], "impact_die": [dice[-1].face]}
            for field, kind in (("fury_roll", "fury"), ("fury_dice", "fury damage"), ("stun_roll", "stun")):
                self.dice[field] = self._drawn(kind)

    def _drawn(self, kind: str) -> Iterator[int]:
        named = {name for label in self.volley.labels for name in label.names}
        # A player who rolls out of order may have made the roll before its damage.
        for die in self.turn.draw(kind, self.damage_dice[0].line, self.volley.line):
            if ignored := ", ".join(name for name in die.line.label.names if name not in named):
                self.ignored.append(f"Line {die.line.number}: {ignored} counts only on an attack or damage label.")
            yield die.face

    def land(self) -> None:
        """In the working, each total of the damage names its attack roll."""
        start = len(self.steps)
        try:
            super().land()
        finally:
            steps = self.steps[start:] if self.foe_known else [self.dealt]
            self.steps[start:] = [self._for_roll(step) if isinstance(step, Total) else step for step in steps]

    def _for_roll(self, total: Total) -> Total:
        return Total(f"Roll {shown(self.roll)}, {total.label.lower()}", total.steps, total.show)

    @property
    def lacks_damage(self) -> bool:
        return self.landed and not self.attempt.harmless and not self.dealt

    @property
    def record(self) -> dict[str, object]:
        unknown = dict.fromkeys(code for label in self.volley.labels for code in label.unknown)
        return {
            "who": self.turn.who,
            "at": self.volley.line.label.target,
            "attack": self.attempt.means.get("move"),
            "roll": self.roll,
            "needs": self.check.target,
            "hit": self.hit,
            "location": self.location,
            "can_move_to": [place for place in self.reach if place != self.location] or None,
            "defence": self.defence and self.defence.sentence,
            "damage": self.values["damage"],
            "wounds": self.values["wounds"] if self.foe_known else None,
            "fury": self.fury and self._fury_words(self.fury),
            "stun": self._stun_words() if self.location == "head" and (self.dealt or self.lacks_damage) else None,
            "knock_down": "test Agility" if self.may_fall else None,
            "critical": self.values["critical"] and f"+{self.values['critical']}",
            "fumble": fumble_words(self.check),
            "unknown": list(unknown) or None,
        }

    def _fury_words(self, test: Check) -> str:
        if test.roll is None:
            return f"test still to roll, against {test.target}"
        if not test.passed:
            return f"failed, {test}"
        return f"passed, {test}: a d10 still to roll" if self.still_to_do else f"passed, {test}"

    def _stun_words(self) -> str:
        if self.stun is None:
            return "no, 0%" if self.dealt else "possible, once damage is rolled"
        unit = "%" if self.foe_known else "% before TB and armour"
        if self.stun.roll is None:
            return f"still to roll, against {self.stun.target}{unit}"
        if not self.stun.passed:
            return f"no, {self.stun}{unit}"
        return f"{'test Toughness' if self.foe_known else 'possible'}, {self.stun}{unit}"

    @property
    def to_check(self) -> dict[str, bool]:
        """Whether it has each thing that calls for the game master."""
        may_stun = self.stun.passed is not False if self.stun else self.lacks_damage and self.location == "head"
        return {
            "fumble": bool(fumble_words(self.check) or (self.defence and self.defence.check.fumble)),
            "possible stun": may_stun,
            "knock-down": self.may_fall,
            "critical": bool(self.values["critical"]),
            "unfinished Fury roll": bool(self.still_to_do),
        }

    def remarks(self) -> Iterator[str]:
        """What the reader took for granted about the attack, and what a hit leaves to do."""
        attempt, who, number = self.attempt, self.turn.who, self.volley.line.number
        if self.lacks_damage:
            yield f"{who} has no damage roll for the hit on {shown(self.roll)}."
        if self.dealt and not attempt.unarmed_row and Total("", self.bonus).value == 0:
            yield f"The damage for line {number} has no modifier on its dice, so no SB or talent is added."
        if self.dealt and not self.foe_known and (attempt.doubles_damage or attempt.strikes_to_stun):
            yield f"Roll {shown(self.roll)}: enter the foe's TB to see its damage doubled or halved."
        if self.hit and self.location is None:
            yield f"Line {number} hits by itself, where the attacker chooses. The body's armour is used."
        if attempt.street_fighting and "Street Fighting" not in self.volley.named("talents"):
            yield f"Line {number} lacks SF. A Dirty Trick needs it, so its bonus is added."
        if self.check.fumble and not attempt.unarmed_row and not self.volley.named("weapons"):
            yield f"Line {number} names no weapon, so the {self.check.fumble_table.lower()} fumble table is used."
        if self.landed and attempt.unarmed_row and attempt.row["Effect"] and attempt.move not in ("Punch", "Kick"):
            yield f"{attempt.move}: {attempt.row['Effect']}"
        if self.check.fumble or (self.defence and self.defence.check.fumble):
            yield "A fumble is not applied to the other rolls in the log: check whether it changes any."
        if attempt.action == "Feint" and self.defence:
            yield f"Line {number} is a Feint. If it won the opposed test, take away the foe's defences."
        if self.weapon_parry:
            yield f"A weapon parried the {attempt.move.lower()}, so {who} takes a normal hit to the arm."


def fumble_words(check: Check) -> str | None:
    if row := check.fumble:
        return f"{row['Fumble']}. {row['Effect']}"
    return "The weapon malfunctions." if check.jammed else None
