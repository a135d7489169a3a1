"""The round tracker: its attacks, the order of turns, and what it tells an attack's form and the roster."""

from collections.abc import Sequence
from dataclasses import replace

from calculators.actionpoints.attack import attack as strike
from calculators.actionpoints.cells import special
from calculators.actionpoints.character import SIZES
from calculators.actionpoints.effects import with_implied
from calculators.actionpoints.fight import state
from calculators.actionpoints.fight.events import Events, owed_test
from calculators.actionpoints.fight.retired import Retired
from calculators.actionpoints.fight.state import AP, MOUNTED, Me, Round, armed_with, effects_of
from calculators.actionpoints.specials import STAYING_MOUNTED
from calculators.actionpoints.turn import BUDGET, Points, Weapon, weapon_class
from tableside.kit import Attack, Mark, Rules, Status, Tag, Turn, refuse, table

_UNARMED = {"weapon": "Unarmed attack"}


def _has_second_weapon(fight: Round, me: Me) -> bool:
    return me.other_weapon is not None and armed_with(me.using(me.other_weapon)) != "unarmed"


def _can_charge(fight: Round, me: Me) -> bool:
    return me.has(MOUNTED) and armed_with(me) == "polearm"


def _can_execute(fight: Round, me: Me) -> bool:
    return any("Incapacitated" in effects_of(one) and not one.has(state.DEAD) for one in fight.fighters)


class ActionPoints(Events, Retired, Rules[None]):
    attacks = (
        Attack(strike, "Armed", lambda fight, me: armed_with(me) != "unarmed"),
        Attack(strike, "Off hand", _has_second_weapon, off_hand=True),
        Attack(strike, "Unarmed", inputs=_UNARMED),
        Attack(strike, "Grapple", inputs={**_UNARMED, "special": "Grapple"}),
        Attack(strike, "Spit", inputs={"weapon": "Ranged attack", "special": "Spitting", "aim": "0"}),
        Attack(strike, "Mounted Charge", _can_charge, inputs={"special": "Mounted Charge"}),
        Attack(strike, "Execution", _can_execute, inputs={"special": "Execution", "aim": "0"}),
    )
    example = "actionpoints/sample-fighters"
    all_allowances = (AP, state.SHOT)
    has_off_hand = True

    @property
    def all_marks(self) -> Sequence[Mark]:
        effects = [state.effect_mark(row.name) for row in table("actionpoints/effects")]
        situations = [state.PRONE, MOUNTED, state.MOVING, state.BALANCING, *state.shelter_marks()]
        return [*effects, *situations, state.SURPRISED, state.DISARMED, state.FLESHROT]

    def join(
        self, points: Points = None, weapon: Weapon = "Light melee attack", surprised: bool = False, *, order: int = 0
    ) -> None:
        """Join

        Args:
            points: AP for a turn
            weapon: Kind of attack
            order: Initiative. Highest first; otherwise in joining order.
        """

    def on_join(self, fight: Round, me: Me) -> Me:
        return me.given(state.SURPRISED) if me.sheet["surprised"] else me

    def turns(self, fight: Round, me: Me) -> list[Turn]:
        order = me.sheet["order"]
        return [Turn((order,), f"Initiative {order}" if order else "")]

    def spent(self, fight: Round, me: Me) -> bool:
        return me.left(AP) == 0

    def on_damage(self, fight: Round, me: Me, amount: float, *, by_attack: bool) -> Me:
        me = super().on_damage(fight, me, amount, by_attack=by_attack)
        if amount and me.has(MOUNTED) and not by_attack:
            return me.given(replace(owed_test(STAYING_MOUNTED), ruling="actionpoints/damage"))
        return me

    def on_weapon_change(self, fight: Round, me: Me, weapon: str | None, *, off_hand: bool) -> Me:
        is_drawn = weapon_class(me.using(weapon).sheet["weapon"]) != "unarmed"
        if fight.round and weapon is not None and is_drawn and not me.holds(weapon):
            if not fight.acting(me):
                refuse(f"{me.name} can draw a weapon only in their own turn.", BUDGET, "actionpoints/drawing")
            me = state.pay_for(me, "Draw a handy weapon").without(state.DISARMED, weapon=weapon)
        return me.does("change weapon")

    def facts(self, fight: Round, me: Me, other: Me | None) -> dict[str, object]:
        is_on_turn = fight.acting(me) or not fight.round
        is_paired = armed_with(me) != "unarmed" and _has_second_weapon(fight, me)
        lead = SIZES.index(me.sheet["size"]) - SIZES.index(other.sheet["size"]) if other else 0
        return {
            "special": () if is_on_turn else ("Opportunity Attack",),
            "reloading": state.points_to_load(me) if is_on_turn and not me.has(MOUNTED) else 0,
            "paired": ("Dual Wielding",) if is_paired else (),
            "size": ("Large to Small" if lead > 0 else "Small to Large") if lead else None,
            "armed": _longest_reach(me),
        }

    def status(self, fight: Round, me: Me) -> Status:
        left = []
        if me.spent(AP) and not fight.acting(me):
            left.append(Tag(f"{me.spent(AP)} AP borrowed", special("Opportunity Attack").link))
        defences = {name: me.sheet[name.lower()] for name in ("Dodge", "Parry", "Toughness")}
        if known := [f"{name} {value}" for name, value in defences.items() if value is not None]:
            left.append(Tag(", ".join(known)))
        effects = effects_of(me)
        implied = [
            Tag(f"{name} (from {', '.join(causes)})", table("actionpoints/effects")[name].link)
            for name, causes in with_implied(effects).items()
            if name not in effects
        ]
        return Status(left, implied, fallen="Knockout" in effects or "Incapacitated" in effects)


def _longest_reach(me: Me) -> str | None:
    """What the fighter holds, as the Reach complication names it."""
    held = [me, me.using(me.other_weapon)]
    if any(armed_with(one) == "polearm" for one in held):
        return "Polearm"
    blades = [one for one in held if armed_with(one) == "melee"]
    if not blades:
        return None
    return "Knife" if all(one.sheet["knife"] for one in blades) else "Melee weapon"
