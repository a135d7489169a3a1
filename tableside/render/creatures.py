"""Add to fight, for the rows of a table whose columns are the fields of its ruleset's sheet."""

from tableside.kit.fight import creatures
from tableside.kit.fight.tracker import MAX_FIGHTERS, Tracker
from tableside.kit.html.markup import attributes
from tableside.kit.tables import Row, Table
from tableside.sources import Project

_COUNT = f'<input type="number" value="1" min="1" max="{MAX_FIGHTERS}" inputmode="numeric" aria-label="How many">'


def is_creatures(project: Project, table: Table) -> bool:
    tracker = _tracker(project, table)
    with project.active():
        return tracker is not None and creatures.is_creatures(tracker, table)


def creature(project: Project, row: Row) -> dict[str, object] | None:
    """What a `data-creature` button holds, as JSON. None when the creature could not join with its own numbers."""
    ruleset = row.table.id.partition("/")[0]
    tracker = project.code.trackers[ruleset]
    with project.active():
        if creatures.fault_in(tracker, row):
            return None
        return {"ruleset": ruleset, "event": creatures.join_event(tracker, row)}


def add_button(project: Project, row: Row) -> str:
    joining = creature(project, row)
    if joining is None:
        return ""
    marks = attributes(type="button", data_creature=joining, aria_label=f"Add to fight: {row.name}")
    return f'<span class="ts-adding">{_COUNT}<button{marks}>Add to fight</button></span>'


def _tracker(project: Project, table: Table) -> Tracker | None:
    ruleset = table.id.partition("/")[0]
    return project.code.trackers.get(ruleset) if f"tracker:{ruleset}" in project.homes else None
