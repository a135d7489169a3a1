"""What a calculator imports. Standard library only, so it runs on CPython and in the browser alike."""

from typing import TYPE_CHECKING

from tableside.kit.calculators import Grid, calculator
from tableside.kit.distribution import Dice
from tableside.kit.effects import Effect
from tableside.kit.errors import BadInput, Forbidden, TableError
from tableside.kit.ladder import Ladder
from tableside.kit.markers import Fact, From, Group, Lines, Other, Pick, Range, Roll, Stands, Tray, Was, When, Words
from tableside.kit.notation import dice
from tableside.kit.play import Play, played
from tableside.kit.refusals import refuse
from tableside.kit.report import percent, text_of
from tableside.kit.results import Modifier, Next, Odds, Result, Step, Total
from tableside.kit.tables import Row, Table, ruling, table
from tableside.kit.text import number

if TYPE_CHECKING:
    from tableside.kit.fight import (
        FALLS,
        TURN,
        Allowance,
        Attack,
        Fight,
        Fighter,
        Mark,
        Owed,
        Rules,
        Slot,
        Status,
        Tag,
        Turn,
        Weapon,
        character,
        effect,
        ending,
        event,
        giving,
        retired,
    )
    from tableside.kit.fight.settings_rules import SettingsRules
else:

    def __getattr__(name: str) -> object:
        """The fight's names are loaded on first use, so that a calculator without them starts sooner."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "SettingsRules":
            from tableside.kit.fight.settings_rules import SettingsRules

            return SettingsRules
        from tableside.kit import fight

        return getattr(fight, name)


__all__ = [
    "FALLS",
    "TURN",
    "Allowance",
    "Attack",
    "BadInput",
    "Dice",
    "Effect",
    "Fact",
    "Fight",
    "Fighter",
    "Forbidden",
    "From",
    "Grid",
    "Group",
    "Ladder",
    "Lines",
    "Mark",
    "Modifier",
    "Next",
    "Odds",
    "Other",
    "Owed",
    "Pick",
    "Play",
    "Range",
    "Result",
    "Roll",
    "Row",
    "Rules",
    "SettingsRules",
    "Slot",
    "Stands",
    "Status",
    "Step",
    "Table",
    "TableError",
    "Tag",
    "Total",
    "Tray",
    "Turn",
    "Was",
    "Weapon",
    "When",
    "Words",
    "calculator",
    "character",
    "dice",
    "effect",
    "ending",
    "event",
    "giving",
    "number",
    "percent",
    "played",
    "refuse",
    "retired",
    "ruling",
    "table",
    "text_of",
]
