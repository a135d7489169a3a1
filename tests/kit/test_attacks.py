"""The attack panel's work, and what stored fights keep, on a small game made for the purpose."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal

import pytest

from tableside.checks.trackers import try_every_event
from tableside.kit import (
    Attack,
    Effect,
    Fact,
    Forbidden,
    From,
    Pick,
    Result,
    Roll,
    Rules,
    Status,
    Table,
    Tag,
    Turn,
    calculator,
    character,
    dice,
    effect,
    event,
    refuse,
    table,
)
from tableside.kit.errors import TablesideError
from tableside.kit.fight.attacks import chance_against, resolve
from tableside.kit.fight.creatures import is_creatures, join_event
from tableside.kit.fight.replay import Replay
from tableside.kit.fight.requests import answer_fight
from tableside.kit.fight.tracker import Tracker
from tableside.kit.tables import tables_from
from tableside.testing import NEXT, attack, do, join, named, tags

Gear = Annotated[str | None, Pick("gear")]
Marks = tuple[Literal["Prone", "Flanked", "Dark"], ...]


@calculator
def swing(
    roll: Annotated[int | None, Roll("d6")] = None,
    skill: Annotated[int, From("attacker", "skill")] = 0,
    harm: Annotated[int, From("attacker", "harm")] = 1,
    gear: Annotated[Gear, From("defender", "gear")] = None,
    marks: Annotated[Marks, Fact("defender", "marks")] = (),
    stunned: Annotated[bool, Fact("attacker", "stunned")] = False,
    asleep: bool = False,
) -> Result:
    """A d6, the skill and one for each mark must reach 5. Gear soaks damage."""
    if asleep:
        raise Forbidden("Asleep.")
    if stunned:
        refuse("Stunned.")
    bonus = skill + len(marks)
    if roll is None:
        return Result({"chance": (dice("d6") + bonus).at_least(5)}, asks=["roll"])
    soak = table("gear")[gear].number("Soak") if gear else 0
    hurt = [Effect.damage("defender", harm - soak), Effect("defender", "trip")] if roll + bonus >= 5 else []
    return Result({"hit": bool(hurt)}, asks=["roll"], effects=[Effect("attacker", "act"), *hurt])


@character(weapon=["harm"])
@dataclass(frozen=True)
class Sheet:
    skill: int = 0
    harm: int = 1
    gear: Gear = None


@dataclass(frozen=True)
class State:
    speed: int
    stunned: bool
    actions: int = 1
    prone: bool = False


class Brawl(Rules[State]):
    attacks = (Attack(swing, "Swing", chance="chance"),)

    def join(self, speed: int = 0, stunned: bool = False) -> State:
        return State(speed, stunned)

    def turns(self, fight, me):
        gear = me.sheet["gear"]
        return [Turn((me.state.speed - (table("gear")[gear].number("Weight") if gear else 0),))]

    def status(self, fight, me):
        return Status([Tag(f"{me.state.actions} left")], [Tag("Prone")] if me.state.prone else [])

    def facts(self, fight, me, other):
        return {"marks": ("Prone",) if me.state.prone else (), "stunned": me.state.stunned}

    def start_turn(self, fight, me):
        return replace(me.state, actions=1)

    def spent(self, fight, me):
        return not me.state.actions

    @event(when=lambda fight, me: me.state.actions > 0)
    def act(self, fight, me):
        return replace(me.state, actions=max(0, me.state.actions - 1))

    @effect
    def trip(self, fight, me):
        return replace(me.state, prone=True)


TRACKER = Tracker(Brawl(), Sheet)
WEAPONS = [{"name": "Club", "fields": {"harm": "3"}}, {"name": "Axe", "fields": {"harm": "5"}}]
START = [
    join("A", speed=9, skill=1) | {"weapons": WEAPONS},
    join("B", speed=5, gear="Mail"),
    join("C", speed=3, stunned="true"),
    NEXT,
]


def gear(*rows):
    return tables_from(lambda name: Table(name, ("Gear", "Soak", "Weight"), rows))


@pytest.fixture(autouse=True)
def _tables():
    with gear(("Mail", "2", "1")):
        yield


def test_an_attack_is_one_event_that_hurts_spends_and_moves_on():
    fight = TRACKER.play(START)
    made = attack(TRACKER, fight, "A", "B", weapon="Axe", roll=4)
    after = TRACKER.apply(fight, made.event)
    assert tags(TRACKER, after, "B") == "1 left | Prone | Damage 3"
    assert after.now.fighter == 2

    repeat = resolve(TRACKER, after, {"who": 1})
    assert (repeat.attacker.weapon, repeat.defender.name, repeat.filled["marks"]) == ("Axe", "B", "Prone")
    # Skill 1 needs a 4, and a 3 against the prone.
    chances = [chance_against(TRACKER, after, repeat, named(after, name)) for name in "BC"]
    assert chances == [Fraction(4, 6), Fraction(3, 6)]


def test_a_new_target_replaces_the_old_ones_facts_and_keeps_the_game_masters_own():
    fight = TRACKER.play([*START, do("trip", 2)])
    first = attack(TRACKER, fight, "A", "B", marks="Prone;Dark", skill=4, roll=2)
    second = resolve(TRACKER, fight, {"who": 1, "target": 3, "inputs": first.inputs, "filled": first.filled})
    assert [second.inputs[name] for name in ("marks", "gear", "skill", "roll")] == ["Dark", "", "4", "2"]


def test_a_removed_chip_stays_removed():
    made = attack(TRACKER, TRACKER.play([*START, do("trip", 2)]), "A", "B", marks="", roll=3)
    assert made.report["values"] == {"hit": False}


@pytest.mark.parametrize(("who", "before"), [("C", []), ("A", [do("act", 1)])])
def test_a_refusal_stops_the_attack_until_it_is_overruled(who, before):
    fight = TRACKER.play([*START, *before])
    assert attack(TRACKER, fight, who, "B", roll=6).event is None
    made = attack(TRACKER, fight, who, "B", roll=6, overruled=True)
    assert "Prone" in tags(TRACKER, TRACKER.apply(fight, made.event), "B")
    assert made.event["log"]["text"].endswith("(overruled)")


def test_past_a_refusal_that_the_code_cannot_pass_the_game_master_gives_the_outcome():
    fight = TRACKER.play(START)
    plan = {"who": 1, "target": 2, "inputs": {"asleep": "true"}, "effects": [do("take-damage", 2, amount=7)]}
    assert resolve(TRACKER, fight, plan).event is None
    assert named(resolve(TRACKER, fight, {**plan, "overruled": True}).after, "B").damage == 7


def test_a_correction_changes_what_it_names_and_keeps_what_has_happened():
    correction = {"do": "correct-sheet", "who": 3, "name": "Cy", "inputs": {"speed": "20", "stunned": "false"}}
    fight = TRACKER.play([*START, do("trip", 3), do("take-damage", 3, amount=2), correction])
    assert (named(fight, "Cy").state, named(fight, "Cy").damage) == (State(20, False, 1, True), 2)


def test_a_free_condition_lasts_its_rounds():
    events = [*START, do("add-condition", 2, text="On fire", rounds=2), *[NEXT] * 5]
    assert "On fire" in tags(TRACKER, TRACKER.play(events), "B")
    assert "On fire" not in tags(TRACKER, TRACKER.play([*events, NEXT]), "B")


def test_a_pack_joins_as_one_event_and_the_fallen_lose_their_turns():
    fight = TRACKER.play([join("Goblin") | {"count": 3}, do("mark-fallen", 1), NEXT])
    assert ([me.name for me in fight.fighters], fight.now.fighter) == (["Goblin", "Goblin 2", "Goblin 3"], 2)


def stored_fight():
    """Round 2 with B to act, after A has done 3 - 2 damage to B."""
    replay = Replay(TRACKER)
    hit = attack(TRACKER, TRACKER.play(START), "A", "B", roll=6).event
    replay.play([*START, hit, NEXT, NEXT, NEXT])
    return replay.events


def test_an_edited_table_rewrites_neither_a_wound_nor_the_turn():
    events = stored_fight()
    with gear(("Mail", "0", "9")):
        fight, changed = Replay(TRACKER).play(events)
    assert (fight.round, fight.now.fighter, named(fight, "B").damage, changed) == (2, 2, 1, ())


def test_a_renamed_row_keeps_the_fighter_and_the_round():
    events = stored_fight()
    with gear(("Chain", "2", "1")):
        fight, changed = Replay(TRACKER).play(events)
    assert (fight.round, fight.now.fighter, named(fight, "B").damage) == (2, 2, 1)
    assert changed == ('B\'s Gear was "Mail", which no longer fits. It is now none.',)


def test_an_effect_that_is_gone_costs_only_itself():
    events = stored_fight()
    events[4]["effects"][2]["do"] = "topple"
    fight, changed = Replay(TRACKER).play(events)
    assert (fight.round, tags(TRACKER, fight, "B")) == (2, "1 left | Damage 1")
    assert len(changed) == 1
    assert "topple" in changed[0]


def test_a_checkpoint_stands_for_its_events_in_its_own_version_only():
    events = stored_fight()
    whole = answer_fight({"events": events, "keep": 6}, Brawl, Sheet, "v1")
    rest = {"events": events[6:], "checkpoint": whole["checkpoint"], "version": "v1"}
    assert answer_fight(rest, Brawl, Sheet, "v1")["html"] == whole["html"]
    assert answer_fight(rest, Brawl, Sheet, "v2") == {"stale": True}


def test_only_a_table_of_sheets_is_one_of_creatures():
    beasts = Table("beasts", ("Beast", "Speed", "Skill", "Harm", "Weapon name"), (("Wolf", "+4", "–", "2", "Bite"),))
    assert is_creatures(TRACKER, beasts)
    assert not is_creatures(TRACKER, Table("weapons", ("Weapon", "Harm", "Speed", "Price"), ()))
    [wolf] = TRACKER.play([join_event(TRACKER, beasts["Wolf"])]).fighters
    assert (wolf.name, wolf.state.speed, wolf.sheet["skill"], wolf.sheet["harm"], wolf.weapon) == (
        "Wolf",
        4,
        0,
        2,
        "Bite",
    )


def test_the_check_plays_an_event_that_is_offered_only_after_another():
    class Faulty(Brawl):
        @event(when=lambda fight, me: me.state.prone)
        def stand(self, fight, me, quickly: Literal["yes", "no"]):
            return table("gear")["Boots"]

    list(try_every_event(TRACKER))
    with pytest.raises(TablesideError, match='no row "Boots"'):
        list(try_every_event(Tracker(Faulty(), Sheet)))
