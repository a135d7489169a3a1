"""MkDocs: what `mkdocs.yml` publishes and in what order, and admonitions, folds and tabs."""

import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from pathspec import GitIgnoreSpec

from tableside.importers.finding.frontmatter import listed, settings_in
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.manuscript import Manuscript, box
from tableside.importers.markup.rules import ENDS_A_PARAGRAPH, line_of, push_line
from tableside.sources.files.decoding import read_text

_OPENING = re.compile(r"""(!!!|\?\?\?\+?|===[!+]{0,2}(?= +["'])) *([\w-]+(?: [\w-]+)*)?(?: *(["'])(.*)\3)?(.*)""")
_ABBREVIATION = re.compile(r"^\*\[([^\]\n]+)\]: *(.*)", re.MULTILINE)
_LAYOUT = ("inline", "end", "annotate")
_FOLDS = {"???": "closed", "???+": "open"}


def read_site(volume: Volume, passed_over: Collection[Path]) -> None:
    """The folder may be the project's, or its folder of pages."""
    for folder in (volume.home, volume.home.parent):
        config = next((file for file in (folder / "mkdocs.yml", folder / "mkdocs.yaml") if file.is_file()), None)
        site = settings_in(read_text(config)) if config else {}
        docs = (folder / str((site or {}).get("docs_dir", "docs"))).resolve()
        if config and docs.is_dir() and docs.is_relative_to(volume.home) and docs not in passed_over:
            volume.generator, volume.root = "mkdocs", volume.path / docs.relative_to(volume.home)
            if site is None:
                volume.rules.append(lambda source: "mkdocs.yml is not valid YAML, so what it keeps out is not known.")
            _read_settings(volume, site or {}, folder)
            return


def _read_settings(volume: Volume, site: dict[str, Any], folder: Path) -> None:
    volume.site = {"title": site.get("site_name"), "url": site.get("site_url")}
    volume.menu = dict(_pages_in(site.get("nav")))
    patterns = "\n".join(["/templates/", *listed(site.get("exclude_docs")), *listed(site.get("draft_docs"))])
    try:
        unpublished = GitIgnoreSpec.from_lines(line.partition(" #")[0].strip() for line in patterns.split("\n"))
    except ValueError:
        unpublished = GitIgnoreSpec.from_lines(["*"])
    why = "The exclude_docs or draft_docs of mkdocs.yml keep it out."
    volume.rules.append(lambda source: why if unpublished.match_file(source) else "")
    extensions = site.get("markdown_extensions")
    for entry in extensions if isinstance(extensions, list) else [extensions]:
        snippets = entry.get("pymdownx.snippets") if isinstance(entry, dict) else None
        if isinstance(snippets, dict):
            volume.include_folders += [folder / base for base in listed(snippets.get("base_path"))]
            bases = (folder, *volume.include_folders)
            for file in ((base / name).resolve() for name in listed(snippets.get("auto_append")) for base in bases):
                if file.is_file() and file.is_relative_to(volume.home):
                    volume.footer += f"{read_text(file)}\n\n"
    volume.include_folders.append(folder)


def _pages_in(nav: object, title: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(nav, str):
        yield posixpath.normpath(nav), title
    elif isinstance(nav, list | dict) and depth < 20:
        for name, entry in nav.items() if isinstance(nav, dict) else (("", one) for one in nav):
            yield from _pages_in(entry, name, depth + 1)


def rewrite(manuscript: Manuscript) -> None:
    """An abbreviation's definition becomes a line of text."""
    if "*[" in manuscript.text:
        manuscript.sub(_ABBREVIATION, lambda match: f"**{match[1]}:** {match[2]}")


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("code", "admonition", _admonition, ENDS_A_PARAGRAPH)


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The stock plugin has no tabs, and ends a box at two blank lines, which would let the rest of a secret one out."""
    match = _OPENING.fullmatch(line_of(state, start))
    if not match or state.is_code_block(start) or not (match[2] or match[3]):
        return False
    if silent:
        return True
    filled = (number for number in range(start + 1, end) if not state.isEmpty(number))
    first = next(filled, end)
    indent = state.sCount[start]
    if first < end and state.sCount[first] > indent:
        stop = next((number for number in filled if state.sCount[number] <= indent), end)
        indent = min(state.sCount[first], indent + 4)
    else:  # The author forgot the indent.
        stop = next((number for number in range(start + 1, end) if _ends_a_paragraph(state, number, indent)), end)
    kinds, title = match[2] or "tab", match[4]
    if not match[3]:
        kinds, *words = (kinds + match[5]).split()
        title = " ".join(words) if set(words) - set(_LAYOUT) else kinds.capitalize()
        state.env["manuscript"].ledger.excuse(" ".join(word for word in words if word in _LAYOUT))
    opening, closing = box(kinds, title, _FOLDS.get(match[1], ""))
    push_line(state, opening, start)
    outer = state.blkIndent, state.lineMax
    state.lineMax = stop
    number = start + 1
    while (number := state.skipEmptyLines(number)) < stop:
        state.blkIndent = min(indent, state.sCount[number])
        state.md.block.tokenize(state, number, stop)
        number = max(state.line, number + 1)
    state.blkIndent, state.lineMax = outer
    push_line(state, closing, stop - 1)
    state.line = stop
    return True


def _ends_a_paragraph(state: StateBlock, number: int, indent: int) -> bool:
    return state.isEmpty(number) or state.sCount[number] < indent or bool(_OPENING.fullmatch(line_of(state, number)))
