"""A project as its readers get it: without its private pages, and without all that only those pages show."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from tableside.kit.links import Target, page_target
from tableside.kit.text import fold
from tableside.sources.code.loading import PACKAGE, Code, code_files
from tableside.sources.model import Ruleset
from tableside.sources.pages.blocks import Page, directives_in
from tableside.sources.pages.comments import comments_in
from tableside.sources.project import Project, load_project

_SNIPPETS = re.compile(r"""-8<-+ +(["'].+)|-8<-+ *\n((?:.+\n)+)""")
_SNIPPET_FILE = re.compile(r"""[^"'\n]+\.md""")
_NAME_IN_CODE = re.compile(r"""[/"']([\w -]+)(?=["'#]|(\{))""")


def load_published(root: Path | str, docs_dir: Path | str, private: Collection[str]) -> tuple[Project, Project]:
    """The project without the pages whose targets are in `private`, and the whole project."""
    whole = load_project(root, docs_dir)
    commented = _blocks_in_comments(whole) - whole.homes.keys()
    if not (private or commented):
        return whole, whole
    pages = {target: _with_parts(page, whole) for target, page in whole.pages.items() if target not in private}
    shown = replace(whole, pages=pages).homes.keys()
    project = load_project(root, docs_dir, frozenset({*private, *commented, *whole.homes.keys() - shown}))
    project = replace(project, pages={target: _with_parts(page, whole) for target, page in project.pages.items()})
    _drop_private_code(project, whole)
    for name, source in project.tables.items():
        if source.page and page_target(source.page) in private:
            project.tables[name] = replace(source, page="")
    in_use = {page.ruleset for page in project.pages.values()} | {one.ruleset for one in project.tables.values()}
    private_only = {page.ruleset for page in whole.pages.values()} - in_use
    words = fold(text_of(project)), fold(text_of(whole))
    project.rulesets = {
        id: _published_settings(ruleset, project, *words)
        for id, ruleset in project.rulesets.items()
        if id not in private_only
    }
    return project, whole


def text_of(project: Project) -> str:
    """All that its pages and tables say."""
    cells = (" ".join(row) for one in project.tables.values() for row in (one.table.columns, *one.table.cells))
    return "\n".join([*(page.text for page in project.pages.values()), *cells])


def drop_unused_tables(project: Project) -> None:
    """Take out each table that no page shows, that nothing has read so far, and that no calculator names."""
    unshown = [name for name, source in project.tables.items() if source.table.link not in project.homes]
    unread = [name for name in unshown if name not in project.tables_read]
    code = "".join(path.read_text("utf-8", errors="replace") for path in code_files(project.root)) if unread else ""
    named = _NAME_IN_CODE.findall(code)
    for name in unread:
        last = name.rpartition("/")[2]
        # A name may be finished as the code runs, as in f"fumbles-{kind}".
        if not any(last.startswith(words) if brace else last == words for words, brace in named):
            del project.tables[name]


def _blocks_in_comments(project: Project) -> set[str]:
    comments = (comment[0][4:] for page in project.pages.values() for comment in comments_in(page.written))
    return {f"{block.kind}:{block.name}" for comment in comments for block in directives_in(comment)}


def _with_parts(page: Page, whole: Project) -> Page:
    """A file may be excluded only because it is a snippet for other pages. Its blocks then count as theirs."""
    if "-8<-" not in page.text:
        return page
    lines = (line for found in _SNIPPETS.findall(page.text) for line in found)
    names = tuple(f"/{name.strip()}" for line in lines for name in _SNIPPET_FILE.findall(line))
    blocks = (block for part in whole.pages.values() if f"/{part.file}".endswith(names) for block in part.directives)
    return replace(page, directives=(*page.directives, *blocks))


def _drop_private_code(project: Project, whole: Project) -> None:
    trackers = {id: one for id, one in whole.code.trackers.items() if f"tracker:{id}" not in project.withheld}
    attacks = [attack.calculator for tracker in trackers.values() for attack in tracker.rules.attacks]
    examples = set(re.findall(r"/// *example *\| *([\w.]+)", "\n".join(page.text for page in project.pages.values())))
    wanted = {
        id
        for id, one in whole.code.calculators.items()
        if f"calculator:{id}" not in project.withheld or id in examples or one.function in attacks
    }
    code = project.code
    project.code = Code(
        {id: one for id, one in code.calculators.items() if id in wanted},
        code.characters,
        {id: one for id, one in code.trackers.items() if id in trackers},
        code.modules,
    )
    # A file that reads a private table as it is imported is at fault only if it holds something that is published.
    needed = (wanted, set(trackers), set(whole.code.characters))
    if needed == (set(project.code.calculators), set(project.code.trackers), set(code.characters)):
        project.problems = [
            one for one in project.problems if one in whole.problems or Path(one.file).parts[0] != PACKAGE
        ]


def _published_settings(ruleset: Ruleset, project: Project, published_words: str, all_words: str) -> Ruleset:
    def is_published(link: str) -> bool:
        return Target.parse(link).whole not in project.withheld

    def is_secret(words: str) -> bool:
        return fold(words) in all_words and fold(words) not in published_words

    return replace(
        ruleset,
        ladder=ruleset.ladder if is_published(f"table:{ruleset.ladder}") else "",
        aliases={typed: words for typed, words in ruleset.aliases.items() if not is_secret(words)},
        terms={term: link for term, link in ruleset.terms.items() if is_published(link)},
        screen=tuple(filter(is_published, ruleset.screen)),
    )
