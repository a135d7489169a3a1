"""Sorting a log's rolls into each player's turn, and pairing damage with attacks."""

from dataclasses import dataclass, field

from calculators.tomhammer.log_labels import Label, key
from calculators.tomhammer.log_lines import Line, Unreadable


@dataclass
class Volley:
    """A line of attack or defence rolls, with its line of damage."""

    line: Line
    label: Label
    damage: list[tuple[Line, Label]] = field(default_factory=list)


@dataclass
class Pool:
    """Dice that are used in order, as needed."""

    dice: list[tuple[Line, int]] = field(default_factory=list)

    def add(self, line: Line) -> None:
        self.dice += [(line, face) for face in line.faces]

    def draw(self, after: Line) -> int | None:
        """The first die rolled after this line. The log runs newest first, so later lines have lower numbers."""
        at = next((at for at, (line, _) in enumerate(self.dice) if line.number < after.number), None)
        return None if at is None else self.dice.pop(at)[1]


@dataclass
class PlayerTurn:
    who: str
    attacks: list[Volley] = field(default_factory=list)
    defences: list[Volley] = field(default_factory=list)
    fury_tests: Pool = field(default_factory=Pool)
    fury_dice: Pool = field(default_factory=Pool)
    stuns: Pool = field(default_factory=Pool)
    spares: list[int] = field(default_factory=list)
    parry_damage: list[Line] = field(default_factory=list)

    @property
    def closing(self) -> bool:
        """Whether it has reached the rolls that come last, so that another attack starts a new round."""
        return bool(self.attacks and (self.defences or self.stuns.dice or self.spares))

    def add(self, line: Line, label: Label) -> None:
        wanted = 10 if label.kind == "damage" or (label.kind == "fury" and line.sides != 100) else 100
        if line.sides != wanted:
            raise Unreadable(f"this roll needs d{wanted}")
        if line.bonus and label.kind != "damage":
            raise Unreadable("only a damage roll takes a modifier on its dice")
        match label.kind:
            case "attack" | "trick":
                self.attacks.append(Volley(line, label))
            case "parry" | "dodge":
                self.defences.append(Volley(line, label))
            case "damage" if "Parry" in label.found["marks"]:
                self.parry_damage.append(line)
            case "damage":
                self._owner(label).damage.append((line, label))
            case "fury":
                (self.fury_tests if line.sides == 100 else self.fury_dice).add(line)
            case "stun":
                self.stuns.add(line)
            case _:
                self.spares += line.faces

    def _owner(self, damage: Label) -> Volley:
        """The first attack that fits a damage label and still lacks dice."""
        move, trick = damage.one("unarmed"), "DT" in damage.found["marks"] or "Dirty Trick" in damage.found["actions"]

        def fits(volley: Volley) -> bool:
            label = volley.label
            targets = {key(name.rpartition("#")[2]) for name in (label.target, damage.target) if name}
            dice = sum(len(line.faces) for line, _ in volley.damage)
            each = 2 if any("Impact" in one.found["qualities"] for one in (label, damage)) else 1
            wanted = label.one("unarmed") == move if move else label.kind == "trick" or not trick
            return wanted and len(targets) < 2 and dice < each * len(volley.line.faces)

        fitting = [volley for volley in self.attacks if fits(volley)]
        if not fitting:
            raise Unreadable("no earlier attack matches this damage")
        # A label that names no unarmed attack belongs to a weapon if there is one.
        return min(fitting, key=lambda volley: volley.label.one("unarmed") != move)
