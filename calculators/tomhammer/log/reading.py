"""Resolving a log's turns in the order they were rolled."""

from calculators.tomhammer.attempt import after_first_attack
from calculators.tomhammer.common import enforce, named, ruling_id
from calculators.tomhammer.guard import DODGE, Defence
from calculators.tomhammer.log.form import Form
from calculators.tomhammer.log.labels import Unreadable, Vocabulary, target_key
from calculators.tomhammer.log.lines import Line, read_line
from calculators.tomhammer.log.situations import situated
from calculators.tomhammer.log.strikes import LoggedStrike, fumble_words
from calculators.tomhammer.log.turns import PlayerTurn
from calculators.tomhammer.log.volleys import Volley, paired
from tableside.kit import BadInput, Forbidden, Play, Step, Total

MAX_LINES = 300


class Reader(Play):
    """Each hit wears down the foe's wounds and defences. The `steps` are those of the attacks."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form, self.foe, self.situation = form, form.foe, form.situation
        self.foe_ways = [*form.parries, *[DODGE] * form.dodges]
        self.foe_rolls = iter(form.defence_rolls)
        self.turns: list[PlayerTurn] = []
        self.strikes: list[LoggedStrike] = []
        """The attacks on the foe."""
        self.actions: list[str] = []
        """The action of every attack roll, whatever its target."""
        self.defences: list[dict[str, object]] = []
        self.defence_steps: list[Step | Total | None] = []
        self.unknown: list[str] = []
        """The codes that mean nothing to the reader."""
        self.unread: list[tuple[int, str, str]] = []
        """Each line's number and text, and why it was not read."""

    def sort_lines(self) -> None:
        """Sort the log's lines into each player's turns."""
        vocabulary = Vocabulary(self.form.own_codes)
        texts = [(number, text.strip()) for number, text in enumerate(self.form.log.splitlines(), 1) if text.strip()]
        if len(texts) > MAX_LINES:
            raise BadInput("log", f"This has {len(texts)} lines. Paste {MAX_LINES} at most.")
        for number, text in reversed(texts):
            try:
                self._add(read_line(number, text, vocabulary))
            except Unreadable as why:
                self.unread.append((number, text, str(why)))

    def _add(self, line: Line) -> None:
        self.unknown += [code for code in dict.fromkeys(line.label.unknown) if code not in self.unknown]
        turn = next((turn for turn in reversed(self.turns) if turn.who == line.who), None)
        if turn is None or turn.ended_by(line.label):
            turn = PlayerTurn(line.who)
            self.turns.append(turn)
        turn.add(line)
        if not line.adds_up:
            self.notes.append(f"Line {line.number}: the total is not the sum of its dice. The single dice are used.")
        if line.label.misspells_smb:
            self.rulings.append(ruling_id("codes"))

    def resolve(self, turn: PlayerTurn) -> None:
        volleys, unpaired = paired(turn, self.form.weapon)
        for line, why in unpaired:
            self._pass_over(line, why)
        wasted = []
        for volley in volleys:
            try:
                wasted += self._attack(turn, volley)
            except (Forbidden, Unreadable) as why:
                self._pass_over(volley.line, why)
        self._defend(turn)
        unused = {"damage dice": wasted, **turn.left_over}
        if lists := [f"{name} {', '.join(map(str, dice))}" for name, dice in unused.items() if dice]:
            self.notes.append(f"{turn.who}, not used: {'; '.join(lists)}.")

    def _pass_over(self, line: Line, why: Exception) -> None:
        reason = f"the rules forbid it. {str(why).removesuffix('.')}" if isinstance(why, Forbidden) else str(why)
        self.unread.append((line.number, line.text, reason))

    def _attack(self, turn: PlayerTurn, volley: Volley) -> list[int]:
        """Play each roll of a line. Returns the damage dice of those that missed or were stopped."""
        # Attacks on other targets are played too, since they take their share of the Fury and stun rolls.
        on_foe = target_key(self.form.only_target) in ("", volley.line.label.target_key)
        first = situated(self, volley.line, volley.attempt, self.situation if on_foe else (), self.form.loss)
        self.situation = after_first_attack(self.situation)
        wasted = []
        for at in range(len(volley.line.faces)):
            attempt = first.follow_up if at else first
            strike = LoggedStrike(turn, volley, at, attempt, self.foe, foe_known=self.form.tb is not None)
            strike.run(self._rule, is_defended=on_foe)
            self.actions.append(attempt.action)
            if on_foe:
                self._record(strike)
            self.notes += strike.ignored
            wasted += [die.face for die in strike.damage_dice if not strike.hit or strike.stopped]
        return wasted

    def _rule(self, strike: LoggedStrike, *, is_defended: bool) -> None:
        """A hit meets the best defence that the foe has left, with the next of their rolls."""
        if not strike.hits():
            return
        if is_defended and (defences := self.form.guard.best_first(self.foe_ways, strike.attempt)):
            self.foe_ways.remove(defences[0].using)
            strike.meet(defences[0], next(self.foe_rolls, None))
        if not strike.stopped:
            strike.land()

    def _record(self, strike: LoggedStrike) -> None:
        who, attempt, last = strike.turn.who, strike.attempt, self.strikes[-1] if self.strikes else None
        if last is None or (last.turn.who, last.attempt) != (who, attempt):
            self.show(Total(f"{who}, {attempt.means.get('move', 'attack').lower()} needs", strike.target.steps))
        self.show(*(step for step in strike.steps if step is not strike.target))
        self.notes += strike.remarks()
        self.strikes.append(strike)
        self.foe = self.foe.after(strike.wounds)

    def _defend(self, turn: PlayerTurn) -> None:
        parries: list[dict[str, object]] = []
        for line in turn.defences:
            label = line.label
            for row in named("qualities", label.found["qualities"]):
                if row["Use"] == "speed":
                    self.notes.append(f"{row.name} on a {label.kind} is left out: set the enemy's weapon in this form.")
            try:
                records = self._defence_records(line)
                self.defences += records
            except Forbidden as why:
                records = [{"success": False}] * len(line.faces)
                self._pass_over(line, why)
            parries += records if label.kind == "parry" else []
        for at, damage in turn.ripostes([parry["success"] is True for parry in parries]).items():
            parries[at]["damage_if_unarmed"] = damage

    def _defence_records(self, line: Line) -> list[dict[str, object]]:
        label, found = line.label, line.label.found
        defence = Defence(
            kind="Parry" if label.kind == "parry" else "Dodge",
            using=label.one("parries") or "",
            skill=label.base,
            against=self.form.against,
            qualities=tuple(found["qualities"]),
            talents=tuple(found["talents"]),
            conditions=tuple(found["conditions"]),
            modifier=label.modifier,
        )
        enforce(defence.refusal)
        checks = [defence.check._replace(roll=roll) for roll in line.faces]
        target = defence.target(f"{line.who}, {(defence.using or label.kind).lower()} needs")
        self.defence_steps += [target, *(check.fumble_step for check in checks)]
        return [
            {
                "who": line.who,
                "defence": label.kind,
                "roll": check.roll,
                "needs": check.target,
                "success": check.passed,
                "damage_if_unarmed": None,
                "fumble": fumble_words(check),
                "unknown": label.unknown or None,
            }
            for check in checks
        ]
