"""Pages that can be read, and the links in them, in tables and in `ruleset.yml`."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from tableside.checks.targets import Targets
from tableside.kit.errors import TablesideError
from tableside.kit.ladder import Ladder
from tableside.kit.links import Target, page_target
from tableside.render.cells import cell_anchors, cell_targets
from tableside.render.icons import icon_svg
from tableside.sources import Project
from tableside.sources.faults import Faults
from tableside.sources.files.decoding import read_text
from tableside.sources.model import Ruleset, TableSource
from tableside.sources.pages.blocks import Page, prose_lines
from tableside.sources.problems import Problem
from tableside.sources.tables.folder import FOLDER, RULESET_FILE
from tableside.sources.tables.rulings import rule_in_force

_NOT_PROSE = re.compile(r"(`+).*?\1|\\.")
_ADDRESS = re.compile(r"(?:\]\(|^ {0,3}\[[^\]^][^\]]*\]:)\s*(?:<([^>]*)>|((?:[^\s()]|\([^\s()]*\))+))")


def check_pages(project: Project, targets: Targets, page_links: bool) -> Iterator[Problem]:
    for page in project.pages.values():
        yield from _encoding(project, page)
        for number, line in prose_lines(page.text):
            for match in _ADDRESS.finditer(_NOT_PROSE.sub("", line)) if "]" in line else ():
                address = match[1] or match[2] or ""
                if Target.in_href(address):
                    broken = targets.problems(page.file, number, address)
                    yield from broken
                    ruling = Target.ruling_in_href(address)
                    if ruling and not broken and f"[]({address}" in line:
                        yield from _rule_in_force(project, page, number, ruling)
                elif page_links and (fault := _page_link_fault(project, page, unquote(address), targets)):
                    yield Problem(page.file, number, fault, "broken-link", subject=address)


def _rule_in_force(project: Project, page: Page, line: int, ruling: Target) -> Iterator[Problem]:
    try:
        rule_in_force(project, ruling)
    except TablesideError as error:
        yield Problem.from_error(page.file, line, error)


def _encoding(project: Project, page: Page) -> Iterator[Problem]:
    data = (project.root / page.file).read_bytes()
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        yield Problem(page.file, data.count(b"\n", 0, error.start) + 1, "This page is not UTF-8. Save it as UTF-8.")


def _page_link_fault(project: Project, page: Page, address: str, targets: Targets) -> str:
    path, _, anchor = address.partition("#")
    path = path.partition("?")[0]
    if re.match(r"[a-zA-Z][\w+.-]*:|/", path) or (path and not Path(path).suffix):
        return ""
    if path and not (project.root / page.file).parent.joinpath(path).exists():
        return f'The link to "{address}" is broken. There is no such file, starting from this page\'s folder.'
    if path and not path.endswith(".md"):
        return ""
    is_index = Path(page.file).stem in ("index", "README")
    folder = page.target if is_index else posixpath.dirname(page.target)
    target = page_target(posixpath.normpath(posixpath.join(folder, path))) if path else page.target
    return targets.fault(Target("page", target, anchor))


def check_tables(project: Project, targets: Targets) -> list[Problem]:
    errors: list[Problem] = []
    warnings: list[Problem] = []
    for source in project.tables.values():
        faults = Faults(source.file, errors, warnings)
        home = project.homes.get(source.table.link)
        headers = [(1, header) for header in source.table.columns]
        for line, cell in [*headers, *source.cells_with("](")]:
            for target in cell_targets(cell):
                if fault := targets.fault(target):
                    faults.add(line, fault, "broken-link", target)
            for anchor in cell_anchors(cell):
                if home is not None and (fault := targets.fault(Target("page", home, anchor))):
                    faults.warn(line, fault, "broken-link")
    return errors + warnings


def check_rulesets(project: Project, targets: Targets) -> Iterator[Problem]:
    for id, ruleset in project.rulesets.items():
        file = Path(FOLDER, id, RULESET_FILE)
        sources = [source for source in project.tables.values() if source.ruleset == id]
        texts = [ruleset.credit, *(text for source in sources for text in (source.title, *source.notes))]
        links = [*ruleset.terms.values(), *ruleset.screen, *(link for text in texts for link in cell_targets(text))]
        for link in filter(targets.fault, links):
            yield from targets.problems(file.as_posix(), line_of(link, project.root / file), link)
        for words, error in _setting_errors(project, ruleset, sources, targets):
            yield Problem.from_error(file.as_posix(), line_of(words, project.root / file), error)


def _setting_errors(
    project: Project, ruleset: Ruleset, sources: list[TableSource], targets: Targets
) -> Iterator[tuple[str, TablesideError]]:
    """Each with the words in `ruleset.yml` that it is about."""
    for source in sources:
        if source.page and project.homes.get(source.table.link) != page_target(source.page):
            fault = targets.fault(source.page) or f'"{source.page}" does not show {source.table.id}.'
            yield source.page, TablesideError(fault)
    for setting, check in ((ruleset.ladder, _check_ladder), (ruleset.emblem, icon_svg)):
        try:
            if setting:
                check(setting)
        except TablesideError as error:
            yield setting, error


def _check_ladder(name: str) -> None:
    try:
        levels = Ladder(name).levels
    except IndexError:
        raise TablesideError(f"The ladder {name} needs two columns: the words, then their values.") from None
    if not levels:
        raise TablesideError(f"The ladder {name} has no rows.")


def line_of(words: str, path: Path) -> int:
    text = read_text(path) if path.is_file() else ""
    match = re.search(rf"(?<![\w:/-]){re.escape(words)}(?![\w#/-])", text)
    return text.count("\n", 0, match.start() if match else 0) + 1
