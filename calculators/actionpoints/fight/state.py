"""The marks that a fighter can bear, what they can use up, and what spending AP does to them."""

from calculators.actionpoints.turn import BUDGET, refuse_barred_action, refuse_illegal_aim, weapon_class
from tableside.kit import TURN, Allowance, Fight, Fighter, Mark, table

Me = Fighter[None]
Round = Fight[None]

RELOADS = {"Bow or sling": "Reload bow or sling", "Crossbow": "Reload crossbow"}
_COMPLICATIONS = "actionpoints/attacking#complications"
_SPECIAL = "table:actionpoints/specials#"

SURPRISED = Mark(
    "Surprised",
    "actionpoints/specials#surprise",
    until="end of round",
    bars=[TURN, "act"],
    modifies={"surprised": True},
    button=True,
)
PRONE = Mark("Prone", _COMPLICATIONS, modifies={"situation": "Prone Opponent"}, stays=True, button=True)
MOVING = Mark(
    "Moving",
    _COMPLICATIONS,
    ruling="actionpoints/staying",
    until="start of turn",
    modifies={"moving": "Moving Target"},
    stays=True,
)
MOUNTED = Mark("Mounted", "actionpoints/specials#mounted", modifies={"mounted": True}, stays=True, button=True)
BALANCING = Mark("Balancing", _COMPLICATIONS, ends_on=[MOUNTED.text], modifies={"balancing": 1}, stays=True)
DISARMED = Mark("Disarmed", f"{_SPECIAL}disarm-arm", on_weapon=True, modifies={"disarmed": True}, button=True)
AIMING = Mark(
    "AP of aim:",
    f"{_SPECIAL}aim",
    on_weapon=True,
    ends_on=["attack", "change weapon", MOUNTED.text, DISARMED.text],
    modifies={"aim": 1},
)
FLESHROT = Mark("Fleshrot", f"{_SPECIAL}stinking-blade", lingers=True)
DEAD = Mark("Dead", f"{_SPECIAL}execution", fallen=True, lingers=True)

AP = Allowance("AP", lambda me: me.sheet["points"], BUDGET, resets="end of turn", unit="AP")
SHOT = Allowance(
    "Shots ready",
    rule="table:actionpoints/costs",
    ruling="actionpoints/loading",
    on_weapon=True,
    loads_in=lambda me: price_of(reload_action(me)) if reload_action(me) else 0,
    refusal="{name} must reload first.",
    shown="once used",
)


def effect_mark(name: str) -> Mark:
    link, lingers = table("actionpoints/effects")[name].link, name in ("Bleeding out", "Incapacitated")
    return Mark(name, link, modifies={"effects": name}, button=True, lingers=lingers)


def effects_of(me: Me) -> list[str]:
    """The effects on a fighter, less those that are only implied."""
    return [row.name for row in table("actionpoints/effects") if me.has(Mark(row.name))]


def shelter_marks() -> list[Mark]:
    """Each case of cover and of darkness, which stays on a target once an attack has picked it."""
    ends_on = {"Cover": ["travel"], "Darkness": []}
    return [
        Mark(row.name, row.link, group=group, ends_on=acts, modifies={group.lower(): row["Case"]}, stays=True)
        for group, acts in ends_on.items()
        for row in table("actionpoints/complications").where("Complication", group)
    ]


def armed_with(me: Me) -> str:
    """The class of the weapon in use."""
    return "unarmed" if me.has(DISARMED) else weapon_class(me.sheet["weapon"])


def reload_action(me: Me) -> str:
    """The action that loads the weapon in use, or nothing if it needs none. A sheet's blank goes by its name."""
    kind = me.sheet["loads_as"] or ("Crossbow" if "crossbow" in me.weapon.casefold() else "Bow or sling")
    return RELOADS.get(kind, "") if armed_with(me) == "ranged" else ""


def points_to_load(me: Me) -> int:
    """The AP that the weapon in use still needs before it can shoot."""
    return int(SHOT.loads_in(me) - me.loading(SHOT)) if reload_action(me) and me.spent(SHOT) else 0


def price_of(action: str) -> int:
    return table("actionpoints/costs")[action].number("AP")


def pay(me: Me, points: int) -> Me:
    return me.does("act").spend(AP, points)


def toggled(me: Me, mark: Mark) -> Me:
    return me.without(mark) if me.has(mark) else me.given(mark)


def pay_for(me: Me, action: str) -> Me:
    refuse_barred_action(action, effects_of(me))
    return pay(me, price_of(action)).does(table("actionpoints/costs")[action]["Class"])


def take_action(me: Me, action: str) -> Me:
    me = pay_for(me, action)
    if action == "Aim":
        refuse_illegal_aim(me.sheet["weapon"], me.has(MOUNTED))
        return me.given(AIMING, amount=1 + me.amount(AIMING))
    if action == "Stand up or fall prone":
        return toggled(me, PRONE)
    return me.without(DISARMED, weapon=me.weapon) if action == "Draw a handy weapon" else me
