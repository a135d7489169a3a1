"""The round tracker: its attacks, the Reaction order, and what it tells an attack's form and the roster."""

from collections.abc import Callable, Iterator

from calculators.skillpool.actions import MAJOR_LIMIT, category_of, cost
from calculators.skillpool.checks import Rolled
from calculators.skillpool.cover import cover_row
from calculators.skillpool.fight import state
from calculators.skillpool.fight.events import SAVE
from calculators.skillpool.fight.retired import Retired
from calculators.skillpool.fight.state import ACTIONS, PAID, UPPER_HAND, Me, Round, State, is_wrestling, may_hold
from calculators.skillpool.melee import strike
from calculators.skillpool.shooting import shot
from calculators.skillpool.wrestling import wrestle
from tableside.kit import Attack, Rules, Status, Tag, Turn, ruling, table


def _is_off_hand_due(me: Me) -> bool:
    return not me.has(PAID) and me.using(me.other_weapon).has(PAID)


def _with(kind: str | None) -> Callable[[Round, Me], bool]:
    """Offers an attack that needs this kind of weapon, or none."""
    return lambda fight, me: (not kind or may_hold(me, kind)) and not (is_wrestling(fight, me) or _is_off_hand_due(me))


def _second(*kinds: str | None) -> Callable[[Round, Me], bool]:
    return lambda fight, me: _is_off_hand_due(me) and me.using(me.other_weapon).sheet["weapon_kind"] in kinds


class SkillPool(Retired, Rules[State]):
    attacks = (
        Attack(wrestle, "Wrestle", is_wrestling),
        Attack(strike, "Off-hand strike", _second("Melee", None), off_hand=True),
        Attack(shot, "Off-hand shot", _second("Ranged", None), off_hand=True),
        Attack(strike, "Off-hand punch", _second("Unarmed"), inputs={"attack": "Unarmed"}, off_hand=True),
        Attack(strike, "Melee", _with("Melee")),
        Attack(shot, "Shoot", _with("Ranged")),
        Attack(strike, "Unarmed", _with(None), inputs={"attack": "Unarmed"}),
        Attack(strike, "Grapple", _with(None), inputs={"attack": "Grapple"}),
    )
    example = "skillpool/sample-fighters"
    health_fields = ("hit_points",)
    all_allowances = (ACTIONS,)
    all_marks = (state.OFF_GUARD, state.SURPRISED, state.PRONE, state.AIMING, state.COVER, SAVE)
    has_off_hand = True

    def join(self, result: Rolled = None, reaction: int = 0, surprised: bool = False) -> State:
        """Join

        Args:
            result: Reaction Check
            reaction: Reaction score. It breaks ties.
        """
        return State(result, reaction)

    def on_join(self, fight: Round, me: Me) -> Me:
        return me.given(state.CAUGHT_OUT) if me.sheet["surprised"] else me

    def turns(self, fight: Round, me: Me) -> list[Turn]:
        held = next((one for one in fight.fighters if me.mark(UPPER_HAND, one.id)), None)
        if held and held.state.rank >= me.state.rank:
            # The wrestler with the Upper Hand goes just before the other, however slow they are.
            return [Turn((*held.state.rank, 1), "Upper Hand")]
        return [Turn(me.state.rank, "" if me.state.result is None else f"Reaction {me.state.result}")]

    def start_round(self, fight: Round, me: Me) -> Me:
        me = state.in_new_place(me).changed(taken=())
        holders = filter(None, (state.holder_of(me, other) for other in fight.fighters))
        is_tired = any(fight.round - one.state.wrestle.began == me.sheet["endurance"] for one in holders)
        return state.made_winded(me) if is_tired and ruling("skillpool/tiring-used").choice == "used" else me

    def spent(self, fight: Round, me: Me) -> bool:
        return not (me.left(ACTIONS) or me.has(PAID, state.FIRING) or _is_off_hand_due(me))

    def on_damage(self, fight: Round, me: Me, amount: float, *, by_attack: bool) -> Me:
        me = super().on_damage(fight, me, amount, by_attack=by_attack)
        is_aiming = any(mark.text == state.AIMING.text for mark in me.conditions)
        return me.given(SAVE) if amount and is_aiming else me

    def on_weapon_change(self, fight: Round, me: Me, weapon: str | None, *, off_hand: bool) -> Me:
        return state.changing_weapon(me) if fight.round and weapon is not None else me

    def defends_with(self, fight: Round, me: Me, attacker: Me) -> str:
        held = (me, me.using(me.other_weapon))
        return max(held, key=lambda one: (may_hold(one, "Melee"), one.sheet["parry"])).weapon

    def facts(self, fight: Round, me: Me, other: Me | None) -> dict[str, object]:
        guard = _guard(fight, me, other)
        facts: dict[str, object] = {
            "guard": guard,
            "surprised": "Surprised" in guard,
            "metres": None,
            "in_cover": cover_row(me.amount(state.COVER)) is not None,
            "actions": me.left(ACTIONS),
            "defence": "Parry" if may_hold(me, "Melee") else "Dodge",
            "cornered": not state.may_step(fight, me),
            "out_of_turn": fight.round > 0 and not fight.acting(me),
            "cannot_counter": (me.left(ACTIONS) or 0) < cost(category_of("Wrestle")),
        }
        if holder := state.holder_of(me, other):
            began, held_since, position, from_pin = holder.state.wrestle
            # A full round is one that both began and ended with the Upper Hand held.
            kept = "Yours for a full round" if fight.round > held_since + 1 else "Yours"
            facts["upper_hand"] = kept if holder.id == me.id else "Opponent's"
            facts.update(position=position, from_pin=from_pin, wrestle_round=fight.round - began + 1)
        return facts

    def status(self, fight: Round, me: Me) -> Status:
        used = [Tag(f"{name} used", MAJOR_LIMIT) for name in me.state.majors if me.left(ACTIONS)]
        return Status(used, list(_tags(fight, me)))


def _guard(fight: Round, me: Me, attacker: Me | None) -> str:
    """How ready a fighter is for this attacker."""
    applies = {
        "Off-guard": me.has(state.OFF_GUARD),
        "Prone": me.has(state.PRONE),
        "Wrestling": is_wrestling(fight, me) and not state.holder_of(me, attacker),
        "Surprised": me.has(state.SURPRISED, state.CAUGHT_OUT),
    }
    causes = [cause for cause, is_so in applies.items() if is_so]
    if not causes:
        return "Alert"
    by_ruling = ruling("skillpool/prone").choice.capitalize()
    counts_as = {by_ruling if cause in ("Prone", "Wrestling") else cause for cause in causes}
    return "Off-guard and Surprised" if len(counts_as) > 1 else causes[0]


def _tags(fight: Round, me: Me) -> Iterator[Tag]:
    if is_wrestling(fight, me):
        yield Tag("Wrestling", table("skillpool/conditions")["Wrestling"].link)
    if me.has(UPPER_HAND):
        yield Tag(me.state.wrestle.position, table("skillpool/positions")[me.state.wrestle.position].link)
    if tied := state.tied_with(fight, me):
        yield Tag(f"Tied with {', '.join(tied)}: reroll", state.INITIATIVE)
    if me.state.next_result is not None:
        yield Tag(f"Next round: Reaction {me.state.next_result}", state.INITIATIVE)
