"""The rules of a ruleset that has no Python: a plain tracker, with whatever `fight` in `ruleset.yml` adds."""

from collections.abc import Mapping, Sequence
from dataclasses import field, make_dataclass, replace
from typing import Annotated, Any, ClassVar

from tableside.kit.distribution import Dice
from tableside.kit.fight.marks import Mark, whole
from tableside.kit.fight.model import Fight, Fighter, Status, Turn
from tableside.kit.fight.rules import Attack, Rules, character, event
from tableside.kit.fight.settings import SIDES, TO_HIT, FightSettings, field_name
from tableside.kit.fight.settings_attack import NO_ROLL, Input, attack_calculator, docstring, split_damage, with_inputs
from tableside.kit.markers import Range, Roll
from tableside.kit.notation import dice

__all__ = ["FightSettings", "SettingsRules", "with_settings"]

_ROLL, _PLACE = "initiative_roll", "place_in_order"
_DEEP = Mark("Lasting damage", lingers=True, shown=False)
"""Its amount is the damage that has gone past the first pool of health, and that healing therefore leaves."""


class SettingsRules(Rules[int]):
    """Subclass this to go beyond the settings. A fighter's state says how early their side has chosen to go."""

    settings: ClassVar[FightSettings] = FightSettings()
    sheet: ClassVar[type]
    """The character that the settings make."""

    @property
    def all_marks(self) -> Sequence[Mark]:
        return [*(Mark(name, rule, button=True) for name, rule in self.settings.conditions.items()), _DEEP]

    def health(self, me: Fighter[int]) -> dict[str, float]:
        """What is left of each pool that the fighter has, by its name in the settings."""
        deep = self._deep(me)
        left, damage = {}, me.damage - deep
        for at, (label, size) in enumerate(self._pools(me).items()):
            left[label] = whole(max(0, size - damage))
            damage = max(0, damage - size) if at else deep
        return left

    def turns(self, fight: Fight[int], me: Fighter[int]) -> Sequence[Turn]:
        if self.settings.order == SIDES:
            side = [one for one in fight.fighters if one.side == me.side] or [me]
            return [Turn((max(one.state for one in side), not me.side, -side[0].id))]
        formula = self.settings.initiative
        if not self.settings.order:
            parts = [me.sheet[_PLACE]]
        else:
            parts = [me.sheet[_ROLL]] if formula.dice else []
            parts += [formula.number, *(stat.sign * (me.sheet[stat.name] or 0) for stat in formula.stats)]
        return [Turn(()) if None in parts else Turn((sum(parts),), f"Initiative {sum(parts)}")]

    def status(self, fight: Fight[int], me: Fighter[int]) -> Status:
        sizes = self._pools(me)
        if len(sizes) < 2:
            return Status()
        return Status(health=", ".join(f"{label} {left} of {sizes[label]}" for label, left in self.health(me).items()))

    def facts(self, fight: Fight[int], me: Fighter[int], other: Fighter[int] | None) -> Mapping[str, object]:
        attack = self.settings.attack
        if attack is None:
            return {}
        damage = me.sheet.get(field_name(attack.weapon_dice)) if attack.weapon_dice else dice(attack.dealt.dice or "0")
        rolled, bonus = split_damage(damage, attack.keep_highest) if damage else (None, None)
        return {"damage_dice": rolled, "damage_bonus": (bonus or None) if rolled else bonus}

    def on_healing(self, fight: Fight[int], me: Fighter[int], amount: float) -> Fighter[int]:
        """Healing fills only the first pool. The others have a button of their own."""
        if deep := self._deep(me):
            first = next(iter(self._pools(me).values()))
            return replace(me, damage=deep + max(0, min(first, me.damage - deep) - amount)).given(_DEEP, amount=deep)
        return super().on_healing(fight, me, amount)

    @event(when=lambda fight, me: me.has(_DEEP))
    def recover(self, fight: Fight[int], me: Fighter[int], amount: Annotated[int, Range(1)] = 1) -> Fighter[int]:
        """Recover lasting damage"""
        deep = self._deep(me)
        me = replace(me.without(_DEEP), damage=me.damage - min(amount, deep))
        return me.given(_DEEP, amount=deep - amount) if deep > amount else me

    def _pools(self, me: Fighter[int]) -> dict[str, int]:
        sizes = {label: me.sheet[field_name(label)] for label in self.settings.health}
        return {label: size for label, size in sizes.items() if size is not None}

    def _deep(self, me: Fighter[int]) -> float:
        first, *others = list(self._pools(me).values()) or [0]
        kept = me.mark(_DEEP)
        return min(sum(others), max(me.damage - first, (kept and kept.amount) or 0))


def _go_first(self: SettingsRules, fight: Fight[int], me: Fighter[int]) -> int:
    """This side goes first"""
    return max(one.state for one in fight.fighters) + 1


def with_settings(base: type[SettingsRules], ruleset: str, settings: FightSettings) -> type[SettingsRules]:
    """`base` with the sheet, the attack and the health that the settings give, where it has none of its own."""
    stats = [Input(field_name(label), int | None, label) for label in settings.labels()]
    order = []
    if die := settings.initiative.dice:
        order = [Input(_ROLL, Annotated[int | None, Roll(die)], f"Initiative {die}")]
    elif not settings.order:
        order = [Input(_PLACE, int | None, "Initiative. The highest goes first")]

    def join(self: SettingsRules, **sheet: object) -> int:
        return 0

    with_inputs(join, "Join", [*stats, *order], skip=1)
    members: dict[str, Any] = {"join": join, "health_fields": tuple(map(field_name, settings.health))}
    if settings.attack:
        members["attacks"] = (Attack(attack_calculator(ruleset, settings.attack), chance="chance"),)
    members = {name: member for name, member in members.items() if getattr(base, name) is getattr(Rules, name)}
    if settings.order == SIDES:
        members["go_first"] = event(when=_has_other_sides)(_go_first)
    members |= {"settings": settings, "sheet": _sheet(settings, stats), "__module__": base.__module__}
    return type(base.__name__, (base,), members)


def _has_other_sides(fight: Fight[int], me: Fighter[int]) -> bool:
    return any(one.side != me.side for one in fight.fighters)


def _sheet(settings: FightSettings, stats: Sequence[Input]) -> type:
    weapon = []
    if attack := settings.attack:
        if any(stat.name == field_name(TO_HIT) for stat in attack.stats):
            weapon.append(Input(field_name(TO_HIT), int | None, TO_HIT))
        if attack.weapon_dice:
            weapon.append(Input(field_name(attack.weapon_dice), Dice | None, f"{attack.weapon_dice}. Such as 1d6 + 2"))
        if attack.roll:
            weapon.append(Input(NO_ROLL, bool, "No attack roll", False))
    fields = [*stats, *weapon]
    made = make_dataclass("Character", [(one.name, one.type, field(default=one.default)) for one in fields])
    made.__doc__ = docstring("Character", fields)
    return character(weapon=[one.name for one in weapon])(made)
