"""Whether a name from outside the fight, such as one in a dice log, could be a fighter's."""

import re
from typing import Any

from tableside.kit.fight.model import Fight, Fighter


def could_be(name: str, me: Fighter[Any], fight: Fight[Any]) -> bool:
    """`Ann of Altdorf` could be Ann, and `#3` Goblin 3. A number says nothing against a fighter who is in no pack."""
    given, own = _words(name), _words(me.name)
    if not any(word.isdigit() for word in own):
        if any(_words(other.name) == own | {"2"} for other in fight.fighters):
            own.add("1")
        else:
            given = {word for word in given if not word.isdigit()}
    return given <= own or own <= given


def _words(name: str) -> set[str]:
    return set(re.findall(r"\d+|[^\W\d]+", name.casefold()))
