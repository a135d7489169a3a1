from dataclasses import dataclass
from typing import Annotated

from calculators.house.attack import attack
from tableside.kit import Attack, Fight, Fighter, Mark, Range, Rules, Turn, character, event

IN_COVER = Mark(
    "In cover", "house#attacking", until="start of turn", modifies={"position": "Target in cover"}, stays=True
)


@character(weapon=["damage_bonus"])
@dataclass(frozen=True)
class Character:
    skill: int = 3
    defence: int = 12
    speed: int = 10
    hit_points: int = 8
    damage_bonus: Annotated[int, Range(0, 9)] = 0


class Rounds(Rules[None]):
    attacks = (Attack(attack, chance="chance"),)
    example = "house/creatures"
    health_fields = ("hit_points",)
    all_marks = (IN_COVER,)

    def turns(self, fight: Fight[None], me: Fighter[None]) -> list[Turn]:
        return [Turn((me.sheet["speed"],), f"Speed {me.sheet['speed']}")]

    def spent(self, fight: Fight[None], me: Fighter[None]) -> bool:
        return True

    @event(when=lambda fight, me: fight.acting(me) and not me.has(IN_COVER))
    def take_cover(self, fight: Fight[None], me: Fighter[None]) -> Fighter[None]:
        return me.given(IN_COVER)
