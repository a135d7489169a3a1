"""The conditions that a fighter can have, and the checks that they can owe."""

from typing import Any

from calculators.fudge import names
from tableside.kit import FALLS, TURN, Mark, Owed

_MELEE = "table:fudge/melee-attack#"
ENGAGEMENT, FLIGHT = "fudge/melee#engagement", "fudge/melee#slipping-past-or-fleeing"
SECOND_STRIKE_RULE, POSITION = "fudge/methods#second-strike", "table:fudge/primary-actions#alter-position"
EVERYTHING = ("attack", "act")


def _circumstance(text: str, *facts: str, **more: Any) -> Mark:
    """A row of the tables of circumstances. Each of `facts` is named after a table, and picks the row in it."""
    rule = f"table:fudge/{facts[0].replace('_', '-')}#{text.lower().replace(' ', '-')}"
    return Mark(text, rule, modifies=dict.fromkeys(facts, text), **more)


def _condition(text: str, **more: Any) -> Mark:
    """A row of the conditions table, which lasts until the same phase of the next round."""
    rule = f"fudge/conditions#{text.lower()}"
    return Mark(text, rule, until="same point", modifies={"conditions": text}, button=True, **more)


PRONE = _circumstance("Prone", "melee_attack", "melee_defence", group="posture", stays=True, button=True)
KNEELING = _circumstance("Kneeling", "melee_attack", "melee_defence", group="posture", stays=True)
STANDING = Mark("Standing", POSITION, group="posture", shown=False)

# What befalls a fighter
STUNNED = _condition("Stunned", bars=["attack"])
NO_ATTACK = Mark("No attack, from a daze", "fudge/conditions#dazed", until="end of turn", bars=["attack"])
DAZED = _condition("Dazed", then=NO_ATTACK)
"""Its `then` comes on the fighter's next available phase, whether that is before the daze ends or after."""
LOSES_ACTION = Mark(
    "Loses an action",
    "table:fudge/effects",
    until="end of turn",
    bars=[TURN],
    ends_on=[FALLS],
    stacks=True,
    button=True,
)
KNOCKED_OUT = Mark("Knocked out", "fudge/methods#trip", bars=EVERYTHING, fallen=True)
DISTRACTED = Mark("Distraction Penalty", names.DISTRACTIONS, modifies={"distraction": 1}, amount=1, stays=True)
RESTRICTED = Mark("Restrictions", names.RESTRICTIONS, modifies={"restrictions": 1}, amount=1, stays=True, button=True)
GRIPPED = Mark("Gripped by", names.ESCAPING, bars=["move"], modifies={"moves": "Held in a grip"})
_HELPLESS = ("attack", "parry", "dodge", "move", "handle a weapon")
SUBDUED = Mark("Subdued", "fudge/grappling#subduing", ruling="fudge/subduing", bars=_HELPLESS, ends_with=GRIPPED.text)
ENTANGLED = Mark("Entangled", "fudge/grappling#escaping-bonds", ruling="fudge/entangled", bars=_HELPLESS)

# Their weapon
DISARMED = Mark("Disarmed", names.DISARM, on_weapon=True, bars=["attack", "parry", "load"], button=True)
BROKEN = Mark("Weapon broken", names.DISARM, on_weapon=True, bars=DISARMED.bars, lingers=True)
LET_GO = Mark("Not in hand", "table:fudge/secondary-actions#draw-weapon", on_weapon=True, bars=DISARMED.bars)

# Where they are
ENGAGED = Mark("Engaged with", ENGAGEMENT, ruling="fudge/engaged", ends_on=[FALLS])
FLANKING = Mark("Flanking", f"{_MELEE}flanking", group="position", ends_on=[FALLS])
BEHIND = Mark("Behind", f"{_MELEE}rear", group="position", ends_on=[FALLS])
POSITIONS = {names.FLANKING: FLANKING, names.REAR: BEHIND}
COVER = _circumstance("Partial cover", "missile_defence", ends_on=["move"], stays=True, button=True)
BAD_GROUND = _circumstance("Treacherous ground", "melee_attack", stays=True)
BLIND = Mark("Blind", f"{_MELEE}blind", group="sight", button=True)
HALF_BLIND = Mark("Partially blinded", f"{_MELEE}partially-blinded", group="sight")
SURPRISED = _circumstance("Surprised", "melee_defence", until="start of turn", stays=True)
PASSIVE = Mark("Passive", "table:fudge/melee-defence#passive", ends_on=["act"], button=True)

# What they are doing
_HALTS = (FALLS, PRONE.text, GRIPPED.text, ENTANGLED.text)
_JOLTS = (*_HALTS, STUNNED.text, LOSES_ACTION.text)
_LOSSES = (DISARMED.text, BROKEN.text)
MOVING = _circumstance("Moving", "missile_defence", until="start of turn", ends_on=_HALTS, stays=True)
CHARGING = _circumstance("Charging", "melee_attack", "melee_defence", until="end of round", ends_on=_JOLTS, shown=False)
WHIRLING = Mark(
    "Whirling",
    names.WHIRLWIND_RULE,
    until="start of turn",
    ends_on=(*_HALTS, STUNNED.text, TURN),
    modifies={"defence_moves": names.WHIRLWIND},
)
AIMING = Mark("Aiming", names.AIMING, ends_on=(*_JOLTS, *_LOSSES, *EVERYTHING, DAZED.text), shown=False)
OPEN = Mark("Open to attack", SECOND_STRIKE_RULE, until="start of turn", modifies={"openings": names.OPEN})
FEINTED = Mark("Has feinted", "fudge/melee#feint", until="end of turn", ends_on=["attack"], modifies={"feint": True})
SPLIT = Mark("At two foes", "fudge/two-weapons#double-attack", until="end of turn", modifies={"moves": names.TWO_FOES})


def _parried(text: str, **modifies: bool) -> Mark:
    """What lets a fighter try one Disarm, for no action, on the foe whose attack they have parried."""
    rule, ends_on = "fudge/methods#disarm-after-a-parry", (*EVERYTHING, FALLS)
    return Mark(text, rule, until="end of turn", ends_on=ends_on, group="parried", modifies=modifies, shown=False)


def _guard(name: str, rule: str, *ends_on: str) -> Mark:
    """A parry or dodge that is up. Its `amount` is how many attacks it covers."""
    ends_on += (FALLS, TURN, ENTANGLED.text, SUBDUED.text, PASSIVE.text)
    return Mark(name, rule, until="start of turn", ends_on=ends_on, group="guard", shown=False)


PARRIED = _parried("Has parried", after_parry=True)
PARRIED_BLUNDER = _parried("Has parried a critical failure by", after_parry=True, after_critical=True)
DODGE = _guard(names.DODGE, names.DODGING)
PARRY = _guard(names.PARRY, names.PARRYING, *_LOSSES)
HALF_PARRY = _guard(names.HALF_PARRY, "fudge/defence#half-parry", *_LOSSES, OPEN.text)
GUARDS = (DODGE, PARRY, HALF_PARRY)

_CAUGHT_UP = Mark(FLANKING.text, FLIGHT, until="end of next turn", group="position")
BLOCKING = Owed("Opposed Agility to catch", FLIGHT, ends_on=[FALLS], passes=_CAUGHT_UP)
KEEPING_FEET = Owed("Agility check or fall", names.ESCAPING, ends_on=[FALLS], fails=PRONE)

NAMED = (
    *(PRONE, KNEELING, STUNNED, DAZED, LOSES_ACTION, KNOCKED_OUT, DISTRACTED, RESTRICTED, GRIPPED, SUBDUED, ENTANGLED),
    *(DISARMED, BROKEN, COVER, BAD_GROUND, BLIND, HALF_BLIND, SURPRISED, PASSIVE, MOVING, FEINTED),
    *(PARRIED, PARRIED_BLUNDER),
)
"""Those that the game master or an attack gives by name."""
