"""Turning a line of attack rolls into an attempt, and pairing damage dice with its rolls."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import counted, rows
from calculators.tomhammer.fields import Training
from calculators.tomhammer.labels import TRAINING
from calculators.tomhammer.log.labels import Label, Unreadable
from calculators.tomhammer.log.lines import Line
from calculators.tomhammer.log.turns import Die, PlayerTurn
from calculators.tomhammer.to_hit import attack_check, attack_target
from tableside.kit import Forbidden


@dataclass
class Volley:
    """A line of attack rolls. `weapon` is the one to take if no label names any."""

    line: Line
    weapon: str
    damage: Sequence[Line] = ()
    dice: dict[int, list[Die]] = field(default_factory=dict)
    """The damage dice of each attack roll, by its place in the line."""

    @property
    def labels(self) -> list[Label]:
        return [line.label for line in (self.line, *self.damage)]

    def named(self, table: str) -> tuple[str, ...]:
        """The rows of a table that the attack's label or its damage labels name."""
        return tuple(dict.fromkeys(name for label in self.labels for name in label.found[table]))

    @property
    def attempt(self) -> Attempt:
        """Raises Unreadable if the labels do not describe one kind of attack."""
        label, talents = self.line.label, self.named("talents")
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
        label = self.line.label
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
        label, talents = self.line.label, set(self.named("talents"))
        if "Point blank" in label.found["situations"]:
            return "Firearm"
        shot = label.ballistic or (talents & {"Mighty Shot", "Sharpshooter"} and "Strike Mighty Blow" not in talents)
        return "Missile" if shot and self.weapon == "Melee" else self.weapon

    def hits(self, at: int) -> bool:
        """Whether the roll at this place in the line hits, going by the labels alone."""
        attempt = self.attempt.follow_up if at else self.attempt
        check = attack_check(attempt, attack_target(attempt).value, self.line.faces[at])
        return attempt.automatic or check.passed is True


def _only(names: Sequence[str]) -> str | None:
    """The one move, weapon or action that an attack's labels name, if they name any."""
    if len(names) > 1:
        raise Unreadable(f"one attack cannot be both {names[0]} and {names[1]}")
    return names[0] if names else None


def paired(turn: PlayerTurn, weapon: str) -> tuple[list[Volley], list[tuple[Line, Unreadable]]]:
    """A turn's attacks with their damage dice, and the damage lines that fit none, each with the reason."""
    volleys = [Volley(line, weapon) for line in turn.attacks]
    # Damage lines are taken together if they name the same attack, and no attack was rolled between them.
    batches: dict[tuple[int, str | None, bool, str], list[Line]] = defaultdict(list)
    for line in turn.damage:
        earlier = len([attack for attack in turn.attacks if line.follows(attack)])
        batches[earlier, line.label.one("unarmed"), line.label.trick, line.label.target_key].append(line)
    refused = []
    # Earlier batches are paired first. Then a label that names a move, a trick or a target has the first pick.
    for batch in sorted(batches, key=lambda batch: (batch[0], *(not named for named in batch[1:]))):
        lines = batches[batch]
        waiting = [volley for volley in volleys[: batch[0]] if not volley.damage]
        try:
            _pair(lines, [volley for volley in waiting if _matches(volley.line.label, lines[0].label)])
        except Unreadable as why:
            refused += [(line, why) for line in lines]
    return volleys, refused


def _matches(attack: Label, damage: Label) -> bool:
    """Whether a damage label may belong to an attack, since it names no other target, move or kind of attack."""
    if attack.target_key and damage.target_key and attack.target_key != damage.target_key:
        return False
    if move := damage.one("unarmed"):
        return attack.one("unarmed") == move
    return attack.trick or not damage.trick


def _pair(lines: list[Line], volleys: list[Volley]) -> None:
    """Give these lines' dice to the attacks that they fit. Raises Unreadable if they fit in no way."""
    if not volleys:
        raise Unreadable("no earlier attack matches this damage (the newest line goes first)")
    # Damage that names no unarmed attack is a weapon's, unless there are dice enough for the unarmed ones too.
    armed = [one for one in volleys if not one.line.label.one("unarmed")]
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


def _dealt(lines: list[Line], group: list[Volley]) -> list[Volley]:
    """The attacks with these dice: a set for every roll or, if there are only that many, for every hit."""
    volleys = [Volley(one.line, one.weapon, lines) for one in group]
    try:
        made = [(one, at, one.hits(at)) for one in volleys for at in range(len(one.line.faces))]
    except (Unreadable, Forbidden):
        raise Unreadable("its attack was not read") from None
    rolls = [(one, at) for one, at, _ in made if not one.attempt.harmless]
    hits = [(one, at) for one, at, hit in made if hit and not one.attempt.harmless]
    dice = [Die(line, face) for line in lines for face in line.faces]
    for takers in (rolls, hits):
        if sum(one.attempt.dice_count for one, _ in takers) == len(dice):
            for one, at in takers:
                one.dice[at] = [dice.pop(0) for _ in range(one.attempt.dice_count)]
                if one.dice[at][0].line is not one.dice[at][-1].line:
                    raise Unreadable("an Impact hit needs both its dice on one line")
            return volleys
    each = ", at two dice each with Impact" if any(one.attempt.dice_count > 1 for one in volleys) else ""
    raise Unreadable(f"its dice do not fit {counted(len(rolls), 'attack')} and {counted(len(hits), 'hit')}{each}")
