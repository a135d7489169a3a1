"""One player's rolls of one round."""

from collections.abc import Iterator
from typing import NamedTuple

from calculators.tomhammer.log.labels import Label, Unreadable
from calculators.tomhammer.log.lines import Line

_POOLS = {
    "fury": "Fury tests",
    "fury damage": "Fury dice",
    "stun": "stun rolls",
    "parry damage": "parry damage",
    "spare": "additional rolls",
}
"""The kinds of roll whose dice are used in order, as needed, and what those left over are called."""


class Die(NamedTuple):
    line: Line
    face: int

    @property
    def total(self) -> int:
        """The face, with any modifier that its line has on the dice."""
        return self.face + self.line.bonus


class PlayerTurn:
    def __init__(self, who: str) -> None:
        self.who = who
        self.attacks: list[Line] = []
        self.damage: list[Line] = []
        self.defences: list[Line] = []
        self.pools: dict[str, list[Die]] = {kind: [] for kind in _POOLS}

    def ended_by(self, label: Label) -> bool:
        """An attack after the rolls that come last starts a new round, unless it is this round's late Dirty Trick."""
        late = label.trick and not any(attack.label.trick for attack in self.attacks)
        closed = self.attacks and (self.defences or self.pools["stun"] or self.pools["spare"])
        return bool(label.attacks and closed and not late)

    def add(self, line: Line) -> None:
        label, kind = line.label, line.label.kind
        if kind == "fury" and line.sides != 100:
            kind = "fury damage"
        elif kind == "damage" and "Parry" in label.found["marks"]:
            kind = "parry damage"
        if line.sides != (wanted := 10 if kind.endswith("damage") else 100):
            raise Unreadable(f"this roll needs d{wanted}")
        if line.bonus and label.kind != "damage":
            raise Unreadable("only a damage roll takes a modifier on its dice")
        if label.attacks:
            self.attacks.append(line)
        elif label.defends:
            self.defences.append(line)
        elif kind == "damage":
            self.damage.append(line)
        else:
            self.pools[kind] += [Die(line, face) for face in line.faces]

    def draw(self, kind: str, *after: Line) -> Iterator[Die]:
        """Take dice out of a pool, one at a time: those rolled after the first of these lines, or else the next."""
        pool = self.pools[kind]
        while die := next((die for line in after for die in pool if die.line.follows(line)), None):
            pool.remove(die)
            yield die

    def ripostes(self, passed: list[bool]) -> dict[int, int]:
        """The damage of the parries that passed, by their places. It is rolled for every parry, or only for those."""
        pool = self.pools["parry damage"]
        places = [at for at, success in enumerate(passed) if success or len(pool) == len(passed)]
        dice = dict(zip(places, pool, strict=False))
        self.pools["parry damage"] = [die for at, die in dice.items() if not passed[at]] + pool[len(dice) :]
        return {at: die.total for at, die in dice.items() if passed[at]}

    @property
    def left_over(self) -> dict[str, list[int]]:
        return {name: [die.total for die in self.pools[kind]] for kind, name in _POOLS.items()}
