"""Which defences an attack allows. Each check raises Forbidden with the rule that bars its defence."""

from collections.abc import Callable
from typing import Annotated, Literal

from calculators.mobilesuit.common import Weight, weight_class
from tableside.kit import Forbidden, From, Pick, Result, Step, When, calculator, ruling, table

Incoming = Literal["Melee weapon", "Beam saber", "Unarmed", "Missile or bazooka", "Explosive cannon", "Other shot"]
Guard = Literal["Melee weapon", "Beam-resistant or heat weapon", "No melee weapon"]
Hit = Annotated[str, Pick("mobilesuit/hits")]
MELEE = ("Melee weapon", "Beam saber", "Unarmed")
PARRY_BARS = "mobilesuit/parrying#when-a-parry-is-barred"
INTERCEPT = "mobilesuit/parrying#intercepting"
REDIRECT_BARS = "mobilesuit/redirecting#when-redirection-is-barred"


def check_parry(incoming: Incoming, hit: str, guard: Guard, weight: int | None, enemy_weight: int | None) -> None:
    size = None if weight is None else weight_class(weight, "weight")
    enemy_size = None if enemy_weight is None else weight_class(enemy_weight, "enemy_weight")
    if incoming not in MELEE:
        raise Forbidden("Only a melee attack can be parried.", PARRY_BARS)
    _check_hit(hit, "Parry or intercept", "parried", "mobilesuit/critical-defence")
    if guard == "No melee weapon":
        raise Forbidden("A parry needs a melee weapon in hand. Draw one first.", PARRY_BARS)
    if incoming == "Unarmed" and ruling("mobilesuit/parry-unarmed").choice != "allowed":
        raise Forbidden("A parry needs both machines to hold melee weapons.", PARRY_BARS, "mobilesuit/parry-unarmed")
    if size and enemy_size and size["Cannot parry"] == enemy_size.name:
        raise Forbidden("A light weapon cannot parry a heavy one.", size.link, "mobilesuit/weights")
    if incoming == "Beam saber" and guard != "Beam-resistant or heat weapon":
        raise Forbidden("Only a beam-resistant or heat weapon parries a beam saber.", PARRY_BARS)


def check_intercept(incoming: Incoming, hit: str, gun: bool) -> None:
    if incoming not in ("Missile or bazooka", "Explosive cannon"):
        raise Forbidden("Only an explosive shot can be intercepted.", INTERCEPT, "mobilesuit/intercept")
    _check_hit(hit, "Parry or intercept", "intercepted", "mobilesuit/critical-defence")
    if not gun:
        raise Forbidden("Intercepting needs a ranged weapon.", INTERCEPT)


def check_redirect(hit: str, grapple: bool) -> None:
    _check_hit(hit, "Redirect", "redirected")
    if grapple:
        raise Forbidden("Machines in a grapple cannot redirect each other's attacks.", REDIRECT_BARS)


def _check_hit(hit: str, column: str, verb: str, decided_by: str = "") -> None:
    row = table("mobilesuit/hits")[hit]
    if row[column].casefold() == "no":
        article = "An" if row.name[0] in "AEIOU" else "A"
        raise Forbidden(f"{article} {row.name.lower()} cannot be {verb}.", row.link, decided_by)


@calculator
def defences(
    incoming: Incoming = "Melee weapon",
    hit: Hit = "Hit",
    guard: Annotated[Guard, When("incoming", *MELEE)] = "Melee weapon",
    weight: Annotated[Weight, When("incoming", *MELEE), From("defender", "melee_weight")] = None,
    enemy_weight: Annotated[Weight, When("incoming", *MELEE), From("attacker", "melee_weight")] = None,
    gun: Annotated[bool, When("incoming", "Missile or bazooka", "Explosive cannon")] = True,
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
        grapple: In a grapple. With this attacker.
    Returns:
        parry: Parry.
        intercept: Intercept.
        redirect: Redirect.
    """
    checks: dict[str, tuple[Callable[[], None], str]] = {
        "parry": (lambda: check_parry(incoming, hit, guard, weight, enemy_weight), "mobilesuit/parrying#parrying"),
        "intercept": (lambda: check_intercept(incoming, hit, gun), INTERCEPT),
        "redirect": (lambda: check_redirect(hit, grapple), "mobilesuit/redirecting#redirection-roll"),
    }
    allowed: dict[str, bool] = {}
    steps = []
    for name, (check, rule) in checks.items():
        try:
            check()
        except Forbidden as bar:
            allowed[name] = False
            steps.append(Step(f"No {name}. {bar.reason}", rule=bar.rule, ruling=bar.ruling))
        else:
            allowed[name] = True
            steps.append(Step(f"May {name}.", rule=rule))
    choices = " or ".join(name for name in allowed if allowed[name])
    unweighed = allowed["parry"] and None in (weight, enemy_weight)
    notes = ["Enter both weights to be sure: a light weapon cannot parry a heavy one."] if unweighed else []
    return Result(allowed, steps, f"The defender may {choices}" if choices else "No defence is allowed", notes=notes)
