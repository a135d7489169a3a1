"""The names of the rows, and the places of the rules, that several modules speak of."""

FULL, PRIMARY, SECONDARY = ACTIONS = ("Full", "Primary", "Secondary")
"""The kinds of action, from the one that asks most of a fighter's round."""

BASE, DODGE, UNAWARE = "Base defence", "Dodge", "Unaware"
PARRY, HALF_PARRY = PARRIES = ("Parry", "Half-Parry")
GUARDS = (DODGE, *PARRIES)
"""The defences that cost an action, and cover only so many attacks."""

STRIKE, BASH, THRUST, THROW, TRIP = "Strike", "Bash", "Thrust", "Throw", "Trip"
GRAPPLE, ENTANGLE = "Grapple", "Entangle"

# Rows of the modifiers table
SECONDARY_PHASE, OFF_HAND, TWO_FOES = "Secondary phase", "Off hand", "Two weapons at two foes"
SECOND_STRIKE, OPEN, WHIRLWIND = "Second Strike", "Target made a Second Strike", "Whirlwind Attack"
EXTRA_SHOT, RUNNING = "Quick shot, extra shot", "Running Shot, at a run"

# Rows of the tables of circumstances
FLANKING, REAR, CHARGING, PASSIVE, INTO_MELEE = "Flanking", "Rear", "Charging", "Passive", "Firing into melee"

# Rows of the Bash and the damage tables
AT_ATTACKER, POINTLESS = "Target charging the attacker", "Thrust without a point"

# Full actions, and which of two weapons are used
FULL_ACTION, CHARGE, CLOSE, FLEE, WALK, RUN = "Full action", "Charge", "Close to Engage", "Turn and flee", "Walk", "Run"
QUICK_SHOT, LOAD = "Quick shot", "Load Crossbow"
PRIMARY_WEAPON, SECONDARY_WEAPON = "Primary", "Secondary"
BOTH_ADDED, BOTH_DOUBLED = "Both, added", "Both, twice as many"

THE_ROUND, FULL_ACTIONS = "fudge/actions#the-round", "fudge/actions#full-actions"
PARRYING, DODGING, LIMITS = "fudge/defence#parrying", "fudge/defence#dodging", "fudge/defence-limits"
DISTRACTIONS, RESTRICTIONS = "fudge/conditions#distractions", "fudge/conditions#restrictions"
WOUNDS, DISARM, AIMING = "fudge/conditions#wounds", "fudge/methods#disarm", "fudge/shooting#aiming"
LEARNING, HURLING = "fudge/specializations#learning-and-using-one", "fudge/specializations#hurling-strike"
QUICK_SHOT_RULE, WHIRLWIND_RULE = "fudge/specializations#quick-shot", "fudge/specializations#whirlwind-attack"
ESCAPING = "fudge/grappling#escaping-a-grip"
