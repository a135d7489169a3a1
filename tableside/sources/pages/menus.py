"""A folder's own menu: `.menu.yml` gives the order and titles of its pages, as lines of `page.md: Title`."""

import posixpath
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

from tableside.sources.faults import Faults, Unreadable
from tableside.sources.files.decoding import read_text
from tableside.sources.files.yamlfile import parse_yaml
from tableside.sources.problems import ProblemsFound

MENU_FILE = ".menu.yml"
_FIRST_PAGES = ("index.md", "README.md")


def with_folder_menus(nav: Any, pages: Iterable[str], docs: Path) -> Any:
    """MkDocs' `nav` with those pages in it. `pages` are all the site's, from `docs`.

    With no `nav`, the menu has every page. Otherwise it gains the listed pages that it lacks.
    """
    menus = {path.parent.name: _read_menu(path) for path in sorted(docs.glob(f"*/{MENU_FILE}"))}
    if not menus:
        return nav
    present = dict.fromkeys(pages)
    titles = {page: title for menu in menus.values() for page, title in menu.items() if page in present}
    if not nav:
        # A folder's place stays MkDocs' own. Within it, listed pages come first.
        tops = {top: at for at, top in enumerate(dict.fromkeys(page.partition("/")[0] for page in present))}
        return _tree(sorted({**titles, **present}, key=lambda page: tops[page.partition("/")[0]]), "", titles)
    nav, named = list(nav), set(_pages_in(nav))
    for folder in menus:
        missing = [page for page in titles if page.startswith(f"{folder}/") and page not in named]
        at = next((at for at, entry in enumerate(nav) if _is_section_of(entry, folder)), None)
        if at is None:
            nav += _tree(missing, "", titles)
        else:
            nav[at] = {title: [*items, *_tree(missing, folder, titles)] for title, items in nav[at].items()}
    return nav


def _read_menu(path: Path) -> dict[str, str]:
    faults = Faults(f"{path.parent.parent.name}/{path.parent.name}/{MENU_FILE}")
    try:
        entries = parse_yaml(read_text(path), MENU_FILE, faults).mapping()
        # The theme prints a title as HTML.
        titles = {f"{path.parent.name}/{page}": escape(title.text(), quote=False) for page, title in entries.items()}
    except Unreadable as error:
        faults.add(error.line, str(error))
    if faults.problems:
        raise ProblemsFound(faults.problems)
    return titles


def _tree(pages: list[str], folder: str, titles: Mapping[str, str]) -> list[Any]:
    below: dict[str, list[str]] = {}
    for page in pages:
        below.setdefault(page.removeprefix(f"{folder}/" if folder else "").partition("/")[0], []).append(page)
    entries: list[Any] = []
    for name in sorted(below, key=lambda name: name not in _FIRST_PAGES):
        path = posixpath.join(folder, name)
        if below[name] == [path]:
            entries.append({titles[path]: path} if titles.get(path) else path)
        else:
            words = name.replace("-", " ").replace("_", " ")
            title = titles.get(f"{path}/index.md") or (words.capitalize() if words.islower() else words)
            entries.append({title: _tree(below[name], path, titles)})
    return entries


def _pages_in(nav: object) -> list[str]:
    parts = nav.values() if isinstance(nav, dict) else nav if isinstance(nav, list) else []
    return [nav] if isinstance(nav, str) else [page for part in parts for page in _pages_in(part)]


def _is_section_of(entry: object, folder: str) -> bool:
    is_section = isinstance(entry, dict) and all(isinstance(items, list) for items in entry.values())
    return is_section and all(page.startswith(f"{folder}/") for page in _pages_in(entry))
