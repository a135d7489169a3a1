"""A machine's weapons in a fight: its grip, the second of a pair, and the one that it defends with.

Each function speaks of the weapon in use, so `me.using(name)` asks the same of any other.
"""

from dataclasses import replace

from calculators.mobilesuit.common import weight_class
from calculators.mobilesuit.defence_roll import parry_roll
from calculators.mobilesuit.defences import parry_refusal
from calculators.mobilesuit.fight.state import DISARMED, DROPPED, RELOADS, SHOTS, USE, Me
from calculators.mobilesuit.weapons import GUNS, Grip, Guard, Way, can_shoot, guard_of, incoming_of


def every_weapon(me: Me) -> list[Me]:
    """The machine using each of its weapons in turn, those in its hands first."""
    stowed = [one.name for one in me.weapons if not me.holds(one.name)]
    return [me.using(name) for name in (me.weapon, me.other_weapon, *stowed) if name is not None]


def back_in_hand(me: Me, changed: Me) -> Me:
    """`me`, with what `changed` has spent and suffered while using another weapon."""
    return replace(me, used=changed.used, loaded=changed.loaded, conditions=changed.conditions)


def way_of(me: Me) -> Way:
    """How the weapon usually attacks."""
    kind = me.sheet["weapon_kind"]
    if kind == "Unarmed":
        return "Unarmed"
    return "Ranged" if kind in GUNS or (kind is None and not me.sheet["melee_type"]) else "Melee"


def guard(me: Me) -> Guard:
    return guard_of(me.sheet["weapon_kind"], me.sheet["melee_type"])


def weight_of(me: Me) -> int | None:
    """A bayonet with no weight of its own weighs what its gun does."""
    weight: int | None = me.sheet["gun_weight" if me.sheet["melee_weight"] is None else "melee_weight"]
    return weight


def needs_two_hands(me: Me) -> bool:
    return bool(me.sheet["two_handed"] or me.sheet["grip"] == "Two-hander in one hand")


def grip_of(me: Me) -> Grip:
    """The grip for a single attack or a defence. A second weapon leaves one hand for each."""
    if me.other_weapon is not None and not me.using(me.other_weapon).has(DISARMED, DROPPED):
        return "Two-hander in one hand" if needs_two_hands(me) else "Normal"
    grip: Grip = me.sheet["grip"]
    if grip == "Dual wield" or (grip == "One-hander in two hands" and needs_two_hands(me)):
        return "Normal"
    return grip


def can_pair(me: Me) -> bool:
    size = weight_class(me.sheet["gun_weight"] if way_of(me) == "Ranged" else weight_of(me))
    return not needs_two_hands(me) and (size is None or size["Dual wield"].casefold() != "no")


def partner_of(me: Me) -> Me | None:
    """The second weapon of a Dual Wield: the one in the off hand, or else the stowed one that suits best."""
    if me.other_weapon is not None:
        return me.using(me.other_weapon)
    spares = [one for one in every_weapon(me)[1:] if can_pair(one) and not one.barred(USE)]
    return max(spares, key=lambda one: (one.sheet["grip"] == "Dual wield", way_of(one) == way_of(me)), default=None)


def can_dual_wield(me: Me) -> bool:
    """A lone weapon whose grip is Dual wield stands for a matched pair, as fists do."""
    partner = partner_of(me)
    has_second = can_pair(partner) if partner else me.sheet["grip"] == "Dual wield" or way_of(me) == "Unarmed"
    return has_second and can_pair(me)


def is_being_reloaded(me: Me) -> bool:
    # With the last reload gone, one that is under way can never be finished.
    return bool(me.loading(SHOTS) and me.left(RELOADS))


def can_fire(me: Me) -> bool:
    is_ready = not me.barred(USE) and not is_being_reloaded(me) and me.left(SHOTS) != 0
    return is_ready and can_shoot(me.sheet["weapon_kind"])


def gun_to_intercept(me: Me) -> Me | None:
    return next(filter(can_fire, every_weapon(me)), None)


def weapon_to_parry(me: Me, attacker: Me) -> Me | None:
    """The best weapon that can parry the attacker's. One in hand comes before one that must be drawn."""
    incoming, enemy_size = incoming_of("Melee", attacker.sheet["weapon_kind"]), weight_class(weight_of(attacker))
    if incoming == "Unarmed":
        incoming = "Melee weapon"

    def can_parry(one: Me) -> bool:
        refusal = parry_refusal(incoming, "Hit", guard(one), size=weight_class(weight_of(one)), enemy_size=enemy_size)
        return refusal is None and not one.barred(USE)

    def merit(one: Me) -> tuple[bool, int]:
        bonus = parry_roll(None, 0, 0, 0, grip_of(one), (one.sheet["melee_type"], None), False, []).total.value
        return me.holds(one.weapon), bonus

    return max(filter(can_parry, every_weapon(me)), key=merit, default=None)


def weapon_facts(me: Me, other: Me | None) -> dict[str, object]:
    """What an attack's form needs to know of the weapons. Each name is a `Fact` of some field."""
    is_unloaded = can_shoot(me.sheet["weapon_kind"]) and not can_fire(me)
    facts = {**_figures("own", me), "disarmed": me.has(DISARMED, DROPPED), "unloaded": is_unloaded}
    defences = {"gun": gun_to_intercept(me), "blade": weapon_to_parry(me, other) if other else None}
    for prefix, weapon in {**defences, "second": partner_of(me)}.items():
        if weapon and weapon.weapon != me.weapon:
            facts |= _figures(prefix, weapon)
    return facts


def _figures(prefix: str, me: Me) -> dict[str, object]:
    sheet, way = me.sheet, way_of(me)
    figures = {
        "name": me.weapon,
        "way": way,
        "kind": sheet["weapon_kind"],
        "type": None if prefix == "second" and way != "Melee" else sheet["melee_type"],
        "weight": sheet["gun_weight"] if prefix == "second" and way == "Ranged" else weight_of(me),
        "grip": grip_of(me),
        "base": sheet["base_damage"],
        "accuracy": sheet["ranged_accuracy" if way == "Ranged" else "melee_accuracy"],
    }
    return {f"{prefix}_{name}": value for name, value in figures.items()}
