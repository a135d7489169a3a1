"""The round tracker: its attacks, initiative, and what the roster says."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from calculators.mobilesuit.attack import attack
from calculators.mobilesuit.attack_roll import STREAK, at_limit
from calculators.mobilesuit.common import Die, key_number
from calculators.mobilesuit.fight import hands, state
from calculators.mobilesuit.fight.events import Events
from calculators.mobilesuit.fight.state import ACTION, ATTACK, DUAL_WIELD, SHOTS, Battle, Me, State, flanks, in_arena
from calculators.mobilesuit.weapons import GUNS, can_shoot
from tableside.kit import Attack, Rules, Status, Tag, Turn, refuse, table

FLANKING = "mobilesuit/attacking#flanking"


def _single(label: str, way: str, when: Callable[[Me], bool] = lambda me: True) -> Attack:
    return Attack(attack, label, lambda fight, me: when(me), "hit_chance", {"weapon": way})


def _dual(way: str, *, is_usual: bool) -> Attack:
    """It is the usual attack of a machine that holds a pair, and comes last for one that must draw its second."""

    def is_offered(fight: Battle, me: Me) -> bool:
        holds_pair = me.other_weapon is not None or me.sheet["grip"] == "Dual wield"
        is_used = fight.acting(me) and not me.left(DUAL_WIELD)
        return hands.way_of(me) == way and hands.can_dual_wield(me) and is_usual == (holds_pair and not is_used)

    return Attack(attack, "Dual Wield", is_offered, "hit_chance", {"weapon": way, "grip": "Dual wield"})


class MobileSuit(Events, Rules[State]):
    attacks = (
        *(_dual(way, is_usual=True) for way in ("Ranged", "Melee", "Unarmed")),
        _single("Shoot", "Ranged", lambda me: can_shoot(me.sheet["weapon_kind"])),
        _single("Melee", "Melee", lambda me: hands.guard(me) != "No melee weapon"),
        _single("Punch", "Unarmed"),
        _single("Kick", "Kick on the ground"),
        _single("Club", "Gun as club", lambda me: me.sheet["weapon_kind"] in GUNS),
        _single("Shield bash", "Shield bash", lambda me: me.sheet["shield"] > 0),
        *(_dual(way, is_usual=False) for way in ("Ranged", "Melee", "Unarmed")),
    )
    example = "mobilesuit/sample-fighters"
    health_fields = ("hit_points",)
    all_allowances = (ATTACK, DUAL_WIELD, ACTION, state.SWIFT, SHOTS, state.RELOADS)
    all_marks = (state.UNSEEN, state.FLYING, state.DROPPED, state.DISARMED, state.WEAR)
    has_off_hand = True

    def join(self, roll: Die = None, reaction: int = 0, arena: bool = False) -> State:
        """Add a pilot

        Args:
            roll: Initiative roll.
            reaction: Reaction modifier.
            arena: Arena fight. One tick covers everyone.
        """
        return State(None if roll is None else roll + reaction, arena)

    def turns(self, fight: Battle, me: Me) -> list[Turn]:
        initiative = me.state.initiative
        if initiative is None:
            return [Turn((0,), "No initiative")]
        return [Turn((1, initiative, me.state.tie_place), f"Initiative {initiative}")]

    def start_round(self, fight: Battle, me: Me) -> Me:
        # Everyone carries the mark, so the fight stays in the arena when the pilot who ticked it leaves.
        return me.changed(arena=in_arena(fight))

    def spent(self, fight: Battle, me: Me) -> bool:
        may_counter = me.has(state.COUNTER, state.CRITICAL_COUNTER)
        return not (me.left(ATTACK) or _has_dual_wield_left(me) or may_counter)

    def starting_off_hand(self, me: Me) -> str | None:
        partner = hands.partner_of(replace(me, other_weapon=None))
        return partner.weapon if partner and me.sheet["grip"] == "Dual wield" else None

    def on_weapon_change(self, fight: Battle, me: Me, weapon: str | None, *, off_hand: bool) -> Me:
        if weapon is None or me.holds(weapon):
            return me
        if me.using(weapon).has(state.DISARMED):
            refuse("A weapon lost to a fumble takes a turn to recover.", state.DISARMED.rule)
        return me.without(state.DROPPED, weapon=weapon).spend(ACTION)

    def price_of(self, before: Me, after: Me) -> str:
        return "the turn" if state.is_disarmed(before) and not state.is_disarmed(after) else ""

    def facts(self, fight: Battle, me: Me, other: Me | None) -> dict[str, object]:
        facts = {"arena": in_arena(fight), "streak": me.state.streak, "flanked": bool(other and flanks(other, me))}
        return facts | hands.weapon_facts(me, other)

    def status(self, fight: Battle, me: Me) -> Status:
        return Status(list(_left(fight, me)), list(_conditions(fight, me)))


def _has_dual_wield_left(me: Me) -> bool:
    return bool(me.left(DUAL_WIELD)) and hands.can_dual_wield(me)


def _left(fight: Battle, me: Me) -> Iterator[Tag]:
    if fight.acting(me) and _has_dual_wield_left(me):
        yield Tag("Dual Wield: 1", DUAL_WIELD.rule)
    bonus, target = table("mobilesuit/accuracy")["Flanking"]["Accuracy"], fight.fighter(me.state.target)
    if target:
        yield Tag(f"Target: {target.name}" + (f", flanking {bonus}" if flanks(me, target) else ""), FLANKING)
    if any(flanks(other, me) for other in state.others(fight, me)):
        yield Tag(f"Flanked: {bonus} for " + (f"all but {target.name}" if target else "everyone"), FLANKING)
    if in_arena(fight):
        count = f"Critical streak {me.state.streak} of {key_number('Critical streak limit')}"
        yield Tag(f"{count}: criticals nullified" if at_limit(me.state.streak) else count, STREAK)


def _conditions(fight: Battle, me: Me) -> Iterator[Tag]:
    if state.is_tied(fight, me):
        yield Tag("Tied initiative", "mobilesuit/turns#initiative")
    if hands.grip_of(me) != "Normal":
        yield Tag(hands.grip_of(me), "mobilesuit/weapons#grips")
    for gun in filter(hands.is_being_reloaded, hands.every_weapon(me)):
        done = f"{gun.loading(SHOTS):g} of {gun.sheet['reload_value']} actions"
        yield Tag(f"Reloading {gun.weapon or 'the gun'}: {done}", state.RELOADING)
