"""The pages that `nav` in `mkdocs.yml` names."""

import re
from collections.abc import Iterator
from pathlib import Path

from tableside.checks.links import line_of
from tableside.sources.problems import Problem


def menu_pages(nav: object) -> list[str]:
    return [nav] if isinstance(nav, str) else [page for part in menu_parts(nav) for page in menu_pages(part)]


def menu_parts(nav: object) -> list[object]:
    return list(nav.values()) if isinstance(nav, dict) else nav if isinstance(nav, list) else []


def check_menu(nav: object, settings: Path, docs: Path) -> Iterator[Problem]:
    for page in menu_pages(nav):
        if page.endswith(".md") and not re.match(r"\w+:|/", page) and not (docs / page).is_file():
            yield Problem(
                settings.name, line_of(page, settings), f'The menu names "{page}", which is not in {docs.name}/.'
            )
