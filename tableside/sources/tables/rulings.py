"""The rulings that pages link to."""

from tableside.kit.errors import TablesideError
from tableside.kit.links import Target
from tableside.kit.tables import IN_FORCE, Row, in_force
from tableside.kit.text import nearest
from tableside.sources.project import Project


def ruling_row(project: Project, ruling: Target) -> Row:
    table = project.table(ruling.name)
    if ruling.anchor not in table.anchors:
        raise TablesideError(f'There is no ruling "{ruling.anchor}".{nearest(ruling.anchor, table.anchors)}')
    return Row(table, table.anchors.index(ruling.anchor))


def rule_in_force(project: Project, ruling: Target) -> str:
    """The sentence that a link with no words of its own prints, as a cell's Markdown."""
    row = ruling_row(project, ruling)
    sentence = in_force(row)
    if not sentence:
        raise TablesideError(
            f'The ruling "{row.name}" in {project.source(ruling.name).file} has nothing under "{IN_FORCE}". '
            "Fill that in, or put words in this link."
        )
    return sentence


def all_rulings(project: Project) -> list[Row]:
    return [row for id, source in project.tables.items() if is_rulings(id) for row in source.table]


def is_rulings(table: str) -> bool:
    return table.rpartition("/")[2] == "rulings"
