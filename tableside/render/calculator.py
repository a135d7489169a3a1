"""A calculator as a form that already holds the result of its defaults."""

from tableside.kit.calculators import Calculator
from tableside.kit.errors import BadInputs
from tableside.kit.html.fields import fields_html, fields_in_sight
from tableside.kit.html.markup import attributes, escape
from tableside.kit.html.result import result_html
from tableside.kit.links import element_id, href
from tableside.kit.markers import Roll
from tableside.kit.report import Report
from tableside.kit.text import plain
from tableside.render.copy import COPY_BUTTONS
from tableside.render.table import table_html
from tableside.sources import Project

# In pixels, as the styles set a calculator on a phone.
_SCREEN, _FRAME, _HALF_WIDTH_FIELD, _DIE, _STEP, _BAR = 640, 300, 50, 85, 32, 21
_UNFOLD = '<details class="ts-unfold"><summary>Working</summary></details>'


def calculator_html(project: Project, id: str, prefix: str = "") -> str:
    """A `prefix` keeps the ids of a second copy in one page apart."""
    calculator = project.calculator(id)
    anchor = prefix + element_id(f"calculator:{id}")
    try:
        made = project.report(id, {})
        result, asks = result_html(made), made["asks"]
    except BadInputs:
        made = None
        result, asks = {"answer": "Fill in the fields.", "next": "", "working": ""}, []
    with project.active():
        is_short = made is not None and not calculator.grid and _height(calculator, made) > _SCREEN
        fields = fields_html(calculator.fields, anchor, "short" if is_short else "calculator", asks, result["next"])
    form = attributes(
        class_="ts-calculator",
        id=anchor,
        data_calculator=id,
        data_ruleset=id.partition(".")[0],
        data_short=is_short,
        data_state="loading",
        aria_label=calculator.title,
        autocomplete="off",
        novalidate=True,
    )
    summary = escape(calculator.docstring.summary)
    return (
        f'<form{form}><div class="ts-heading">'
        f'<a class="ts-title" {href(f"calculator:{id}")}>{escape(calculator.title)}</a>'
        '<span class="ts-tools"><button type="reset">Reset</button></span></div>'
        f'<div class="ts-answer" role="status">{result["answer"]}</div>'
        '<div class="ts-body">'
        '<noscript><p class="ts-note">This is the starting result. Changing it needs JavaScript.</p></noscript>'
        f'<div class="ts-inputs">{summary and f"<p>{summary}</p>"}{fields}{_grid(project, calculator, prefix)}</div>'
        f'<div class="ts-output">{_UNFOLD if is_short else ""}'
        f'<div class="ts-working">{result["working"]}</div>{COPY_BUTTONS}</div></div></form>'
    )


def _height(calculator: Calculator, made: Report) -> int:
    """About how tall the whole form would be."""
    fields = fields_in_sight(calculator.fields, made["asks"])
    inputs = sum(_DIE if field.marker(Roll) else _HALF_WIDTH_FIELD for field in fields)
    bars = sum(len(odds["chances"]) + 2 for odds in made["odds"])
    has_tiles = any(value["text"] and not value["said"] for value in made["shown"])
    lines = len(made["steps"]) + len(made["notes"]) + bool(made["rulings"]) + 2 * has_tiles
    return _FRAME + inputs + _STEP * lines + _BAR * bars


def _grid(project: Project, calculator: Calculator, prefix: str) -> str:
    if not (grid := calculator.grid):
        return ""
    source = project.source(grid.table)
    table = source.table
    shown = [at for at in range(len(table.columns)) if at not in source.hidden]
    sets = attributes(
        class_="ts-picker",
        data_rows=grid.rows,
        data_columns=grid.columns,
        data_row_values=[plain(row[shown[0]]) for row in table.cells],
        data_column_values=[plain(table.columns[at]) for at in shown],
    )
    blocks = (block for page in project.pages.values() for block in page.directives)
    alone = not any(block.kind == "table" and block.name == grid.table for block in blocks)
    return f"<div{sets}>{table_html(project, grid.table, anchored=alone and not prefix)}</div>"
