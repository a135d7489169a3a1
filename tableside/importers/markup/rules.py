"""What the importer's markdown-it rules share."""

from collections.abc import Sequence

from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tableside.importers.ledger import Ledger
from tableside.importers.markup.tags import MADE, mend_tags

ENDS_A_PARAGRAPH: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote"]}


def line_of(state: StateBlock, number: int) -> str:
    """A line without its indent."""
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def push_line(state: StateBlock, html: str, number: int) -> None:
    """Add a line of HTML, which may hold Markdown."""
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = f"{html}<!-- --> ", [number, number + 1], []


def push_table(state: StateBlock, rows: Sequence[tuple[int, list[str]]], headed: bool) -> None:
    """Add a table. Each row is its line and the Markdown of its cells."""
    state.push("table_open", "table", 1).map = [rows[0][0], rows[0][0] + 1]
    for at, (number, cells) in enumerate(rows):
        tag = "th" if headed and at == 0 else "td"
        state.push("tr_open", "tr", 1).map = [number, number + 1]
        for cell in cells:
            state.push(f"{tag}_open", tag, 1)
            token = state.push("inline", "", 0)
            token.content, token.children = cell.strip(), []
            state.push(f"{tag}_close", tag, -1)
        state.push("tr_close", "tr", -1)
    state.push("table_close", "table", -1)


def rendered(state: StateInline, text: str) -> str:
    """The HTML of some Markdown inside a line."""
    ledger = state.env["manuscript"].ledger
    env = {name: value for name, value in state.env.items() if name != "footnotes"}
    tokens = state.md.parseInline(text, env)
    mend_tags(tokens, ledger, has_styles=False)
    excuse_addresses(tokens[0], ledger)
    return str(state.md.renderer.render(tokens, state.md.options, env))


def excuse_addresses(block: Token, ledger: Ledger) -> None:
    """Note the addresses and labels of a block's links and footnotes as markup."""
    for token in block.children or ():
        ledger.excuse(str(token.meta.get("label") or token.attrGet("href") or token.attrGet("src") or ""))


def push_html(state: StateInline, silent: bool, html: str, end: int, markup: str = "") -> bool:
    """Put whole elements in place of the text up to `end`. `markup` is the part of that text which they do not show."""
    if not silent:
        token = state.push("html_inline", "", 0)
        token.content, token.meta = html, MADE
        state.env["manuscript"].ledger.excuse(markup)
    state.pos = end
    return True
