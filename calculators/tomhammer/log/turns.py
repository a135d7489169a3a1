"""Sorting a log's rolls into each player's turn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from calculators.tomhammer.log.labels import Label
from calculators.tomhammer.log.lines import Line, Unreadable


@dataclass(frozen=True, eq=False)
class Entry:
    """A line of the log, with its label read."""

    line: Line
    label: Label

    @property
    def dice(self) -> "list[Die]":
        return [Die(self, face) for face in self.line.faces]

    def follows(self, other: "Entry") -> bool:
        """Whether this was rolled after the other. A log has its newest line first."""
        return self.line.number < other.line.number


class Die(NamedTuple):
    entry: Entry
    face: int

    @property
    def total(self) -> int:
        """The face, with any modifier that its line has on the dice."""
        return self.face + self.entry.line.bonus


@dataclass
class Pool:
    """Dice that are used in order, as needed."""

    dice: list[Die] = field(default_factory=list)

    def add(self, entry: Entry) -> None:
        self.dice += entry.dice

    def draw_after(self, entry: Entry) -> Die | None:
        """Take out the first die that was rolled after this line."""
        for die in self.dice:
            if die.entry.follows(entry):
                self.dice.remove(die)
                return die
        return None

    @property
    def totals(self) -> list[int]:
        return [die.total for die in self.dice]


@dataclass
class PlayerTurn:
    who: str
    attacks: list[Entry] = field(default_factory=list)
    damage: list[Entry] = field(default_factory=list)
    defences: list[Entry] = field(default_factory=list)
    fury_tests: Pool = field(default_factory=Pool)
    fury_dice: Pool = field(default_factory=Pool)
    stuns: Pool = field(default_factory=Pool)
    spares: Pool = field(default_factory=Pool)
    parry_damage: Pool = field(default_factory=Pool)
    parries_seen: int = 0
    ripostes: int = 0

    def riposte(self, success: bool) -> int | None:
        """The next parry's damage. As with attacks, it may be rolled for every parry or only for the successes."""
        parries = sum(len(entry.line.faces) for entry in self.defences if entry.label.kind == "parry")
        for_all = len(self.parry_damage.dice) + self.ripostes == parries
        # If each parry has a die, those of the failed ones are still in the pool, ahead of this one's.
        at = self.parries_seen - self.ripostes if for_all else 0
        self.parries_seen += 1
        if not success or at >= len(self.parry_damage.dice):
            return None
        self.ripostes += 1
        return self.parry_damage.dice.pop(at).total

    def ended_by(self, label: Label) -> bool:
        """An attack after the rolls that come last starts a new round, unless it is this round's late Dirty Trick."""
        late = label.trick and not any(attack.label.trick for attack in self.attacks)
        closed = self.attacks and (self.defences or self.stuns.dice or self.spares.dice)
        return bool(label.attacks and closed and not late)

    def add(self, entry: Entry) -> None:
        line, label = entry.line, entry.label
        wanted = 10 if label.kind == "damage" or (label.kind == "fury" and line.sides != 100) else 100
        if line.sides != wanted:
            raise Unreadable(f"this roll needs d{wanted}")
        if line.bonus and label.kind != "damage":
            raise Unreadable("only a damage roll takes a modifier on its dice")
        match label.kind:
            case "attack" | "trick":
                self.attacks.append(entry)
            case "parry" | "dodge":
                self.defences.append(entry)
            case "damage" if "Parry" in label.found["marks"]:
                self.parry_damage.add(entry)
            case "damage":
                self.damage.append(entry)
            case "fury" if line.sides == 100:
                self.fury_tests.add(entry)
            case "fury":
                self.fury_dice.add(entry)
            case "stun":
                self.stuns.add(entry)
            case _:
                self.spares.add(entry)
