"""Every creature is loaded as Add to fight would load it."""

from collections.abc import Iterator

from tableside.kit.fight.creatures import fault_in, is_creatures
from tableside.sources import Project
from tableside.sources.problems import Problem


def check_creatures(project: Project) -> Iterator[Problem]:
    """A page may rightly give a stat in words, so an entry that cannot join is only a warning."""
    for source in project.tables.values():
        tracker = project.code.trackers.get(source.ruleset)
        if not (tracker and is_creatures(tracker, source.table)):
            continue
        for row in source.table:
            fault = fault_in(tracker, row)
            if fault and source.entries:
                entry = source.entries[row.index]
                message = f"{row.name} has no Add to fight. {fault}"
                yield Problem(project.pages[entry.page].file, entry.line, message, "creature", "warning")
            elif fault:
                yield Problem(
                    source.file, source.lines[row.index], f"{row.name} cannot join a fight. {fault}", "creature"
                )
