"""The blocks in pages: each names something real, and each table has one."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from tableside.checks.examples import check_examples
from tableside.kit.errors import TablesideError
from tableside.sources import Project
from tableside.sources.pages.blocks import BLOCKS, Page, prose_lines
from tableside.sources.pages.comments import comments_in
from tableside.sources.problems import Problem

_ANY_BLOCK = re.compile(r"[\s>]*/{3,} *([\w-]+)")
_OTHER_BLOCKS = ("tab", "table-caption")
"""Those of pymdownx that look like a slip for one of ours."""


def check_blocks(project: Project) -> Iterator[Problem]:
    for page in project.pages.values():
        yield from _misspelt(page)
        yield from _unclosed_comment(page)
        yield from check_examples(project, page)
        for kind, name, line, closed in page.directives:
            try:
                project.require(kind, name)
            except TablesideError as error:
                yield Problem.from_error(page.file, line, error)
            if not closed:
                yield Problem(page.file, line, f'This {kind} block is not closed. Put "///" on the next line.')


def unshown_tables(project: Project) -> list[Problem]:
    return [
        Problem(source.file, 1, f'No page shows this table. Add the lines "/// table | {name}" and "///" to a page.')
        for name, source in project.tables.items()
        if source.table.link not in project.homes
    ]


def _unclosed_comment(page: Page) -> Iterator[Problem]:
    for comment in comments_in(page.written):
        if not comment[0].endswith(("-->", "--!>")):
            line = page.written.count("\n", 0, comment.start()) + 1
            message = 'This comment is never closed, so the rest of the page is left out. End it with "-->".'
            yield Problem(page.file, line, message, severity="warning")


def _misspelt(page: Page) -> Iterator[Problem]:
    understood = {directive.line for directive in page.directives}
    for number, line in prose_lines(page.text):
        match = _ANY_BLOCK.match(line)
        if match and number not in understood and match[1] not in _OTHER_BLOCKS:
            for kind in get_close_matches(match[1].lower(), BLOCKS, n=1, cutoff=0.75):
                yield Problem(page.file, number, f'This block cannot be read. Write it as "/// {kind} | name".')
