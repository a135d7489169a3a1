"""Resolving each player's turn from a log, by handing its dice to the same rules as the attack form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from calculators.tomhammer.attempt import Attempt, after_first_attack
from calculators.tomhammer.common import enforce, ruling_id
from calculators.tomhammer.defence import Defence, DefenceRoll
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.guard import Guard, refusal_against
from calculators.tomhammer.log.attacks import Volley, paired
from calculators.tomhammer.log.lines import Unreadable
from calculators.tomhammer.log.situations import Situated, situate
from calculators.tomhammer.log.turns import Die, Entry, PlayerTurn, Pool
from calculators.tomhammer.outcome import Harm, Outcome, Rolls, strike
from tableside.kit import Forbidden, Modifier, Play, Step


@dataclass(frozen=True, kw_only=True)
class LoggedAttack:
    who: str
    volley: Volley
    roll: int
    outcome: Outcome
    play: Play
    on_foe: bool
    """False for an attack on some other target than the one asked for."""
    situated: Situated
    """What the form added to its line."""
    damage_dice: Sequence[Die]
    later_dice: Sequence[Die]
    """The Fury and stun dice that it took."""


@dataclass(frozen=True)
class LoggedDefence:
    who: str
    entry: Entry
    rolled: DefenceRoll
    riposte: int | None
    """The damage that a parry deals if the attack was unarmed."""


@dataclass
class FoeDefences:
    """The foe's parries and dodges. Each hit meets the best that is left, with the next of `rolls`."""

    guard: Guard
    parries: list[str]
    dodges: int
    rolls: list[int]

    def best(self, attempt: Attempt) -> Defence | None:
        defences = [self.guard.parry_against(using, attempt) for using in self.parries]
        if self.dodges:
            defences.append(self.guard.dodge_against(attempt))
        allowed = [defence for defence in defences if not refusal_against(defence, attempt)]
        return max(allowed, key=lambda defence: defence.target().value, default=None)

    def spend(self, defence: Defence) -> int | None:
        """Use up a defence. Returns its roll, if one was given."""
        if defence.using:
            self.parries.remove(defence.using)
        else:
            self.dodges -= 1
        return self.rolls.pop(0) if self.rolls else None


@dataclass(frozen=True, kw_only=True)
class ResolvedTurn:
    turn: PlayerTurn
    """Its pools now hold only the dice that nothing used."""
    attacks: list[LoggedAttack]
    defences: list[LoggedDefence]
    refused: list[tuple[Entry, str]]
    """The lines that could not be resolved, each with the reason."""


@dataclass(frozen=True)
class Reading:
    """A whole log, resolved."""

    turns: list[ResolvedTurn]

    @property
    def attacks(self) -> list[LoggedAttack]:
        """The attacks on the foe."""
        return [attack for turn in self.turns for attack in turn.attacks if attack.on_foe]

    @property
    def actions(self) -> list[str]:
        """The action of every attack roll, whatever its target."""
        return [attack.outcome.attempt.action for turn in self.turns for attack in turn.attacks]

    @property
    def defences(self) -> list[LoggedDefence]:
        return [defence for turn in self.turns for defence in turn.defences]

    @property
    def refused(self) -> list[tuple[Entry, str]]:
        return [refusal for turn in self.turns for refusal in turn.refused]


@dataclass(kw_only=True)
class Reader:
    """Resolves turns in the order they were rolled. Each hit wears down the foe's wounds and defences."""

    foe: Foe
    foe_defences: FoeDefences
    weapon: str
    """The weapon to take where a label names none."""
    against: str | None
    """Fast or Slow, if the weapon that the log's parries and dodges meet is either."""
    situation: tuple[str, ...]
    """What holds for the attacks on the foe, whether or not their labels say so."""
    loss: int
    """What the player's fumbles take off their attacks."""
    target: str
    """The key of the only target whose attacks meet the foe's wounds and defences, or nothing for every attack."""

    def read(self, turn: PlayerTurn) -> ResolvedTurn:
        volleys, refused = paired(turn, self.weapon)
        attacks: list[LoggedAttack] = []
        defences: list[LoggedDefence] = []
        for volley in volleys:
            try:
                attacks += self._attacks(turn, volley)
            except (Forbidden, Unreadable) as stop:
                refused.append((volley.entry, _reason(stop)))
        for entry in turn.defences:
            try:
                defences += self._defences(turn, entry)
            except Forbidden as stop:
                refused.append((entry, _reason(stop)))
        return ResolvedTurn(turn=turn, attacks=attacks, defences=defences, refused=refused)

    def _attacks(self, turn: PlayerTurn, volley: Volley) -> Iterator[LoggedAttack]:
        """Resolve each roll of a line."""
        # Attacks on other targets are resolved too, since they take their share of the Fury and stun rolls.
        on_foe = self.target in ("", volley.entry.label.target_key)
        situated = situate(volley.attempt, self.situation if on_foe else (), volley.entry.label.numbers, self.loss)
        for at, roll in enumerate(volley.entry.line.faces):
            attempt = situated.attempt if at == 0 else situated.attempt.follow_up
            outcome, play, later_dice = self._resolve(turn, volley, at, attempt, defended=on_foe)
            self.situation = after_first_attack(self.situation)
            if on_foe and outcome.harm:
                self.foe = self.foe.after(outcome.harm.wounds.value)
            yield LoggedAttack(
                who=turn.who,
                volley=volley,
                roll=roll,
                outcome=outcome,
                play=play,
                on_foe=on_foe,
                situated=situated,
                damage_dice=volley.dice.get(at, ()),
                later_dice=later_dice,
            )

    def _resolve(
        self, turn: PlayerTurn, volley: Volley, at: int, attempt: Attempt, *, defended: bool
    ) -> tuple[Outcome, Play, list[Die]]:
        """An attack roll's outcome, and the Fury and stun dice that were drawn from the log as it called for them."""
        rolls = Rolls(roll=volley.entry.line.faces[at])
        tried = Outcome(attempt, self.foe, [])
        Play().run(strike, tried, rolls, None)
        defence = self.foe_defences.best(attempt) if defended and tried.hit else None
        if defence:
            rolls = replace(rolls, defence_roll=self.foe_defences.spend(defence))
        dice, bonus = volley.dice.get(at, []), []
        if dice:
            rolls = replace(rolls, die=dice[0].face, impact_die=dice[1].face if dice[1:] else None)
            bonus = [Step("The roll's modifier", Modifier(dice[0].entry.line.bonus), ruling=ruling_id("log"))]
        drawn: list[Die] = []
        while True:
            outcome = Outcome(attempt, self.foe, bonus)
            play = Play().run(strike, outcome, rolls, defence)
            harm = outcome.harm
            more = _with_next_die(rolls, harm, turn, damage=dice[0].entry, attack=volley.entry) if harm else None
            if more is None:
                return outcome, play, drawn
            rolls, next_die = more
            drawn.append(next_die)

    def _defences(self, turn: PlayerTurn, entry: Entry) -> list[LoggedDefence]:
        label, found = entry.label, entry.label.found
        defence = Defence(
            kind="Parry" if label.kind == "parry" else "Dodge",
            skill=label.base,
            using=label.one("parries"),
            talents=tuple(found["talents"]),
            qualities=tuple(found["qualities"]),
            conditions=tuple(found["conditions"]),
            against=self.against,
            modifier=label.modifier,
        )
        enforce(defence.refusal)
        logged = []
        for roll in entry.line.faces:
            rolled = defence.rolled(roll, f"{turn.who}, {(defence.using or label.kind).lower()} needs")
            riposte = turn.riposte(bool(rolled.passed)) if label.kind == "parry" else None
            logged.append(LoggedDefence(turn.who, entry, rolled, riposte))
        return logged


def _with_next_die(
    rolls: Rolls, harm: Harm, turn: PlayerTurn, *, damage: Entry, attack: Entry
) -> tuple[Rolls, Die] | None:
    """The rolls with one more die that the hit waits for, and that die. None if it needs none that the log has."""

    def draw(pool: Pool) -> Die | None:
        # A player who rolls out of order may have made the roll before its damage.
        return pool.draw_after(damage) or pool.draw_after(attack)

    if harm.fury and harm.fury.test.roll is None and (die := draw(turn.fury_tests)):
        return replace(rolls, fury_roll=die.face), die
    if harm.fury and harm.fury.test.passed and not harm.final and (die := draw(turn.fury_dice)):
        return replace(rolls, fury_dice=(*rolls.fury_dice, die.face)), die
    if harm.stun_chance and rolls.stun_roll is None and (die := draw(turn.stuns)):
        return replace(rolls, stun_roll=die.face), die
    return None


def _reason(stop: Forbidden | Unreadable) -> str:
    return f"the rules forbid it. {stop.reason.removesuffix('.')}" if isinstance(stop, Forbidden) else str(stop)
