"""What a fight remembers about a machine: its state, the marks that it can bear, and what it can use up."""

from dataclasses import dataclass, replace

from calculators.mobilesuit.common import key_number
from tableside.kit import Allowance, Fight, Fighter, Mark, table

ACTIONS = "mobilesuit/turns#actions"
RELOADING = "mobilesuit/weapons#reloading"
DEFAULT_RANGE = "Medium Range"
USE = "use that weapon"


@dataclass(frozen=True)
class State:
    initiative: int | None
    arena: bool
    tie_place: int = 0
    """Among equal initiatives, the highest goes first. 0 until the game master settles the tie."""
    target: int | None = None
    streak: int = 0


Me = Fighter[State]
Battle = Fight[State]

COUNTER = Mark("May counter", "mobilesuit/parrying#parrying", until="end of next turn", ends_on=["attack"], stacks=True)
CRITICAL_COUNTER = replace(COUNTER, text="Critical parry: may counter", modifies={"critical_parry": True})
DISARMED = Mark("Disarmed", "mobilesuit/weapons#dropped-weapons", on_weapon=True, bars=[USE])
DROPPED = replace(DISARMED, text="Dropped", button=True)
RELOADED = Mark("Reloaded this turn", RELOADING, on_weapon=True, until="end of turn", bars=[USE])
WEAR = Mark("Durability lost", "table:mobilesuit/damage#club-wear", on_weapon=True, lingers=True)
GRAPPLING = Mark("Grappling", "mobilesuit/redirecting#when-redirection-is-barred", modifies={"grapple": True})
UNSEEN = Mark("Unseen", "table:mobilesuit/accuracy#ambush", ends_on=["attack"], modifies={"ambush": True}, button=True)
FLYING = Mark("Flying or weightless", "table:mobilesuit/accuracy#kick", modifies={"flying": True}, stays=True)

ATTACK = Allowance(
    "Attack",
    rule=ACTIONS,
    ruling="mobilesuit/actions",
    resets="start of turn",
    unit="attack",
    refusal="A turn holds only one single-weapon attack.",
    shown="on turn",
)
DUAL_WIELD = Allowance(
    "Dual Wield",
    rule="mobilesuit/weapons#dual-wielding",
    resets="start of turn",
    unit="Dual Wield",
    refusal="A Dual Wield may be made only once a turn.",
    shown="never",
)
ACTION = Allowance("Other actions", lambda me: None, ACTIONS, resets="end of turn", unit="action", shown="never")
SWIFT = replace(ACTION, text="Swift actions", unit="swift action")
RELOADS = Allowance(
    "Reloads left",
    lambda me: key_number("Reload limit"),
    RELOADING,
    ruling="mobilesuit/reloads",
    refusal="{name} has used every reload that a suit has for all its weapons.",
)
SHOTS = Allowance(
    "Shots",
    lambda me: me.sheet["shots"],
    RELOADING,
    on_weapon=True,
    loads_in=lambda me: me.sheet["reload_value"],
    refusal="{name}'s gun is empty.",
)


def range_mark(name: str) -> Mark:
    return Mark(f"{name}:", table("mobilesuit/ranges")[name].link, modifies={"distance": name})


def is_disarmed(me: Me) -> bool:
    """Whether any weapon, in hand or not, has been lost to a fumble."""
    return any(mark.text == DISARMED.text for mark in me.conditions)


def in_arena(fight: Battle) -> bool:
    return any(fighter.state.arena for fighter in fight.fighters)


def others(fight: Battle, me: Me) -> list[Me]:
    return [fighter for fighter in fight.fighters if fighter.id != me.id]


def is_tied(fight: Battle, me: Me) -> bool:
    rivals = [(fighter.state.initiative, fighter.state.tie_place) for fighter in others(fight, me)]
    return me.state.initiative is not None and (me.state.initiative, me.state.tie_place) in rivals


def flanks(attacker: Me, defender: Me) -> bool:
    return defender.state.target not in (None, attacker.id)
