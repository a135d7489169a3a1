"""Markdown as books write it, turned into HTML: CommonMark, with the additions in `dialects/`.

The HTML is never published. `tree.py` keeps the parts of it that a page may hold.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from tableside.importers.dialects import EXPANSIONS, PLUGINS, REWRITES
from tableside.importers.limits import MAX_NESTING
from tableside.importers.markup.comments import remove_comments
from tableside.importers.markup.manuscript import Manuscript
from tableside.importers.markup.pipetables import pipe_table
from tableside.importers.markup.plaininline import plain_tokens
from tableside.importers.markup.rules import ENDS_A_PARAGRAPH, excuse_addresses, line_of, push_html, push_line
from tableside.importers.markup.tags import mend_tags
from tableside.importers.markup.tree import BLOCK_TAGS
from tableside.importers.report import Topic
from tableside.sources.faults import Unreadable
from tableside.sources.files.limits import MAX_ROWS

_BLOCK_TAG = re.compile(rf"<(/?)({'|'.join(BLOCK_TAGS)})(?=[\s/>]|$)", re.IGNORECASE)
_OPEN_TAG = re.compile(r"<[a-zA-Z][^<>]*$")
_TIMES = re.compile(r"(?<=[\d)])\*(?=[^\W_]|\()|(?<=[^\W_])\*(?=\d)")
_DEFINITION = re.compile(r"\[([^\[\]]+)\]:\s*(\S*)")
_ADDRESS = re.compile(
    r"#(?!\d+$)|[/<]|\.\.?/|[a-z]+://|mailto:|data:|.*(?:\.[a-z]{2,8}|[a-z]/)(?:$|[#?])|[\w/-]+#", re.IGNORECASE
)
_STARTS_AN_ITEM = re.compile(
    r"\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4}|\d{1,3}(?: ?[-–] ?\d{1,3})?)[.):] |\d+[-–]\d+ +[A-Z]|[•◦▪‣–] |\[[^\]]+\]: "
)
_LONGEST_LINE = 20_000
_HAS_COLUMNS = re.compile(r"\S(?: {3}|\t)\s*\S")


def to_html(manuscript: Manuscript) -> str:
    """Each block has its line in `data-line`. Raises Unreadable."""
    _refuse_long_tables(manuscript.text)
    _expanded(manuscript)
    for rewrite in REWRITES:
        rewrite(manuscript)
    env: dict[str, Any] = {"manuscript": manuscript}
    _PARSER.options["breaks"] = manuscript.volume.is_vault
    tokens = _PARSER.parse(manuscript.text, env)
    _finish(tokens, manuscript)
    return str(_PARSER.renderer.render(tokens, _PARSER.options, env))


def _expanded(manuscript: Manuscript) -> str:
    remove_comments(manuscript)
    for expand in EXPANSIONS:
        expand(manuscript, _expanded)
    return manuscript.text


def _refuse_long_tables(text: str) -> None:
    """Before the parser has spent a minute on one."""
    line = 1
    for has_bars, lines in groupby(text.split("\n"), lambda one: "|" in one) if text.count("\n") > MAX_ROWS else ():
        count = len(list(lines))
        if has_bars and count > MAX_ROWS + 1:
            raise Unreadable(f"This table is too long: the limit is {MAX_ROWS:,} rows. Split it.", line)
        line += count


def _html_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line of HTML. CommonMark would take all up to a blank line as HTML, but books write Markdown in there."""
    line, open_tags = line_of(state, start), state.env.get("open_tags", 0)
    if not (open_tags or line.startswith("<")):
        return False
    if state.is_code_block(start) and (not open_tags or silent):
        return bool(open_tags and _BLOCK_TAG.match(line))
    if not (_BLOCK_TAG.match(line) or state.is_code_block(start)):
        return False
    if not silent:
        stop = start + 1
        while stop < end and not state.isEmpty(stop) and _goes_on(line, line_of(state, stop)):
            line, stop = f"{line} {line_of(state, stop)}", stop + 1
        for closing, tag in _BLOCK_TAG.findall(line):
            if tag.lower() in ("details", "div", "table", "ul", "ol", "dl", "figure", "section", "center"):
                open_tags += -1 if closing else 1
        state.env["open_tags"] = max(open_tags, 0)
        # Indented lines of text keep apart, as they may be the rows of a table.
        is_text = not line.startswith("<") and not line_of(state, stop).startswith("<")
        push_line(state, line + ("<br>" if is_text else ""), start)
        state.line = stop
    return True


def _goes_on(line: str, following: str) -> bool:
    """Whether a line of HTML ends inside a tag, or inside a paragraph that the next line continues."""
    is_in_a_paragraph = re.match(r"<p[\s>]", line) and "</p>" not in line and line.rstrip()[-1] != ">"
    return bool(_OPEN_TAG.search(line) or (is_in_a_paragraph and following[:1].isalpha())) and len(line) < _LONGEST_LINE


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[Fire]: Burning` is a line of text, unless it gives an address or a link uses it."""
    match = _DEFINITION.match(line_of(state, start))
    if not match:
        return False
    label, address = match.groups()
    if not _ADDRESS.match(address or line_of(state, start + 1)):
        is_used = f"][{label}]" in state.src or f"[{label}][]" in state.src
        if not (is_used or (address.islower() and state.src.count(f"[{label}]") > state.src.count(f"[{label}]:"))):
            return False
    found = reference(state, start, end, silent)
    if found and not silent:
        state.env["manuscript"].ledger.excuse(state.getLines(start, state.line, 0, False))
    return found


def _times(state: StateInline, silent: bool) -> bool:
    """In `2*STR + 3*DEX` the stars multiply."""
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    return push_html(state, silent, "<span>*</span>", state.pos + 1)


def _inline(state: StateCore) -> None:
    """As the stock rule, with a shortcut, and with the link definitions that the whole book shares."""
    if not state.inlineMode:
        state.md.block.parse(state.env["manuscript"].volume.footer, state.md, state.env, [])
    for token in state.tokens:
        if token.type == "inline":
            token.children = plain_tokens(token.content) or state.md.inline.parse(
                token.content, state.md, state.env, []
            )


def _name_unused_footnotes(state: StateCore) -> None:
    """The plugin drops them. They stay out, since what referred to them may have been a comment."""
    manuscript, is_unused = state.env["manuscript"], False
    used = state.env.get("footnotes", {}).get("refs", {})
    for token in state.tokens if used else ():
        if token.type == "footnote_reference_open" and used[f":{token.meta['label']}"] < 0:
            is_unused, line = True, manuscript.origins[token.map[0] if token.map else 0]
            manuscript.ledger.warn(Topic.WORDS, line, f"Nothing refers to the footnote [^{token.meta['label']}].")
        is_unused = is_unused and token.type != "footnote_reference_close"
        manuscript.ledger.excuse(token.meta.get("label", token.content) if is_unused else "")


def _finish(blocks: list[Token], manuscript: Manuscript) -> None:
    ledger, origins = manuscript.ledger, manuscript.origins
    mend_tags(blocks, ledger, bool(manuscript.styles))
    for block in blocks:
        line = str(origins[min(block.map[0], len(origins) - 1)]) if block.map else ""
        if line and block.nesting == 1:
            block.attrSet("data-line", line)
        elif line and block.children and block.children[0].type == "html_inline":
            block.children[0].content = re.sub(r"^<\w+", rf"\g<0> data-line={line}", block.children[0].content)
        if block.info:
            ledger.excuse(block.info)
            if block.type == "list_item_open":
                block.attrSet("data-typed", block.info)
        if "label" in block.meta and block.type == "footnote_open":
            ledger.excuse(block.meta["label"])
        if block.children and "[" in block.content:
            excuse_addresses(block, ledger)
        if block.children and "\n" in block.content:
            _keep_lines_apart(block.children, block.content.split("\n"))


def _keep_lines_apart(children: Sequence[Token], lines: list[str]) -> None:
    """Lines such as "**Cost:** 5" and "b) Bargain" stand apart, as do lines that are set in columns."""
    has_columns = sum(bool(_HAS_COLUMNS.search(line)) for line in lines) > 1
    for at, token in enumerate(children):
        if token.type != "softbreak":
            continue
        following = [one for one in children[at + 1 : at + 6] if one.content or one.type != "text"][:4]
        words = [one.content for one in following if one.type == "text"]
        is_label = "".join(words[:1]).endswith(":") or "".join(words[1:2]).startswith(":")
        if has_columns or _STARTS_AN_ITEM.match("".join(words)) or (is_label and following[0].type == "strong_open"):
            token.type = "hardbreak"


def _heading(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """A heading ends the elements that were left open above it."""
    return str(tokens[at].meta.get("before", "") + renderer.renderToken(tokens, at, options, env))


class _Parser(MarkdownIt):
    """`links.py` judges and encodes every address, however it was written."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


# Past its limit the parser drops text without a word, so the limit lies beyond the one at which `tree.py` refuses.
_PARSER = _Parser("commonmark", {"maxNesting": MAX_NESTING + 10, "store_labels": True})
_PARSER.enable("strikethrough").disable("html_block").use(footnote_plugin, inline=False).use(deflist_plugin)
for _rule in (_html_line, pipe_table):
    _PARSER.block.ruler.before("code", _rule.__name__, _rule, ENDS_A_PARAGRAPH)
_PARSER.block.ruler.at("reference", _definition)
_PARSER.inline.ruler.before("emphasis", "times", _times)
_PARSER.core.ruler.at("inline", _inline)
_PARSER.core.ruler.before("footnote_tail", "unused_footnotes", _name_unused_footnotes)
_PARSER.add_render_rule("heading_open", _heading)
for _plugin in PLUGINS:
    _PARSER.use(_plugin)
