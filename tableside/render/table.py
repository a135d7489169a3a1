"""A table as a captioned figure."""

import re

from tableside.kit.html.markup import attributes, escape
from tableside.kit.ladder import Ladder
from tableside.kit.links import element_id, href
from tableside.kit.text import plain
from tableside.render.cells import cell_html, is_its_own_html
from tableside.render.creatures import is_creatures
from tableside.render.lists import list_html
from tableside.render.rolling import roll_controls, rolls_data, with_titles_linked
from tableside.render.rows import rows_html
from tableside.render.rulings import house_rules_bar
from tableside.sources import Project
from tableside.sources.model import TableSource

LONG_FROM_ROWS = 16
"""A shorter table is taken in at a glance, so it has no filter, sorting or download to get in the way."""
PAGED_FROM_ROWS = 250
ROWS_IN_A_PAGE = 50
"""Laying rows out is what costs a browser time and memory. Those on other pages are in the HTML, but not laid out."""
# In pixels, as `30-tables.css` sets a table on a phone 360 wide, and in a page's column on a desktop.
PHONE_WIDTH, DESKTOP_WIDTH = 328, 900
_LETTER, _BOLD_LETTER, _HEADER_LETTER, _BUTTON, _IMAGE, _ADD_BUTTON, _PADDING = 7.8, 8.6, 7.4, 44, 96, 160, 8
_LONG_CELL = 60


def table_html(project: Project, name: str, anchored: bool = True) -> str:
    """A copy that is not `anchored` has no ids, and its rows link to the table's own page."""
    return figure_html(project, project.source(name), anchored)


def figure_html(project: Project, source: TableSource, anchored: bool) -> str:
    source = with_titles_linked(project, source)
    table = source.table
    shown = [at for at in range(len(table.columns)) if at not in source.hidden]
    creatures = is_creatures(project, table)
    layout = _layout(source, shown, creatures)
    is_long = (len(table) >= LONG_FROM_ROWS or bool(source.entries)) and layout != "list"
    is_paged = is_long and len(table) >= (2 * ROWS_IN_A_PAGE if source.entries else PAGED_FROM_ROWS) and not source.grid
    units = _units(project, source)
    # Amounts in mixed units cannot be compared at a glance, however few they are.
    has_amounts = units is not None and len(table) > 2 and layout != "list"
    sortable = source.headed and not source.grid and (is_long or has_amounts)
    across = any(roll.across for roll in source.rolls)
    labelled = layout == "cards" and source.headed and (len(shown) > 2 or across)
    figure = attributes(
        class_="ts-table",
        id=element_id(table.link) if anchored else None,
        data_table=table.id,
        data_ruleset=source.ruleset,
        data_layout=layout,
        data_across=across,
        data_narrow=layout == "cards" and _is_stat_blocks(source, shown),
        data_sortable=sortable,
        data_ladder=_ladder(project, source) if sortable else None,
        data_units=units if sortable else None,
        data_page_size=ROWS_IN_A_PAGE if is_paged else None,
        data_rolls=rolls_data(source, shown),
    )
    title = escape(plain(source.title))
    download = f'<a {href(f"csv:{table.id}")} download aria-label="Download {title} as CSV">CSV</a>' if is_long else ""
    caption = f'<span class="ts-title">{cell_html(source.title)}</span><span class="ts-tools">{download}</span>'
    finders = roll_controls(source, title)
    if is_long and not source.grid:
        hint = f"Filter {len(table):,} rows" if is_paged else "Filter"
        finders += f'<input type="search" class="ts-filter" placeholder="{hint}" aria-label="Filter {title}">'
    anchored = anchored and not source.entries  # An entry's row leads to the entry.
    if layout == "list":
        content = list_html(project, source, anchored)
    else:
        rows = list(rows_html(project, source, shown, labelled=labelled, anchored=anchored, creatures=creatures))
        body = f"<tbody>{''.join(rows[:ROWS_IN_A_PAGE] if is_paged else rows)}</tbody>"
        if is_paged:
            body += f'<tbody class="ts-rest">{"".join(rows[ROWS_IN_A_PAGE:])}</tbody>'
        scroll = f' tabindex="0" role="group" aria-label="{title}"' if layout == "grid" else ""
        content = (
            f'<div class="ts-scroll"{scroll}><table class="ts-data" aria-label="{title}">'
            f"{_head(source, shown, creatures)}{body}</table></div>"
        )
    notes = "".join(f"<li>{cell_html(note)}</li>" for note in source.notes)
    return "".join(
        [
            f"<figure{figure}><figcaption>{caption}</figcaption>",
            house_rules_bar(table),
            f'<div class="ts-finders ts-ui">{finders}</div>' if finders else "",
            content,
            f'<ol class="ts-notes">{notes}</ol>' if notes else "",
            "</figure>",
        ]
    )


def _head(source: TableSource, shown: list[int], creatures: bool) -> str:
    if not source.headed:
        return ""
    cells = "".join(f'<th scope="col">{cell_html(source.table.columns[at])}</th>' for at in shown)
    over_buttons = "<td></td>" if creatures else ""
    return f"<thead><tr>{cells}{over_buttons}</tr></thead>"


def _layout(source: TableSource, shown: list[int], creatures: bool) -> str:
    """How the table meets a phone: as it is (`plain` or `list`), each row stacked (`cards`), or scrolling (`grid`)."""
    if source.rolls and source.rolls[0].as_list and not source.hidden:
        return "list"
    if source.grid or any(roll.second and roll.second.across for roll in source.rolls):
        return "grid"
    width = _ADD_BUTTON if creatures else 0.0
    for at in shown:
        width += _width(source, at, first=at == shown[0])
        if width > PHONE_WIDTH:
            return "cards"
    return "plain"


def _is_stat_blocks(source: TableSource, shown: list[int]) -> bool:
    """Whether the rows are too wide for a desktop as well, and so are cards there too."""
    if len(shown) <= 8:
        return False
    wordy = sum(any(len(row[at]) > _LONG_CELL for row in source.table.cells[:200]) for at in shown)
    return wordy > 2 or sum(_width(source, at, first=False) for at in shown) > 1.5 * DESKTOP_WIDTH


def _width(source: TableSource, column: int, first: bool) -> float:
    """About how many pixels a column needs: room for its longest word, and for its longest cell in three lines."""
    cells = [row[column] for row in source.table.cells[:200]]
    written = " ".join(cells)
    if not is_its_own_html(written):
        cells = list(map(plain, cells))
    letters = max(_longest_word(" ".join(cells)), max(map(len, cells), default=0) / 3)
    header = _longest_word(plain(source.table.columns[column]))
    button = _BUTTON if any(one.column == column for one in source.modifiers) else 0
    image = _IMAGE if "![" in written else 0
    return max(letters * (_BOLD_LETTER if first else _LETTER), header * _HEADER_LETTER, button, image) + _PADDING


def _longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _ladder(project: Project, source: TableSource) -> dict[str, int] | None:
    """The ruleset's level words with their values, when the table has any to sort by."""
    ruleset = project.rulesets.get(source.ruleset)
    if not (ruleset and ruleset.ladder):
        return None
    with project.active():
        levels = {word.lower(): value for value, word in Ladder(ruleset.ladder).levels.items()}
    words = tuple(levels)
    used = any(cell.lower().startswith(words) for row in source.table.cells for cell in row)
    return levels if used else None


def _units(project: Project, source: TableSource) -> list[dict[str, float]] | None:
    """The ruleset's scales of units in which the table has amounts, in lower case."""
    ruleset = project.rulesets.get(source.ruleset)
    if not (ruleset and ruleset.units):
        return None
    text = "\n".join("\n".join(row) for row in source.table.cells).lower()
    scales = [{unit.lower(): worth for unit, worth in scale.items()} for scale in ruleset.units]

    def has_amount(unit: str) -> bool:
        return bool(re.search(rf"[\d¼-¾]\s?{re.escape(unit)}s?(?!\w)|(?<!\w){re.escape(unit)}\s?\d", text))

    return [scale for scale in scales if any(map(has_amount, scale))] or None
