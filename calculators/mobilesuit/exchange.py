"""Decides an attack as far as its dice go: the roll, a parry or an intercept, a redirection, and the damage."""

from dataclasses import dataclass, replace

from calculators.mobilesuit.accuracy import Situation
from calculators.mobilesuit.attack_roll import CRITICAL, FUMBLED, MISS, PENDING, UNCONFIRMED, AttackRoll, streak_after
from calculators.mobilesuit.common import size_of
from calculators.mobilesuit.damage import Blow, unarmed_base, weapon_base
from calculators.mobilesuit.defence_outcome import DefencePenalties, DefenceRoll, try_intercept, try_parry, try_redirect
from calculators.mobilesuit.defences import intercept_refusal, parry_refusal, redirect_refusal
from calculators.mobilesuit.sides import EMPTY_HAND, Attacker, Defender, Hand, Rolls, first_hand, second_hand
from calculators.mobilesuit.weapons import WAYS_BY_TIER, can_shoot, guard_of, incoming_of
from tableside.kit import Forbidden, Step, Total, ruling, table


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What one weapon did. A stage that was not reached, or does not apply, is None."""

    hand: Hand
    attack_roll: AttackRoll
    modifiers: list[Step]
    widening: Total
    streak: int
    """The attacker's critical streak before this roll."""
    asks: tuple[str, ...]
    """The form's fields for the stages reached so far."""
    result: str | None = None
    """MISS, PENDING or a row of the table of hits."""
    stop: DefenceRoll | Forbidden | None = None
    """The parry or the intercept, or why there is none."""
    redirection: DefenceRoll | Forbidden | None = None
    blow: Blow | None = None

    @property
    def total(self) -> int:
        return (self.hand.roll or 0) + self.attack_roll.modifier

    @property
    def defence(self) -> DefenceRoll | None:
        """The parry or the intercept, once it is rolled."""
        return self.stop if isinstance(self.stop, DefenceRoll) and self.stop.roll is not None else None

    @property
    def stopped(self) -> bool:
        return self.defence is not None and self.defence.succeeded

    @property
    def settled(self) -> bool:
        return self.result == MISS or self.stopped or self.blow is not None

    @property
    def streak_after(self) -> int:
        if self.result is None or self.result == PENDING:
            return self.streak
        return streak_after(self.streak, MISS if self.stopped else self.result)

    def asking(self, *names: str) -> "Outcome":
        return replace(self, asks=(*self.asks, *names))


@dataclass(frozen=True)
class Exchange:
    rolls: Rolls
    attacker: Attacker
    defender: Defender
    situation: Situation

    def resolve(self) -> list[Outcome]:
        first = self._follow(self._roll(first_hand(self.attacker, self.rolls), self.situation.streak), None)
        if not self.situation.dual:
            return [first]
        hand = second_hand(self.attacker, self.rolls)
        if first.result == PENDING:
            # Whether a second critical counts at all may hang on the first one's confirmation.
            hand = hand._replace(confirm=None)
        second = self._roll(hand, first.streak_after)
        ways = {first.hand.way, hand.way}
        if "Ranged" in ways and len(ways) > 1:
            # A gun and a blade use different stats, so the first weapon's accuracy is unlikely to serve.
            second = second.asking("second_accuracy")
        return [first, self._follow(second, first)]

    def _roll(self, hand: Hand, streak: int) -> Outcome:
        situation = self.situation
        situation.refuse_if_illegal(hand.way)
        modifiers, widening = situation.modifiers(hand.way, hand.accuracy), situation.widening(hand.way)
        evasion = situation.evasion(self.defender.evasion).value
        attack_roll = AttackRoll(
            modifier=Total("", modifiers).value, evasion=evasion, widened=widening.value, arena=situation.arena
        )
        outcome = Outcome(
            hand=hand,
            attack_roll=attack_roll,
            modifiers=modifiers,
            widening=widening,
            streak=streak,
            asks=(hand.field("roll"),),
        )
        if hand.roll is None:
            return outcome
        outcome = replace(outcome, result=attack_roll.outcome(hand.roll, hand.confirm, streak))
        if situation.arena and outcome.result in (PENDING, CRITICAL, UNCONFIRMED, FUMBLED):
            return outcome.asking(hand.field("confirm"))
        return outcome

    def _follow(self, outcome: Outcome, first: Outcome | None) -> Outcome:
        """Carry a hit on to its damage. It ends early if it is stopped, or at the first die that is still blank."""
        hit = outcome.result
        if hit is None or hit in (MISS, PENDING):
            return outcome
        outcome = self._try_to_stop(outcome, hit, first.defence if first else None)
        if outcome.stopped or _is_waiting(outcome.stop):
            return outcome
        outcome = self._try_to_redirect(outcome, hit)
        return outcome if _is_waiting(outcome.redirection) else self._land(outcome)

    def _try_to_stop(self, outcome: Outcome, hit: str, earlier: DefenceRoll | None) -> Outcome:
        """`earlier` is the target's defence against the first attack of a dual wield."""
        hand = outcome.hand
        if refusal := self._stop_refusal(hand, hit, disarmed=earlier is not None and earlier.fumbled):
            return replace(outcome, stop=refusal)
        outcome = outcome.asking("defend")
        if not self.rolls.defend:
            return outcome
        if earlier and ruling("mobilesuit/dual-parry").choice == "one roll":
            return replace(outcome, stop=self._stop(hand, outcome.total, earlier.roll))
        stop = self._stop(hand, outcome.total, hand.defence_roll)
        return replace(outcome, stop=stop).asking(hand.field("defence_roll"))

    def _stop_refusal(self, hand: Hand, hit: str, disarmed: bool) -> Forbidden | None:
        incoming, held = incoming_of(hand.way, hand.kind), EMPTY_HAND if disarmed else self.defender.held
        if hand.way == "Ranged":
            refusal = intercept_refusal(incoming, hit, can_shoot(held.kind))
            if refusal is None and self.defender.target_reloading:
                return Forbidden("A gun cannot fire while it is being reloaded.", "mobilesuit/weapons#reloading")
            return refusal
        own = size_of(held.weight, "drawn_weight" if self.defender.draws else "target_weight")
        guard = guard_of(held.kind, held.melee_type)
        return parry_refusal(incoming, hit, guard, size=own, enemy_size=size_of(self.situation.weight, "weight"))

    def _stop(self, hand: Hand, attack: int, roll: int | None) -> DefenceRoll:
        defender, situation = self.defender, self.situation
        penalties = DefencePenalties(situation.ambushed, situation.other_defence, hand.second)
        if hand.way == "Ranged":
            incoming = incoming_of(hand.way, hand.kind)
            return try_intercept(
                roll, attack, penalties, accuracy=defender.target_ranged, defense=defender.defense, incoming=incoming
            )
        return try_parry(
            roll,
            attack,
            penalties,
            accuracy=defender.target_melee,
            defense=defender.defense,
            own_type=defender.held.melee_type,
            enemy_type=hand.melee_type,
            close=situation.distance == "Close Range",
        )

    def _try_to_redirect(self, outcome: Outcome, hit: str) -> Outcome:
        hand, defender, situation = outcome.hand, self.defender, self.situation
        if refusal := redirect_refusal(hit, situation.grapple):
            return replace(outcome, redirection=refusal)
        defence = try_redirect(
            hand.redirect_roll,
            DefencePenalties(situation.ambushed, situation.other_defence),
            defense=defender.defense,
            redirection=defender.redirection,
            shield=defender.shield,
            enemy_type=hand.melee_type,
        )
        return replace(outcome, redirection=defence).asking(hand.field("redirect_roll"))

    def _land(self, outcome: Outcome) -> Outcome:
        base, asks = self._base(outcome.hand)
        outcome = outcome.asking(*asks)
        if base is None:
            return outcome
        blow = Blow(
            way=outcome.hand.way,
            base=base,
            bonus=self.attacker.bonus,
            other=self.situation.other_damage,
            two_handed=self.situation.two_handed,
            dual=self.situation.dual,
            critical=outcome.result == CRITICAL,
            critical_redirection=isinstance(outcome.redirection, DefenceRoll) and outcome.redirection.critical,
        )
        return replace(outcome, blow=blow)

    def _base(self, hand: Hand) -> tuple[Step | None, list[str]]:
        """The base damage, if it is known, and the fields that give it."""
        attacker = self.attacker
        if hand.way not in WAYS_BY_TIER and hand.kind != "Unarmed":
            field = "base" if hand.way == attacker.weapon else "second_base"
            return None if hand.base is None else weapon_base(hand.base), [field]
        if attacker.tier is None:
            return None, ["tier"]
        listed = table("mobilesuit/unarmed").get(attacker.tier)
        return unarmed_base(attacker.tier, attacker.tier_base), ["tier"] if listed else ["tier", "tier_base"]


def _is_waiting(stage: DefenceRoll | Forbidden | None) -> bool:
    return isinstance(stage, DefenceRoll) and stage.roll is None
