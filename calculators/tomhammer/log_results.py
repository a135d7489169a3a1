"""Resolving one player's turn from a log."""

from dataclasses import dataclass, field

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, Foe, can_fury, dice_count, die_step, fury_dice_used, fury_steps, harmless
from calculators.tomhammer.common import Training, counted, rows, ruled, shown
from calculators.tomhammer.defence import Defence
from calculators.tomhammer.fumbles import fumble_step
from calculators.tomhammer.labels import TRAINING
from calculators.tomhammer.location import Locator
from calculators.tomhammer.log_lines import Line
from calculators.tomhammer.log_turns import PlayerTurn, Volley
from calculators.tomhammer.to_hit import Check, attack_check, attack_target, fury_target
from tableside.kit import Forbidden, Modifier, Step, Total

Record = dict[str, object]
_FIELDS = (
    "who",
    "at",
    "attack",
    "roll",
    "needs",
    "hit",
    "location",
    "can_move_to",
    "damage",
    "wounds",
    "fury",
    "stun",
    "fumble",
    "unknown",
)


@dataclass
class Reading:
    foe: Foe | None
    weapon: str
    against: str | None
    attacks: list[Record] = field(default_factory=list)
    defences: list[Record] = field(default_factory=list)
    steps: list[Step | Total] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: list[tuple[Line, str]] = field(default_factory=list)

    def resolve(self, turn: PlayerTurn) -> None:
        for volley in [*turn.attacks, *turn.defences]:
            try:
                (self._defend if volley.label.kind in ("parry", "dodge") else self._attack)(turn, volley)
            except Forbidden as stop:
                self.refused.append((volley.line, f"the rules forbid it. {stop.reason.removesuffix('.')}"))
                self.refused += [(line, "its attack was not read") for line, _ in volley.damage]
        unused = {
            "Fury tests": [face for _, face in turn.fury_tests.dice],
            "Fury dice": [face for _, face in turn.fury_dice.dice],
            "stun rolls": [face for _, face in turn.stuns.dice],
            "parry damage": [face + line.bonus for line in turn.parry_damage for face in line.faces],
            "additional rolls": turn.spares,
        }
        if left := [f"{name} {', '.join(map(str, faces))}" for name, faces in unused.items() if faces]:
            self.notes.append(f"{turn.who}, not used: {'; '.join(left)}.")

    def _attack(self, turn: PlayerTurn, volley: Volley) -> None:
        attempt = self._attempt(volley)
        name = f"{turn.who}, {attempt.move.lower() if attempt.brawl else 'attack'}"
        first = attack_target(attempt, f"{name} needs")
        aimed = len(volley.line.faces) > 1 and attempt != attempt.follow_up
        later = attack_target(attempt.follow_up, f"{name} after the aimed one needs") if aimed else first
        self.steps += dict.fromkeys((first, later))
        checks = [attack_check(attempt, (later if at else first).value) for at in range(len(volley.line.faces))]
        rolls = list(zip(volley.line.faces, checks, strict=True))
        hits = [attempt.automatic or check.passes(roll) for roll, check in rolls]
        damage, locator = self._damage_dice(volley, attempt, hits), Locator(attempt)
        for at, (roll, check) in enumerate(rolls):
            record: Record = dict.fromkeys(_FIELDS)
            record |= {"who": turn.who, "at": volley.label.target, "roll": roll, "needs": check.target, "hit": hits[at]}
            record |= {"attack": attempt.brawl and attempt.move, "unknown": volley.label.unknown}
            self.attacks.append(record)
            if not hits[at]:
                record["fumble"] = self._fumble(check, roll)
                continue
            record |= {"location": locator.rolled(roll), "can_move_to": locator.reach(roll)[1:]}
            self.steps += locator.steps(roll)
            if at in damage:
                blow = Blow(attempt, self.foe or Foe(), locator.rolled(roll))
                record |= self._blow(turn, blow, check.target, f"Roll {shown(roll)}", *damage[at])
            elif not harmless(attempt):
                self.notes.append(f"{turn.who} has no damage roll for the hit on {shown(roll)}.")
        if attempt.brawl and attempt.brawl["Effect"] and attempt.move not in ("Punch", "Kick") and any(hits):
            self.notes.append(f"{attempt.move}: {attempt.brawl['Effect']}")

    def _attempt(self, volley: Volley) -> Attempt:
        label = volley.label

        def named(table: str) -> tuple[str, ...]:
            return tuple(name for one in (label, *(one for _, one in volley.damage)) for name in one.found[table])

        move, talents, mastery = label.one("unarmed"), named("talents"), next(iter(named("masteries")), None)
        trick = label.kind == "trick" or "DT" in label.found["marks"]
        actions = [name for name in label.found["actions"] if rows("actions")[name]["Kind"] == "attack"]
        weapon = label.one("weapons") or self.weapon
        if move or (trick and not mastery):
            weapon = "Unarmed"
        elif not label.one("weapons") and "Point blank" in label.found["situations"]:
            weapon = "Firearm"
        elif not label.one("weapons") and weapon == "Melee" and {"Mighty Shot", "Sharpshooter"} & set(talents):
            weapon = "Missile"
        if weapon == "Unarmed" and not move:
            raise Forbidden("The label must name the unarmed attack, such as Kick.")
        action = "Dirty Trick" if trick else actions[0] if actions else "Standard Attack"
        # Blind Courage does nothing except on a Charge, so its code declares one.
        if action == "Standard Attack" and "Blind Courage" in label.found["talents"]:
            action = "Charge"
        if trick and move and "Street Fighting" not in talents:
            talents += ("Street Fighting",)
            self.notes.append(f"Line {volley.line.number} lacks SF. A Dirty Trick needs it, so its bonus is added.")
        training: Training = next((kind for kind in TRAINING if kind in label.found["training"]), "ordinary")
        return Attempt(
            label.base or 0, weapon, move or "Punch", action, tuple(label.found["situations"]), talents,
            named("qualities"), mastery, training, label.modifier, "Armoured" in named("marks"),
            "Foe down" in named("marks"),
        )  # fmt: skip

    def _damage_dice(
        self, volley: Volley, attempt: Attempt, hits: list[bool]
    ) -> dict[int, tuple[Line, tuple[int, ...]]]:
        """The damage line and dice for each attack roll, by its place in the volley."""
        each = dice_count(attempt)
        sets = [
            (line, line.faces[at : at + each]) for line, _ in volley.damage for at in range(0, len(line.faces), each)
        ]
        landed = [at for at, hit in enumerate(hits) if hit]
        if not sets or not landed:
            return {}
        if harmless(attempt) or len(sets) not in (len(hits), len(landed)) or any(len(dice) < each for _, dice in sets):
            why = f"its dice do not fit {counted(len(hits), 'attack')} and {counted(len(landed), 'hit')}"
            self.refused += [(line, why + ", at two dice each" * (each > 1)) for line, _ in volley.damage]
            return {}
        return dict(zip(range(len(hits)) if len(sets) == len(hits) else landed, sets, strict=True))

    def _blow(self, turn: PlayerTurn, blow: Blow, target: int, name: str, line: Line, dice: tuple[int, ...]) -> Record:
        fury, extra = (
            self._fury(turn, fury_target(blow.attempt, target), line) if can_fury(blow.attempt, dice) else ("", [])
        )
        bonus = Step("The roll's modifier", Modifier(line.bonus), ruling=ruled("log"))
        damage = Total(f"{name}, damage", [die_step(dice), *fury_steps(extra), bonus])
        self.steps.append(damage)
        record: Record = {"damage": damage.value, "fury": fury or None}
        if self.foe:
            wounds = blow.wounds_total(damage.value, f"{name}, wounds")
            self.steps.append(wounds)
            record["wounds"] = wounds.value
        elif blow.attempt.doubled or blow.attempt.to_stun:
            self.notes.append(f"{name}: enter the foe's TB to see its damage doubled or halved.")
        if blow.location == "head":
            chance = blow.stun_total(damage.value, f"{name}, stun chance{'' if self.foe else ' at most'}")
            self.steps.append(chance)
            record["stun"] = self._stun(chance.value, turn.stuns.draw(line))
        return record

    def _fury(self, turn: PlayerTurn, target: int, line: Line) -> tuple[str, list[int]]:
        roll = turn.fury_tests.draw(line)
        if roll is None:
            return f"test still to roll, against {target}", []
        against = f"{shown(roll)} against {target}"
        self.steps.append(Step("Fury test", against, "tomhammer/damage#ulrics-fury", ruled("fury-test")))
        if roll > target:
            return f"failed, {against}", []
        dice: list[int] = []
        while not fury_dice_used(dice)[1]:
            die = turn.fury_dice.draw(line)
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

    def _defend(self, turn: PlayerTurn, volley: Volley) -> None:
        label, found = volley.label, volley.label.found
        speed = [name for name in found["qualities"] if rows("qualities")[name]["Use"] == "speed"]
        if speed:
            self.notes.append(f"{speed[0]} on a {label.kind} is left out: set the enemy's weapon under More.")
        defence = Defence(
            "Parry" if label.kind == "parry" else "Dodge", label.base or 0, label.one("parries"),
            tuple(found["talents"]), tuple(found["qualities"]), tuple(found["conditions"]), self.against,
            label.modifier,
        )  # fmt: skip
        total = defence.target(f"{turn.who}, {(defence.using or label.kind).lower()} needs")
        check = Check(total.value, defence.kind)
        self.steps.append(total)
        for roll in volley.line.faces:
            record: Record = {"who": turn.who, "defence": label.kind, "roll": roll, "needs": check.target}
            record |= {"success": check.passes(roll), "damage_if_unarmed": None}
            record |= {"fumble": self._fumble(check, roll), "unknown": label.unknown}
            if (
                label.kind == "parry"
                and check.passes(roll)
                and turn.parry_damage
                and len(turn.parry_damage[0].faces) == 1
            ):
                line = turn.parry_damage.pop(0)
                record["damage_if_unarmed"] = line.faces[0] + line.bonus
            self.defences.append(record)

    def _fumble(self, check: Check, roll: int) -> str | None:
        row = check.fumble(roll)
        if row:
            self.steps.append(fumble_step(row))
            return f"{row['Fumble']}. {row['Effect']}"
        return "The weapon malfunctions." if roll >= check.jams_from else None
