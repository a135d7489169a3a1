"""What a calculator imports. Standard library only, so it runs on CPython and in the browser alike."""

from tableside.kit.calculators import Grid, calculator
from tableside.kit.distribution import Dice
from tableside.kit.effects import Effect
from tableside.kit.errors import BadInput, Forbidden
from tableside.kit.fight.model import Attack, Fight, Fighter, Rules, Slot, Status, Tag, Turn, character, effect, event
from tableside.kit.ladder import Ladder
from tableside.kit.markers import Fact, From, Group, Lines, Other, Pick, Range, Roll, Stands, Tray, Was, When, Words
from tableside.kit.notation import dice
from tableside.kit.refusals import refuse
from tableside.kit.report import percent
from tableside.kit.results import Modifier, Next, Odds, Result, Step, Total
from tableside.kit.tables import Row, Table, ruling, table

__all__ = [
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
    "Modifier",
    "Next",
    "Odds",
    "Other",
    "Pick",
    "Range",
    "Result",
    "Roll",
    "Row",
    "Rules",
    "Slot",
    "Stands",
    "Status",
    "Step",
    "Table",
    "Tag",
    "Total",
    "Tray",
    "Turn",
    "Was",
    "When",
    "Words",
    "calculator",
    "character",
    "dice",
    "effect",
    "event",
    "percent",
    "refuse",
    "ruling",
    "table",
]
