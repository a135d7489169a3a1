"""Resolving one player's turn from a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import (
    FURY,
    Blow,
    Foe,
    can_fury,
    die_step,
    fury_dice_used,
    fury_steps,
    harmless,
)
from calculators.tomhammer.common import rows, ruled, shown
from calculators.tomhammer.defence import Defence
from calculators.tomhammer.fumbles import fumble_step
from calculators.tomhammer.location import Locator
from calculators.tomhammer.log_attacks import Dice, Volley, paired
from calculators.tomhammer.log_lines import Unreadable
from calculators.tomhammer.log_turns import Entry, PlayerTurn, Pool
from calculators.tomhammer.to_hit import Check, attack_check, attack_target, fury_target
from tableside.kit import Forbidden, Modifier, Step, Total

Record = dict[str, object]
_FIELDS = "who at attack roll needs hit location can_move_to damage wounds fury stun fumble unknown"


@dataclass
class Reading:
    foe: Foe | None
    weapon: str
    against: str | None
    attacks: list[Record] = field(default_factory=list)
    defences: list[Record] = field(default_factory=list)
    steps: list[Step | Total] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: list[tuple[Entry, str]] = field(default_factory=list)

    def resolve(self, turn: PlayerTurn) -> None:
        volleys, refused = paired(turn, self.weapon)
        self.refused += refused
        missed: list[int] = []
        for volley in volleys:
            with self._refusing(volley.entry):
                missed += self._attack(turn, volley)
        for entry in turn.defences:
            with self._refusing(entry):
                self._defend(turn, entry)
        unused = {
            "damage dice": missed,
            "Fury tests": turn.fury_tests.faces,
            "Fury dice": turn.fury_dice.faces,
            "stun rolls": turn.stuns.faces,
            "parry damage": turn.parry_damage.faces,
            "additional rolls": turn.spares.faces,
        }
        if left := [f"{name} {', '.join(map(str, faces))}" for name, faces in unused.items() if faces]:
            self.notes.append(f"{turn.who}, not used: {'; '.join(left)}.")

    @contextmanager
    def _refusing(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except Forbidden as stop:
            self.refused.append((entry, f"the rules forbid it. {stop.reason.removesuffix('.')}"))
        except Unreadable as why:
            self.refused.append((entry, str(why)))

    def _attack(self, turn: PlayerTurn, volley: Volley) -> list[int]:
        """Record each roll of the line. Returns the damage dice of those that missed."""
        attempt, line, label = volley.attempt, volley.entry.line, volley.entry.label
        name = f"{turn.who}, {attempt.move.lower() if attempt.brawl else 'attack'}"
        first = attack_target(attempt, f"{name} needs")
        aimed = len(line.faces) > 1 and attempt != attempt.follow_up
        later = attack_target(attempt.follow_up, f"{name} after the aimed one needs") if aimed else first
        self.steps += dict.fromkeys((first, later))
        locator, hits = Locator(attempt), volley.hits
        unknown = list(dict.fromkeys(code for one in volley.labels for code in one.unknown))
        for at, (roll, hit) in enumerate(zip(line.faces, hits, strict=True)):
            check = attack_check(attempt, (later if at else first).value)
            record: Record = dict.fromkeys(_FIELDS.split())
            record |= {"who": turn.who, "at": label.target, "roll": roll, "needs": check.target, "hit": hit}
            record |= {"attack": attempt.brawl and attempt.move, "unknown": unknown or None}
            self.attacks.append(record)
            if not hit:
                record["fumble"] = self._fumble(check, roll)
                continue
            location = locator.rolled(roll)
            record |= {"location": location, "can_move_to": locator.reach(roll)[1:] or None}
            self.steps += locator.steps(roll)
            if at in volley.dice:
                blow = Blow(attempt, self.foe or Foe(), location)
                record |= self._blow(turn, volley, blow, check.target, f"Roll {shown(roll)}", volley.dice[at])
            elif not harmless(attempt):
                self.notes.append(f"{turn.who} has no damage roll for the hit on {shown(roll)}.")
                record["stun"] = "possible, once damage is rolled" if location == "head" else None
        self.notes += _remarks(volley, attempt, any(hits), any(one["fumble"] for one in self.attacks[-len(hits) :]))
        return [face for at, (_, faces) in volley.dice.items() if not hits[at] for face in faces]

    def _blow(self, turn: PlayerTurn, volley: Volley, blow: Blow, target: int, name: str, dice: Dice) -> Record:
        entry, faces = dice

        def draw(pool: Pool) -> int | None:
            """A player who rolls out of order may have made the roll before its damage."""
            drawn = pool.draw(entry, volley.entry)
            if drawn is None:
                return None
            known = {name for label in volley.labels for name in label.names}
            if ignored := [name for name in drawn[0].label.names if name not in known]:
                number = drawn[0].line.number
                self.notes.append(f"Line {number}: {', '.join(ignored)} counts only on an attack or damage label.")
            return drawn[1]

        fury, extra = None, list[int]()
        if can_fury(blow.attempt, faces):
            fury, extra = self._fury(
                fury_target(blow.attempt, target), draw(turn.fury_tests), lambda: draw(turn.fury_dice)
            )
        bonus = Step("The roll's modifier", Modifier(entry.line.bonus), ruling=ruled("log"))
        damage = Total(f"{name}, damage", [die_step(faces), *fury_steps(extra), bonus])
        self.steps.append(damage)
        record: Record = {"damage": damage.value, "fury": fury}
        if not entry.line.bonus and not blow.attempt.brawl:
            self.notes.append(f"Line {entry.line.number} has no modifier on its dice, so no SB or talent is added.")
        if self.foe:
            wounds = blow.wounds_total(damage.value, f"{name}, wounds")
            self.steps.append(wounds)
            record["wounds"] = wounds.value
        elif blow.attempt.doubled or blow.attempt.to_stun:
            self.notes.append(f"{name}: enter the foe's TB to see its damage doubled or halved.")
        if blow.location == "head":
            chance = blow.stun_total(damage.value, f"{name}, stun chance{'' if self.foe else ' at most'}")
            self.steps.append(chance)
            record["stun"] = self._stun(chance.value, draw(turn.stuns))
        return record

    def _fury(self, target: int, roll: int | None, next_die: Callable[[], int | None]) -> tuple[str, list[int]]:
        if roll is None:
            return f"test still to roll, against {target}", []
        against = f"{shown(roll)} against {target}"
        self.steps.append(Step("Fury test", against, FURY, ruled("fury-test")))
        if roll > target:
            return f"failed, {against}", []
        dice: list[int] = []
        while not fury_dice_used(dice)[1]:
            die = next_die()
            if die is None:
                return f"passed, {against}: a d10 still to roll", dice
            dice.append(die)
        return f"passed, {against}", dice

    def _stun(self, chance: int, roll: int | None) -> str:
        odds = f"{chance}%" if self.foe else f"{chance}% before TB and armour"
        if roll is None:
            return f"still to roll, against {odds}" if chance else "no, 0%"
        verdict = "no" if roll > chance else "test Toughness" if self.foe else "possible"
        return f"{verdict}, {shown(roll)} against {odds}"

    def _defend(self, turn: PlayerTurn, entry: Entry) -> None:
        label, found = entry.label, entry.label.found
        speed = [name for name in found["qualities"] if rows("qualities")[name]["Use"] == "speed"]
        if speed:
            self.notes.append(f"{speed[0]} on a {label.kind} is left out: set the enemy's weapon under More.")
        defence = Defence(
            "Parry" if label.kind == "parry" else "Dodge", label.base, label.one("parries"),
            tuple(found["talents"]), tuple(found["qualities"]), tuple(found["conditions"]), self.against,
            label.modifier,
        )  # fmt: skip
        total = defence.target(f"{turn.who}, {(defence.using or label.kind).lower()} needs")
        check = Check(total.value, defence.kind)
        self.steps.append(total)
        for roll in entry.line.faces:
            record: Record = {"who": turn.who, "defence": label.kind, "roll": roll, "needs": check.target}
            record |= {"success": check.passes(roll), "damage_if_unarmed": None}
            record |= {"fumble": self._fumble(check, roll), "unknown": label.unknown or None}
            if label.kind == "parry":
                record["damage_if_unarmed"] = turn.riposte(check.passes(roll))
            self.defences.append(record)

    def _fumble(self, check: Check, roll: int) -> str | None:
        row = check.fumble(roll)
        if row:
            self.steps.append(fumble_step(row))
            return f"{row['Fumble']}. {row['Effect']}"
        return "The weapon malfunctions." if roll >= check.jams_from else None


def _remarks(volley: Volley, attempt: Attempt, hit: bool, fumbled: bool) -> Iterator[str]:
    """What the reader took for granted about an attack, and what a hit leaves to do."""
    number = volley.entry.line.number
    if attempt.street and "Street Fighting" not in volley.named("talents"):
        yield f"Line {number} lacks SF. A Dirty Trick needs it, so its bonus is added."
    if fumbled and not attempt.brawl and not volley.named("weapons"):
        yield f"Line {number} names no weapon, so the {attempt.fumbles.lower()} fumble table is used."
    if hit and attempt.brawl and attempt.brawl["Effect"] and attempt.move not in ("Punch", "Kick"):
        yield f"{attempt.move}: {attempt.brawl['Effect']}"
