"""A roll table that is shown as the numbered list which its author wrote."""

from tableside.kit.html.markup import attributes
from tableside.kit.links import element_id
from tableside.render.rows import column_html
from tableside.sources import Project
from tableside.sources.model import TableSource


def list_html(project: Project, source: TableSource, anchored: bool) -> str:
    """Each item has two parts, as the table's row has. The first repeats its marker, for a roll to quote."""
    table = source.table
    items = []
    for (number, _), anchor, entry in zip(
        table.cells, table.anchors, column_html(project, source, 1).cells, strict=True
    ):
        marks = attributes(id=f"{element_id(table.link)}--{anchor}" if anchored else None, value=int(number))
        items.append(f"<li{marks}><span hidden>{number}</span><span>{entry}</span></li>")
    return f'<ol class="ts-list">{"".join(items)}</ol>'
