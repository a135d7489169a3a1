"""Keeps the menu in each page short, so that a book's size and build time grow only in step with its pages."""

from math import ceil, sqrt
from pathlib import Path

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Section

MAX_PAGES_IN_FULL = 100
MAX_LIST = 40


def menu_features(features: list[str], docs_dir: str) -> list[str]:
    """The theme's features. In a large site, each page lists only the sections that it is in, and names the others."""
    is_large = sum(1 for _ in Path(docs_dir).rglob("*.md")) > MAX_PAGES_IN_FULL
    if is_large and not {"navigation.prune", "navigation.expand"} & set(features):
        return [*features, "navigation.prune"]
    return features


def split_long_lists(items: list[StructureItem], parent: Section | None = None) -> None:
    """Pruning does not shorten one long list, so this makes sections of it, such as "Aboleth – Basilisk".

    Pages have titles only once they have been read.
    """
    for item in items:
        if isinstance(item, Section):
            split_long_lists(item.children, item)
    if len(items) <= MAX_LIST:
        return
    # A section's own page stays first, outside the runs.
    start = 1 if getattr(items[0], "is_index", False) else 0
    length = max(ceil(sqrt(len(items))), MAX_LIST // 2)
    runs = [items[at : at + length] for at in range(start, len(items), length)]
    items[start:] = [_section(run, parent) for run in runs]


def _section(run: list[StructureItem], parent: Section | None) -> StructureItem:
    if len(run) == 1:
        return run[0]
    section = Section(_run_name(str(run[0].title), str(run[-1].title)), run)
    section.parent = parent
    for item in run:
        item.parent = section
    return section


def _run_name(first: str, last: str) -> str:
    """One first name and one last, although a title may itself be a run, or have a dash as in "Part 2 – Magic"."""
    starts, ends = first.split(" – "), last.split(" – ")
    if starts[0] == ends[0]:
        return f"{starts[-1]} – {ends[-1]}"
    is_numbered = ends[0][-1:].isdigit() and not ends[-1][-1:].isdigit()
    return f"{starts[0]} – {ends[0] if is_numbered else ends[-1]}"
