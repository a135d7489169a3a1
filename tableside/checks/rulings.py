"""What rulings say of the tray."""

from collections.abc import Iterator

from tableside.kit.errors import TableError
from tableside.sources import Project
from tableside.sources.problems import Problem
from tableside.sources.tables.adjustments import adjustments_of
from tableside.sources.tables.rulings import all_rulings


def check_rulings(project: Project) -> Iterator[Problem]:
    for row in all_rulings(project):
        try:
            adjustments_of(project, row)
        except TableError as error:
            source = project.source(row.table.id)
            yield Problem(source.file, source.lines[row.index], str(error), "ruling")
