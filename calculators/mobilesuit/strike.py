"""One weapon's attack, from its roll through a parry or an intercept and a redirection to its damage."""

from dataclasses import replace
from typing import TypeVar

from calculators.mobilesuit import attack_roll, blows
from calculators.mobilesuit.attack_roll import CONFIRMING, CRITICAL, FUMBLED, MISS, PENDING, UNCONFIRMED
from calculators.mobilesuit.common import die_step, size_of
from calculators.mobilesuit.defence_roll import DefenceRoll, intercept_roll, parry_roll, penalties, redirect_roll
from calculators.mobilesuit.defences import intercept_refusal, parry_refusal, redirect_refusal, refusal_step
from calculators.mobilesuit.fight.events import Events
from calculators.mobilesuit.fight.state import RELOADING
from calculators.mobilesuit.sides import Attacker, Defender, Rolls
from calculators.mobilesuit.situation import Situation
from calculators.mobilesuit.weapons import WAYS_BY_TIER, can_shoot, guard_of, incoming_of
from tableside.kit import Forbidden, Modifier, Play, Step, Total, percent, ruling, table, text_of

N = TypeVar("N", int, float)


class Strike(Play):
    """`first` is the other attack of a dual wield, which this one follows."""

    def __init__(
        self, rolls: Rolls, attacker: Attacker, target: Defender, situation: Situation, first: "Strike | None" = None
    ) -> None:
        super().__init__()
        if first:
            unstated = situation.weight if attacker.second_name is None else None
            weight = unstated if attacker.second_weight is None else attacker.second_weight
            attacker, situation = attacker.with_second_weapon(), replace(situation, weight=weight)
        self.rolls, self.attacker, self.target, self.situation, self.first = rolls, attacker, target, situation, first
        self.way = attacker.weapon
        self.weapon_name = attacker.second_name if first else None
        self.swing = situation.swing(
            "Second attack" if first else "Attack", self.way, attacker.accuracy, target.evasion
        )
        self.streak: int | None = situation.streak
        """The attacker's critical streak so far. None while a critical waits to be confirmed."""
        self.defence: DefenceRoll | None = None
        """The parry or the intercept, once it is rolled."""

    def field(self, name: str) -> str:
        """This weapon's name for one of the form's fields or values."""
        return f"second_{name}" if self.first else name

    @property
    def first_fields(self) -> list[str]:
        # A gun and a blade use different stats, so the first weapon's accuracy is unlikely to serve.
        is_mixed = self.first and (self.way == "Ranged") != (self.first.way == "Ranged")
        return [self.field("roll"), "second_accuracy"] if is_mixed else [self.field("roll")]

    @property
    def answer(self) -> str:
        if not self.situation.dual:
            return ". ".join(self.sentences)
        told = ", ".join(self.sentences).lower()
        return f"{'Second' if self.first else 'First'}: {told}" if told else "Roll the second"

    def resolve(self) -> None:
        hit, total = self._roll_to_hit()
        if hit == MISS or self._is_stopped(hit, total):
            self.streak, counts_as = 0, Events.miss
        else:
            self._land(hit, glancing=self._redirect(hit))
            counts_as = Events.critical if hit == CRITICAL else Events.hit
        if self.situation.arena:
            self.do("attacker", counts_as)

    def _die(self, name: str) -> int | None:
        die: int | None = getattr(self.rolls, self.field(name))
        return die

    def _roll_to_hit(self) -> tuple[str, int]:
        """The kind of hit, and the attack's total."""
        swing, streak, confirm = self.swing, self.situation.streak, self._die("confirm")
        if self.first and self.first.streak is None:
            # Whether a second critical counts at all may hang on the first one's confirmation.
            confirm = None
        elif self.first:
            self.streak = streak = self.first.streak or 0
        total = swing.total(self._die("roll"))
        self.show(total)
        self.ask(*self.first_fields)
        roll = self.need(self.field("roll"), self._die("roll"))
        hit = swing.outcome(roll, confirm, streak)
        words, decided_by = attack_roll.OUTCOMES.get(hit, (hit, ""))
        self.values.update(result=hit, total=total.value, hit=hit != MISS)
        detail = f"natural {roll}" if roll in swing.critical_faces else f"{total.value} against Evasion {swing.evasion}"
        self.say(words + (f" ({total.value})" if self.situation.dual else f": {detail}"))
        if roll in swing.critical_faces | swing.short_critical_faces:
            self.show(*swing.critical_range(roll))
        self.streak = None if hit == PENDING else attack_roll.streak_after(streak, hit)
        if swing.arena and hit in (PENDING, CRITICAL, UNCONFIRMED, FUMBLED):
            die = die_step(self.need(self.field("confirm"), confirm), CONFIRMING)
            same = Step("The attack's modifiers", Modifier(swing.modifier), CONFIRMING, "mobilesuit/confirmation")
            self.show(Total("Confirmation", [die, same]))
        if decided_by:
            self.show(Step(hit, rule=table("mobilesuit/hits")[hit].link, ruling=decided_by))
        self.values["critical"] = hit == CRITICAL
        return hit, total.value

    def _is_stopped(self, hit: str, attack: int) -> bool:
        """Whether a parry or an intercept stops the hit."""
        target, situation, earlier = self.target, self.situation, self.first.defence if self.first else None
        kind, melee_type, weight, grip = target.weapon_held(fumbled=bool(earlier and earlier.fumbled))
        is_shot, incoming = self.way == "Ranged", incoming_of(self.way, self.attacker.kind)
        field, roll = self.field("defence_roll"), self._die("defence_roll")
        if earlier and ruling("mobilesuit/dual-parry").choice == "one roll":
            field, roll = "defence_roll", earlier.roll
        more = penalties(situation.ambushed, situation.other_defence, second=bool(self.first))
        if is_shot:
            refusal = intercept_refusal(incoming, hit, can_shoot(kind))
            if refusal is None and target.target_reloading and not target.draws:
                refusal = Forbidden("A gun cannot fire while it is empty or being reloaded.", RELOADING)
            defence = intercept_roll(roll, attack, target.target_ranged, target.defense, grip, incoming, more)
        else:
            size = size_of(weight, "drawn_weight" if target.draws else "target_weight")
            enemy_size = size_of(situation.weight, "weight")
            refusal = parry_refusal(incoming, hit, guard_of(kind, melee_type), size=size, enemy_size=enemy_size)
            types, close = (melee_type, self.attacker.melee_type), situation.distance == "Close Range"
            defence = parry_roll(roll, attack, target.target_melee, target.defense, grip, types, close, more)
        if refusal:
            self.show(refusal_step(defence.verb, refusal))
            return False
        self.ask("defend")
        if not self.rolls.defend:
            return False

        self.defence = self._rolled(field, defence)
        self.values.update(defence_total=defence.total, stopped=defence.succeeded)
        if is_shot:
            self.do("defender", Events.fire, weapon=target.draws)
        if defence.succeeded:
            self.sentences += [f"{defence.past.capitalize()} with {defence.total.value}", defence.aftermath]
        elif defence.fumbled:
            self.say(f"The {defence.verb} is fumbled, and the weapon dropped")
            self.do("defender", Events.drop_weapon, weapon=target.draws)
        elif is_shot:
            self.notes.append("If the game master allows another intercept roll, enter it in place of this one.")
        return defence.succeeded

    def _redirect(self, hit: str) -> bool:
        """Whether the redirection is a critical, which cuts the damage."""
        target, situation = self.target, self.situation
        if refusal := redirect_refusal(hit, situation.grapple):
            self.show(refusal_step("redirection", refusal))
            return False
        roll, more = self._die("redirect_roll"), penalties(situation.ambushed, situation.other_defence)
        defence = redirect_roll(roll, target.defense, target.redirection, target.shield, self.attacker.melee_type, more)
        self._rolled(self.field("redirect_roll"), defence)
        self.values.update(redirect_total=defence.total, redirected=defence.succeeded)
        if defence.succeeded:
            self.say("Redirected")
        return defence.critical

    def _land(self, hit: str, *, glancing: bool) -> None:
        situation, label = self.situation, "Second weapon's damage" if self.first else "Damage"
        base, gripped = self._base(), situation.two_handed and self.way != "Ranged"
        steps = blows.flat_damage(self.way, base, self.attacker.bonus, situation.other_damage, dual=situation.dual)
        damage = blows.with_percentages(label, steps, two_handed=gripped, critical=hit == CRITICAL, glancing=glancing)
        self.values["damage"] = damage
        self.show(damage)
        self.say(f"{text_of(damage)} damage")
        self.damage("defender", damage.exact)
        if self.way == "Gun as club":
            self.show(wear := blows.club_wear(damage))
            self.say(f"The gun loses {text_of(wear.amount)} durability")
            self.do("attacker", Events.wear, amount=wear.amount, weapon=self.weapon_name)

    def _base(self) -> Step:
        attacker = self.attacker
        if self.way not in WAYS_BY_TIER and attacker.kind != "Unarmed":
            field = "second_base" if self.first and (self.way != self.first.way or self.weapon_name) else "base"
            return Step("Base damage", self._known(field, attacker.base, "Enter the weapon's base damage."), blows.RULE)
        tier = self._known("tier", attacker.tier, "Enter the suit's tier.")
        if not table("mobilesuit/unarmed").get(tier):
            hint = "The rules give no unarmed damage for this tier. Enter your game's."
            self._known("tier_base", attacker.tier_base, hint)
        return blows.unarmed_base(tier, attacker.tier_base)

    def _rolled(self, field: str, defence: DefenceRoll) -> DefenceRoll:
        """Show a defence, and stop at its odds while its die is blank."""
        self.show(defence.total, Step(f"Total to {defence.verb}", defence.needed, defence.rule))
        self.rulings += defence.rulings
        hint = f"No roll can {defence.verb} this."
        if defence.winning_faces:
            hint = f"The target needs {defence.winning_faces[0]}+ to {defence.verb}: {percent(defence.chance)}."
        self._known(field, defence.roll, hint)
        return defence

    def _known(self, field: str, value: N | None, hint: str) -> N:
        """Like `need`, with the hint as a note, so that the answer stands alone in a post."""
        if value is None:
            self.notes.append(hint)
        return self.need(field, value)
