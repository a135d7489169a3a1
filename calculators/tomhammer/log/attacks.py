"""Turning a line of attack rolls into an attempt, and pairing damage dice with its rolls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import dice_count, harmless
from calculators.tomhammer.common import counted, rows
from calculators.tomhammer.fields import Training
from calculators.tomhammer.labels import TRAINING
from calculators.tomhammer.log.labels import Label
from calculators.tomhammer.log.lines import Unreadable
from calculators.tomhammer.log.turns import Die, Entry, PlayerTurn
from calculators.tomhammer.to_hit import attack_check, attack_target
from tableside.kit import Forbidden


@dataclass
class Volley:
    """A line of attack rolls. `weapon` is the one to take if no label names any."""

    entry: Entry
    weapon: str
    damage: Sequence[Entry] = ()
    dice: dict[int, list[Die]] = field(default_factory=dict)
    """The damage dice of each attack roll, by its place in the line."""

    @property
    def labels(self) -> list[Label]:
        return [entry.label for entry in (self.entry, *self.damage)]

    def named(self, table: str) -> tuple[str, ...]:
        """The rows of a table that the attack's label or its damage labels name."""
        return tuple(dict.fromkeys(name for label in self.labels for name in label.found[table]))

    @property
    def attempt(self) -> Attempt:
        """Raises Unreadable if the labels do not describe one kind of attack."""
        label, talents = self.entry.label, self.named("talents")
        move = _only(label.found["unarmed"])
        named_weapon, action = _only(self.named("weapons")), self._action
        weapon = "Unarmed" if move or (label.trick and not self._mastery) else named_weapon or self._implied_weapon
        if weapon == "Unarmed" and not move:
            raise Unreadable("its label does not name the unarmed attack, such as Kick")
        if label.trick and move:
            talents += ("Street Fighting",)
        # Of the situations, only a helpless foe bears on damage, and so may be named there instead.
        situation = tuple(label.found["situations"])
        if "Helpless foe" in self.named("situations"):
            situation += ("Helpless foe",)
        training: Training = next((kind for kind in TRAINING if kind in self.named("training")), "ordinary")
        return Attempt(
            skill=label.base,
            weapon=weapon,
            move=move or "Punch",
            action=action,
            situation=situation,
            talents=talents,
            qualities=self.named("qualities"),
            mastery=self._mastery,
            training=training,
            modifier=label.modifier,
            armoured="Armoured" in self.named("marks"),
            down="Foe down" in self.named("marks"),
            # A label has no code for this, so a move that needs the foe held is taken on trust.
            held=True,
        )

    @property
    def _mastery(self) -> str | None:
        return next(iter(self.named("masteries")), None)

    @property
    def _action(self) -> str:
        label = self.entry.label
        actions = [name for name in label.found["actions"] if rows("actions")[name]["Kind"] == "attack"]
        is_free_feint = set(actions) == {"Swift Attack", "Feint"} and self._mastery == "Sword and Sword"
        named = "Feint" if is_free_feint else _only(actions)
        if label.trick:
            return "Dirty Trick"
        if named:
            return named
        # Blind Courage does nothing except on a Charge, so its code declares one.
        return "Charge" if "Blind Courage" in label.found["talents"] else "Standard Attack"

    @property
    def _implied_weapon(self) -> str:
        label, talents = self.entry.label, set(self.named("talents"))
        if "Point blank" in label.found["situations"]:
            return "Firearm"
        shot = label.ballistic or (talents & {"Mighty Shot", "Sharpshooter"} and "Strike Mighty Blow" not in talents)
        return "Missile" if shot and self.weapon == "Melee" else self.weapon

    @property
    def hits(self) -> list[bool]:
        """Whether each roll hits, going by the labels alone."""
        attempt = self.attempt
        first, later = (attack_check(one, attack_target(one).value) for one in (attempt, attempt.follow_up))
        first_roll, *later_rolls = self.entry.line.faces
        passed = [first.passes(first_roll), *map(later.passes, later_rolls)]
        return [attempt.automatic or one for one in passed]


def _only(names: Sequence[str]) -> str | None:
    """The one move, weapon or action that an attack's labels name, if they name any."""
    if len(names) > 1:
        raise Unreadable(f"one attack cannot be both {names[0]} and {names[1]}")
    return names[0] if names else None


class _Batch(NamedTuple):
    """What damage lines must share to be taken together: they name the same attack, and none was rolled between."""

    attacks_before: int
    move: str | None
    trick: bool
    target: str

    @property
    def order(self) -> tuple[int, bool, bool, bool]:
        """Earlier batches are paired first. Then a label that names a move, a trick or a target has the first pick."""
        return self.attacks_before, not self.move, not self.trick, not self.target


def paired(turn: PlayerTurn, weapon: str) -> tuple[list[Volley], list[tuple[Entry, str]]]:
    """A turn's attacks with their damage dice, and the damage lines that fit none, each with the reason."""
    volleys = [Volley(entry, weapon) for entry in turn.attacks]
    batches: dict[_Batch, list[Entry]] = defaultdict(list)
    for entry in turn.damage:
        earlier = [attack for attack in turn.attacks if entry.follows(attack)]
        label = entry.label
        batches[_Batch(len(earlier), label.one("unarmed"), label.trick, label.target_key)].append(entry)
    refused = []
    for batch in sorted(batches, key=lambda batch: batch.order):
        lines = batches[batch]
        waiting = [volley for volley in volleys[: batch.attacks_before] if not volley.damage]
        try:
            _pair(lines, [volley for volley in waiting if _matches(volley.entry.label, lines[0].label)])
        except Unreadable as why:
            refused += [(entry, str(why)) for entry in lines]
    return volleys, refused


def _matches(attack: Label, damage: Label) -> bool:
    """Whether a damage label may belong to an attack, since it names no other target, move or kind of attack."""
    if attack.target_key and damage.target_key and attack.target_key != damage.target_key:
        return False
    if move := damage.one("unarmed"):
        return attack.one("unarmed") == move
    return attack.trick or not damage.trick


def _pair(lines: list[Entry], volleys: list[Volley]) -> None:
    """Give these lines' dice to the attacks that they fit. Raises Unreadable if they fit in no way."""
    if not volleys:
        raise Unreadable("no earlier attack matches this damage (the newest line goes first)")
    # Damage that names no unarmed attack is a weapon's, unless there are dice enough for the unarmed ones too.
    armed = [one for one in volleys if not one.entry.label.one("unarmed")]
    problems = []
    for group in filter(None, (armed, volleys)):
        # With a damage line for each attack line, they pair off. Failing that, all the dice are dealt together.
        ways = [[(lines, group)]]
        if len(lines) == len(group):
            ways.insert(0, [([line], [one]) for line, one in zip(lines, group, strict=True)])
        for shares in ways:
            try:
                dealt = [volley for share in shares for volley in _dealt(*share)]
            except Unreadable as why:
                problems.append(why)
                continue
            for volley, new in zip(group, dealt, strict=True):
                volley.damage, volley.dice = new.damage, new.dice
            return
    raise problems[0]


class _AttackRoll(NamedTuple):
    volley: Volley
    at: int
    hit: bool


def _dealt(lines: list[Entry], group: list[Volley]) -> list[Volley]:
    """The attacks with these dice: a set for every roll or, if there are only that many, for every hit."""
    volleys = [Volley(one.entry, one.weapon, lines) for one in group]
    try:
        rolls = [_AttackRoll(one, at, hit) for one in volleys for at, hit in enumerate(one.hits)]
    except (Unreadable, Forbidden):
        raise Unreadable("its attack was not read") from None
    rolls = [roll for roll in rolls if not harmless(roll.volley.attempt)]
    hits = [roll for roll in rolls if roll.hit]
    dice = [die for entry in lines for die in entry.dice]
    for takers in (rolls, hits):
        if sum(dice_count(roll.volley.attempt) for roll in takers) == len(dice):
            _hand_out(dice, takers)
            return volleys
    each = ", at two dice each with Impact" if any(dice_count(one.attempt) > 1 for one in volleys) else ""
    raise Unreadable(f"its dice do not fit {counted(len(rolls), 'attack')} and {counted(len(hits), 'hit')}{each}")


def _hand_out(dice: list[Die], rolls: list[_AttackRoll]) -> None:
    remaining = iter(dice)
    for roll in rolls:
        share = [next(remaining) for _ in range(dice_count(roll.volley.attempt))]
        if len({die.entry for die in share}) > 1:
            raise Unreadable("an Impact hit needs both its dice on one line")
        roll.volley.dice[roll.at] = share
