"""The events that only stored fights still hold."""

from typing import Annotated

from calculators.actionpoints.cells import figure, special
from calculators.actionpoints.fight import state
from calculators.actionpoints.fight.events import EffectName
from calculators.actionpoints.fight.state import Me, Round, effect_mark, take_action
from tableside.kit import Mark, Owed, Pick, ending, retired


def _first_test(me: Me) -> Owed | None:
    """Plain damage called for no roll when these events were recorded, so one that cites a ruling is not meant."""
    return next((mark for mark in me.conditions if isinstance(mark, Owed) and not mark.ruling), None)


class Retired:
    rearm = ending(state.DISARMED)
    move = retired(lambda self, fight, me: take_action(me, "Move"), "Move")
    aim = retired(lambda self, fight, me: take_action(me, "Aim"), "Aim")
    attack = retired(lambda self, fight, me: take_action(me, me.sheet["weapon"]), "Pays for a plain attack")
    mount = retired(lambda self, fight, me: state.toggled(me, state.MOUNTED), "Mount or dismount")
    end_effect = retired(lambda self, fight, me: me.without(*map(effect_mark, state.effects_of(me))), "End effect")

    @retired
    def act(self, fight: Round, me: Me, action: Annotated[str, Pick("actionpoints/costs")] = "Recover") -> Me:
        """Other action"""
        return take_action(me, action)

    @retired
    def opportunity(self, fight: Round, me: Me) -> Me:
        """Pays for an Opportunity Attack"""
        return state.pay(me, figure(special("Opportunity Attack"), "# AP"))

    @retired
    def effect(self, fight: Round, me: Me, name: EffectName = "Shaken") -> Me:
        return state.toggled(me, effect_mark(name))

    @retired
    def pass_test(self, fight: Round, me: Me) -> Me:
        """Roll passed"""
        test = _first_test(me)
        return me.ending(test) if test else me

    @retired
    def fail_test(self, fight: Round, me: Me) -> Me:
        """Roll failed"""
        test = _first_test(me)
        return me.ending(test).given(test.fails) if test and isinstance(test.fails, Mark) else me
