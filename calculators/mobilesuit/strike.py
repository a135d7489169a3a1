"""One weapon's attack, from its roll through a parry or an intercept and a redirection to its damage."""

from typing import TypeVar

from calculators.mobilesuit.attack_roll import (
    CONFIRMING,
    CRITICAL,
    FUMBLED,
    MISS,
    NULLIFIED,
    PENDING,
    UNCONFIRMED,
    streak_after,
)
from calculators.mobilesuit.common import die_step, size_of
from calculators.mobilesuit.damage import Blow, unarmed_base, weapon_base, wear_step
from calculators.mobilesuit.defence_roll import DefenceRoll, intercept_roll, parry_roll, penalties, redirect_roll
from calculators.mobilesuit.defences import intercept_refusal, parry_refusal, redirect_refusal, refusal_step
from calculators.mobilesuit.sides import EMPTY_HAND, Attacker, Defender, Hand, Held, Rolls
from calculators.mobilesuit.situation import Situation
from calculators.mobilesuit.weapons import WAYS_BY_TIER, can_shoot, guard_of, incoming_of
from tableside.kit import Forbidden, Modifier, Play, Step, Total, percent, ruling, table, text_of

N = TypeVar("N", int, float)
RULINGS = {UNCONFIRMED: "mobilesuit/unconfirmed", FUMBLED: "mobilesuit/unconfirmed", NULLIFIED: "mobilesuit/streak"}
WORDS = {
    CRITICAL: "Critical hit",
    UNCONFIRMED: "Hit, critical not confirmed",
    FUMBLED: "Hit, critical not confirmed",
    NULLIFIED: "Hit, critical nullified",
}


class Strike:
    def __init__(self, hand: Hand, rolls: Rolls, attacker: Attacker, defender: Defender, situation: Situation) -> None:
        self.hand, self.rolls, self.attacker, self.defender, self.situation = hand, rolls, attacker, defender, situation
        self.swing = situation.swing(hand, defender.evasion)
        self.play = Play()
        self.streak: int | None = situation.streak
        """The attacker's critical streak so far. None while a critical waits to be confirmed."""
        self.defence: DefenceRoll | None = None
        """The parry or the intercept, once it is rolled."""

    @property
    def first_fields(self) -> list[str]:
        # A gun and a blade use different stats, so the first weapon's accuracy is unlikely to serve.
        is_mixed = (self.hand.way == "Ranged") != (self.attacker.weapon == "Ranged")
        return [self.hand.field("roll"), "second_accuracy"] if is_mixed else [self.hand.field("roll")]

    @property
    def answer(self) -> str:
        if not self.situation.dual:
            return ". ".join(self.play.sentences)
        place, told = "Second" if self.hand.second else "First", ", ".join(self.play.sentences).lower()
        return f"{place}: {told}" if told else "Roll the second"

    def resolve(self, play: Play, first: "Strike | None") -> None:
        """`first` is the other attack of a dual wield, which this one follows."""
        hit = self._roll_to_hit(play, first)
        is_stopped = hit == MISS or self._is_stopped(play, hit, first.defence if first else None)
        if is_stopped:
            self.streak = 0
        else:
            self._land(play, hit, is_glancing=self._redirect(play, hit))
        if self.situation.arena and is_stopped:
            play.do("attacker", "miss")
        elif self.situation.arena:
            play.do("attacker", "critical" if hit == CRITICAL else "hit")

    def _die(self, name: str) -> int | None:
        die: int | None = getattr(self.rolls, self.hand.field(name))
        return die

    def _roll_to_hit(self, play: Play, first: "Strike | None") -> str:
        swing, streak, confirm = self.swing, self.situation.streak, self._die("confirm")
        if first and first.streak is None:
            # Whether a second critical counts at all may hang on the first one's confirmation.
            confirm = None
        elif first:
            self.streak = streak = first.streak or 0
        total = swing.total(self._die("roll"))
        play.show(total)
        play.ask(*self.first_fields)
        roll = play.need(self.hand.field("roll"), self._die("roll"))
        hit = swing.outcome(roll, confirm, streak)
        play.values.update(result=hit, total=total.value, hit=hit != MISS)
        detail = f"natural {roll}" if roll in swing.critical_faces else f"{total.value} against Evasion {swing.evasion}"
        play.say(WORDS.get(hit, hit) + (f" ({total.value})" if self.situation.dual else f": {detail}"))
        if roll in swing.critical_faces | swing.short_critical_faces:
            play.show(*swing.critical_range(roll))
        self.streak = None if hit == PENDING else streak_after(streak, hit)
        if swing.arena and hit in (PENDING, CRITICAL, UNCONFIRMED, FUMBLED):
            die = die_step(play.need(self.hand.field("confirm"), confirm), CONFIRMING)
            same = Step("The attack's modifiers", Modifier(swing.modifier), CONFIRMING, "mobilesuit/confirmation")
            play.show(Total("Confirmation", [die, same]))
        if hit in RULINGS:
            play.show(Step(hit, rule=table("mobilesuit/hits")[hit].link, ruling=RULINGS[hit]))
        play.values["critical"] = hit == CRITICAL
        return hit

    def _is_stopped(self, play: Play, hit: str, earlier: DefenceRoll | None) -> bool:
        """Whether a parry or an intercept stops the hit. `earlier` is the one against a dual wield's first attack."""
        is_shot, held = self.hand.way == "Ranged", EMPTY_HAND if earlier and earlier.fumbled else self.defender.held
        if refusal := self._stop_refusal(hit, held):
            play.show(refusal_step("intercept" if is_shot else "parry", refusal))
            return False
        play.ask("defend")
        if not self.rolls.defend:
            return False
        field, roll = self.hand.field("defence_roll"), self._die("defence_roll")
        if earlier and ruling("mobilesuit/dual-parry").choice == "one roll":
            field, roll = "defence_roll", earlier.roll
        self.defence = defence = _rolled(play, field, self._stop_roll(roll, held))
        play.values.update(defence_total=defence.total, stopped=defence.succeeded)
        if is_shot:
            play.do("defender", "fire", weapon=self.defender.draws)
        if defence.succeeded:
            play.sentences += [f"{defence.past.capitalize()} with {defence.total.value}", defence.aftermath]
        elif defence.fumbled:
            play.say(f"The {defence.verb} is fumbled, and the weapon dropped")
            play.do("defender", "drop_weapon", weapon=self.defender.draws)
        elif is_shot:
            play.notes.append("If the game master allows another intercept roll, enter it in place of this one.")
        return defence.succeeded

    def _stop_refusal(self, hit: str, held: Held) -> Forbidden | None:
        incoming = incoming_of(self.hand.way, self.hand.kind)
        if self.hand.way != "Ranged":
            own = size_of(held.weight, "drawn_weight" if self.defender.draws else "target_weight")
            guard = guard_of(held.kind, held.melee_type)
            return parry_refusal(incoming, hit, guard, size=own, enemy_size=size_of(self.hand.weight, "weight"))
        refusal = intercept_refusal(incoming, hit, can_shoot(held.kind))
        if refusal is None and self.defender.target_reloading and not self.defender.draws:
            return Forbidden("A gun cannot fire while it is empty or being reloaded.", "mobilesuit/weapons#reloading")
        return refusal

    def _stop_roll(self, roll: int | None, held: Held) -> DefenceRoll:
        hand, target, situation = self.hand, self.defender, self.situation
        attack = self.swing.total(self._die("roll")).value
        more = penalties(situation.ambushed, situation.other_defence, second=hand.second)
        if hand.way == "Ranged":
            incoming = incoming_of(hand.way, hand.kind)
            return intercept_roll(roll, attack, target.target_ranged, target.defense, held.grip, incoming, more)
        types, close = (held.melee_type, hand.melee_type), situation.distance == "Close Range"
        return parry_roll(roll, attack, target.target_melee, target.defense, held.grip, types, close, more)

    def _redirect(self, play: Play, hit: str) -> bool:
        """Whether the redirection is a critical, which cuts the damage."""
        target, situation = self.defender, self.situation
        if refusal := redirect_refusal(hit, situation.grapple):
            play.show(refusal_step("redirection", refusal))
            return False
        roll, more = self._die("redirect_roll"), penalties(situation.ambushed, situation.other_defence)
        defence = redirect_roll(roll, target.defense, target.redirection, target.shield, self.hand.melee_type, more)
        _rolled(play, self.hand.field("redirect_roll"), defence)
        play.values.update(redirect_total=defence.total, redirected=defence.succeeded)
        if defence.succeeded:
            play.say("Redirected")
        return defence.critical

    def _land(self, play: Play, hit: str, is_glancing: bool) -> None:
        blow = Blow(
            way=self.hand.way,
            base=self._base(play),
            bonus=self.attacker.bonus,
            other=self.situation.other_damage,
            two_handed=self.situation.two_handed,
            dual=self.situation.dual,
            critical=hit == CRITICAL,
            critical_redirection=is_glancing,
        )
        play.values["damage"] = damage = blow.damage("Second weapon's damage" if self.hand.second else "Damage")
        play.show(damage)
        play.say(f"{text_of(damage)} damage")
        play.damage("defender", damage.exact)
        if blow.wear is not None:
            play.show(wear_step(blow.wear))
            play.say(f"The gun loses {text_of(blow.wear)} durability")
            play.do("attacker", "wear", amount=blow.wear, weapon=self.hand.name)

    def _base(self, play: Play) -> Step:
        hand, attacker = self.hand, self.attacker
        if hand.way not in WAYS_BY_TIER and hand.kind != "Unarmed":
            field = "base" if hand.way == attacker.weapon and hand.name is None else "second_base"
            return weapon_base(_known(play, field, hand.base, "Enter the weapon's base damage."))
        tier = _known(play, "tier", attacker.tier, "Enter the suit's tier.")
        if not table("mobilesuit/unarmed").get(tier):
            hint = "The rules give no unarmed damage for this tier. Enter your game's."
            _known(play, "tier_base", attacker.tier_base, hint)
        return unarmed_base(tier, attacker.tier_base)


def _rolled(play: Play, field: str, defence: DefenceRoll) -> DefenceRoll:
    """Show a defence, and stop at its odds while its die is blank."""
    play.show(defence.total, Step(f"Total to {defence.verb}", defence.needed, defence.rule))
    play.rulings += defence.rulings
    hint = f"No roll can {defence.verb} this."
    if defence.winning_faces:
        hint = f"The target needs {defence.winning_faces[0]}+ to {defence.verb}: {percent(defence.chance)}."
    _known(play, field, defence.roll, hint)
    return defence


def _known(play: Play, field: str, value: N | None, hint: str) -> N:
    """Like `Play.need`, with the hint as a note, so that the answer stands alone in a post."""
    if value is None:
        play.notes.append(hint)
    return play.need(field, value)
