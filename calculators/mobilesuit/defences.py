"""Which defences an attack allows. Each `*_refusal` gives the reason why not, or None if the defence is allowed."""

from typing import Annotated

from calculators.mobilesuit.common import Weight, size_of
from calculators.mobilesuit.weapons import EXPLOSIVE, MELEE_INCOMING, Guard, Incoming
from tableside.kit import Forbidden, From, Pick, Result, Row, Step, When, calculator, refuse, ruling, table

Hit = Annotated[str, Pick("mobilesuit/hits")]
PARRY = "mobilesuit/parrying#parrying"
INTERCEPT = "mobilesuit/parrying#intercepting"
REDIRECT = "mobilesuit/redirecting#redirection-roll"
PARRY_BARS = "mobilesuit/parrying#when-a-parry-is-barred"
REDIRECT_BARS = "mobilesuit/redirecting#when-redirection-is-barred"
IN_MELEE = When("incoming", *MELEE_INCOMING)


def refusal_step(defence: str, refusal: Forbidden) -> Step:
    return Step(f"No {defence}. {refusal.reason}", rule=refusal.rule, ruling=refusal.ruling)


def enforce(refusal: Forbidden | None) -> None:
    """Stop with this refusal, if there is one and the game master has not overruled it."""
    if refusal:
        refuse(refusal.reason, refusal.rule, refusal.ruling)


def parry_refusal(
    incoming: Incoming, hit: str, guard: Guard, *, size: Row | None, enemy_size: Row | None
) -> Forbidden | None:
    if incoming not in MELEE_INCOMING:
        return Forbidden("Only a melee attack can be parried.", PARRY_BARS)
    if refusal := _hit_refusal(hit, "Parry or intercept", "parried", "mobilesuit/critical-defence"):
        return refusal
    if guard == "No melee weapon":
        return Forbidden("A parry needs a melee weapon in hand. Draw one first.", PARRY_BARS)
    if incoming == "Unarmed" and ruling("mobilesuit/parry-unarmed").choice != "allowed":
        return Forbidden("A parry needs both machines to hold melee weapons.", PARRY_BARS, "mobilesuit/parry-unarmed")
    if size and enemy_size and size["Cannot parry"] == enemy_size.name:
        return Forbidden("A light weapon cannot parry a heavy one.", size.link, "mobilesuit/weights")
    if incoming != "Beam saber" or guard == "Beam-resistant or heat weapon":
        return None
    decided_by = "mobilesuit/saber-parry" if guard == "Saber" else ""
    if decided_by and ruling(decided_by).choice == "allowed":
        return None
    return Forbidden("Only a beam-resistant or heat weapon parries a beam saber.", PARRY_BARS, decided_by)


def intercept_refusal(incoming: Incoming, hit: str, gun: bool) -> Forbidden | None:
    if incoming not in EXPLOSIVE:
        return Forbidden("Only an explosive shot can be intercepted.", INTERCEPT, "mobilesuit/intercept")
    if refusal := _hit_refusal(hit, "Parry or intercept", "intercepted", "mobilesuit/critical-defence"):
        return refusal
    return None if gun else Forbidden("Intercepting needs a ranged weapon.", INTERCEPT)


def redirect_refusal(hit: str, grapple: bool) -> Forbidden | None:
    if grapple:
        return Forbidden("Machines in a grapple cannot redirect each other's attacks.", REDIRECT_BARS)
    return _hit_refusal(hit, "Redirect", "redirected")


def _hit_refusal(hit: str, column: str, verb: str, decided_by: str = "") -> Forbidden | None:
    row = table("mobilesuit/hits")[hit]
    if row[column].casefold() != "no":
        return None
    article = "An" if row.name[0] in "AEIOU" else "A"
    return Forbidden(f"{article} {row.name.lower()} cannot be {verb}.", row.link, decided_by)


@calculator
def defences(
    incoming: Incoming = "Melee weapon",
    hit: Hit = "Hit",
    guard: Annotated[Guard, IN_MELEE] = "Melee weapon",
    weight: Annotated[Weight, IN_MELEE, From("defender", "melee_weight")] = None,
    enemy_weight: Annotated[Weight, IN_MELEE, From("attacker", "melee_weight")] = None,
    gun: Annotated[bool, When("incoming", *EXPLOSIVE)] = True,
    grapple: bool = False,
) -> Result:
    """Which defences are allowed?

    Args:
        incoming: Attacked with.
        hit: Kind of hit.
        guard: Defender holds.
        weight: Defender's weapon weight.
        enemy_weight: Attacker's weapon weight.
        gun: Defender has a ranged weapon.
        grapple: Grappling each other.
    Returns:
        parry: Parry.
        intercept: Intercept.
        redirect: Redirect.
    """
    size, enemy_size = size_of(weight, "weight"), size_of(enemy_weight, "enemy_weight")
    refusals = {
        "parry": parry_refusal(incoming, hit, guard, size=size, enemy_size=enemy_size),
        "intercept": intercept_refusal(incoming, hit, gun),
        "redirect": redirect_refusal(hit, grapple),
    }
    rules = {"parry": PARRY, "intercept": INTERCEPT, "redirect": REDIRECT}
    steps = [
        refusal_step(name, refusal) if refusal else Step(f"May {name}.", rule=rules[name])
        for name, refusal in refusals.items()
    ]
    allowed = {name: refusal is None for name, refusal in refusals.items()}
    notes = []
    if allowed["parry"] and None in (weight, enemy_weight):
        notes.append("Enter both weights to be sure: a light weapon cannot parry a heavy one.")
    choices = " or ".join(name for name in allowed if allowed[name])
    answer = f"The defender may {choices}" if choices else "No defence is allowed"
    return Result(allowed, steps, answer, notes=notes, said=tuple(allowed))
