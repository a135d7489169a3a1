"""A table as a captioned figure."""

from tableside.kit.html.markup import attributes, escape, roll_data
from tableside.kit.ladder import Ladder
from tableside.kit.links import element_id, href
from tableside.kit.notation import dice
from tableside.kit.text import plain
from tableside.render.cells import cell_html
from tableside.render.modifiers import modifier_html
from tableside.sources import Project
from tableside.sources.model import RollColumn, TableSource
from tableside.sources.modifiers import modifier_cells

FILTER_FROM_ROWS = 12
# In pixels, as `30-tables.css` sets a table on a phone 360 wide.
PHONE_WIDTH = 328
_LETTER, _BOLD_LETTER, _HEADER_LETTER, _BUTTON, _PADDING = 7.8, 8.6, 7.4, 44, 8


def table_html(project: Project, name: str, anchored: bool = True) -> str:
    """A copy that is not `anchored` has no ids, and its rows link to the table's own page."""
    source = project.source(name)
    table = source.table
    shown = [at for at in range(len(table.columns)) if at not in source.hidden]
    layout = _layout(source, shown)
    figure = attributes(
        class_="ts-table",
        id=element_id(table.link) if anchored else None,
        data_table=table.id,
        data_ruleset=source.ruleset,
        data_layout=layout,
        data_ladder=_ladder(project, source),
    )
    title = escape(plain(source.title))
    tools = f'<a {href(f"csv:{table.id}")} download aria-label="Download {title} as CSV">CSV</a>'
    caption = (
        f'<figcaption><span class="ts-title">{cell_html(source.title)}</span><span class="ts-tools">{tools}</span>'
    )
    head = "".join(f'<th scope="col">{cell_html(table.columns[at])}</th>' for at in shown)
    notes = "".join(f"<li>{cell_html(note)}</li>" for note in source.notes)
    scroll = f' tabindex="0" role="group" aria-label="{title}"' if layout in ("grid", "wide") else ""
    return (
        f"<figure{figure}>{caption}</figcaption>{_finders(source, title)}"
        f'<div class="ts-scroll"{scroll}><table class="ts-data" aria-label="{title}"><thead><tr>{head}</tr></thead>'
        f"<tbody>{_rows(source, shown, layout, anchored)}</tbody></table></div>"
        + (f'<ol class="ts-notes">{notes}</ol>' if notes else "")
        + "</figure>"
    )


def _finders(source: TableSource, title: str) -> str:
    """The box for a roll, and the filter."""
    spans, roll = source.table.spans, source.roll
    parts = []
    if spans:
        # Some phones' number pads have no minus key.
        signed = any(end is not None and end < 0 for row in spans for span in row for end in span)
        box = attributes(
            inputmode=None if signed else "numeric",
            placeholder=roll.dice if roll else "Number",
            data_zero=_zero(roll) if roll else None,
        )
        parts.append(f'<input type="text" class="ts-rolled"{box} autocomplete="off" aria-label="Result on {title}">')
    if roll and not roll.lookup_only:
        button = attributes(type="button", data_dice=roll_data(dice(roll.dice)))
        parts.append(f'<button{button} aria-label="Roll on {title}">Roll</button>')
    if len(source.table) >= FILTER_FROM_ROWS and not source.grid:
        parts.append(f'<input type="search" class="ts-filter" placeholder="Filter" aria-label="Filter {title}">')
    return f'<div class="ts-finders ts-ui">{"".join(parts)}</div>' if parts else ""


def _zero(roll: RollColumn) -> int | None:
    """What a typed `0` or `00` stands for, where the dice settle it. A modified roll can be a true nought."""
    die = dice(roll.dice)
    if die.low <= 0:
        return 0
    return die.high if die.high in (10, 100, 1000) and die.low == 1 and not roll.lookup_only else None


def _rows(source: TableSource, shown: list[int], layout: str, anchored: bool) -> str:
    table = source.table
    prefix = element_id(table.link)
    labelled = layout == "cards" and len(shown) > 2
    openings = [f'<td data-label="{escape(plain(table.columns[at]))}">' if labelled else "<td>" for at in shown[1:]]
    modifiers = modifier_cells(source)
    rows = []
    for row, (cells, anchor) in enumerate(zip(table.cells, table.anchors, strict=True)):
        name, *others = [
            modifier_html(modifiers[row, at], cell_html(cells[at])) if (row, at) in modifiers else cell_html(cells[at])
            for at in shown
        ]
        link = f'href="#{prefix}--{anchor}"' if anchored else href(f"{table.link}#{anchor}")
        if name and "<a " not in name and "<button " not in name:
            name = f'<a class="ts-row" {link}>{name}</a>'
        else:
            name += f' <a class="ts-row" {link} aria-label="Link to this row">#</a>'
        rest = "".join([f"{opening}{html}</td>" for opening, html in zip(openings, others, strict=True)])
        marks = f' id="{prefix}--{anchor}"' if anchored else ""
        if table.spans:
            marks += attributes(data_spans=list(table.spans[row]))
        rows.append(f'<tr{marks}><th scope="row">{name}</th>{rest}</tr>')
    return "".join(rows)


def _layout(source: TableSource, shown: list[int]) -> str:
    """How the table meets a phone: as it is (`plain`), each row stacked (`cards`), or scrolling (`grid`, `wide`)."""
    if source.grid:
        return "grid"
    if sum(_width(source, at, first=at == shown[0]) for at in shown) <= PHONE_WIDTH:
        return "plain"
    return "cards" if len(shown) <= 8 else "wide"


def _width(source: TableSource, column: int, first: bool) -> float:
    """About how many pixels a column needs: room for its longest word, and for its longest cell in three lines."""
    cells = {plain(row[column]) for row in source.table.cells[:200]}
    letters = max(_longest_word(" ".join(cells)), max(map(len, cells), default=0) / 3)
    header = _longest_word(plain(source.table.columns[column]))
    button = _BUTTON if any(one.column == column for one in source.modifiers) else 0
    return max(letters * (_BOLD_LETTER if first else _LETTER), header * _HEADER_LETTER, button) + _PADDING


def _longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _ladder(project: Project, source: TableSource) -> dict[str, int] | None:
    """The ruleset's level words with their values, when the table has any to sort by."""
    ruleset = project.rulesets.get(source.ruleset)
    if not (ruleset and ruleset.ladder):
        return None
    with project.active():
        levels = {word.lower(): value for value, word in Ladder(ruleset.ladder).levels.items()}
    used = any(cell.lower().startswith(tuple(levels)) for row in source.table.cells for cell in row)
    return levels if used else None
