"""Search beside Material's own and Pagefind: answers found, and the time from a keystroke to its results."""

import csv
import random
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.browsing import ROOT, build, phone, served
from benchmarks.lookups import QUESTIONS, Case, first_hits, is_answered, open_search, read_cases
from benchmarks.measure import compare
from benchmarks.opening import add_pagefind
from tableside.kit.text import plain
from tableside.sources import Project, load_project

ROWS = 10_000
ROUNDS = 3
_BLOCK = re.compile(r"^/// (\w+)(?: \| (\S+))?\n///$", re.MULTILINE)
_OURS = (".ts-search input", ".ts-results")
_MATERIALS = (".md-search__input", ".md-search-result")
_KEYSTROKE = """([box, results, text]) => new Promise((done) => {
  const input = document.querySelector(box), started = performance.now();
  const watch = new MutationObserver(() => {
    watch.disconnect();
    document.querySelector(results).getBoundingClientRect();
    done(performance.now() - started);
  });
  watch.observe(document.querySelector(results), {childList: true, subtree: true});
  input.value = text;
  for (const type of ["input", "keyup"]) input.dispatchEvent(new Event(type));
})"""
# Material knows no rulesets, so the others' results are passed over. Its folded sections count as shown.
_MATERIALS_HITS = """ruleset => [...document.querySelectorAll(".md-search-result__item")]
  .filter((item) => item.querySelector("a").pathname.startsWith(`/${ruleset}/`))
  .slice(0, 3).map((item) => item.innerHTML.replace(/<(?!\\/?mark)[^>]*>/g, " ").replace(/<[^>]*>/g, ""))"""

# The same goes for Pagefind, whose hit is a page with the excerpts of all its sections.
_PAGEFINDS_HITS = """async ({ruleset, query}) => {
  const { results } = await (await import("/pagefind/pagefind.js")).search(query);
  const pages = await Promise.all(results.map((result) => result.data()));
  return pages.filter((page) => page.url.startsWith(`/${ruleset}/`)).slice(0, 3).map((page) =>
    [page.meta.title, page.excerpt, ...page.sub_results.flatMap((part) => [part.title, part.excerpt])]
      .join(" ").replace(/<[^>]*>/g, ""));
}"""


def run() -> None:
    cases = read_cases()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        with _both(playwright, ROOT, Path(scratch, "bundled")) as (ours, theirs, site):
            add_pagefind(Path(scratch, "bundled/theirs"))
            searches: dict[str, Callable[[Case], list[str]]] = {
                "Tableside": first_hits(ours, site),
                "Material": _materials(theirs),
                "Pagefind": partial(theirs.evaluate, _PAGEFINDS_HITS),
            }
            _answers("look-ups", cases, searches)
            _answers("questions", read_cases(QUESTIONS), searches)
            open_search(ours, f"{site}{cases[0]['ruleset']}/")
            _keystrokes("five rulesets", ours, theirs, [case["query"] for case in cases[::9]])
        with _both(playwright, _long_table(Path(scratch, "project")), Path(scratch, "long")) as (ours, theirs, _):
            _keystrokes(f"{ROWS:,} rows", ours, theirs, ["silver spear", "cursed axe 77", "hamer +2"])


def _answers(label: str, cases: list[Case], searches: dict[str, Callable[[Case], list[str]]]) -> None:
    for part in dict.fromkeys(case["part"] for case in cases):
        some = [case for case in cases if case["part"] == part]
        for name, search in searches.items():
            hits = [search(case) for case in some]
            first, three = (sum(map(partial(is_answered, within=count), some, hits)) for count in (1, 3))
            print(f"{len(some)} {part} {label}, {name}: {first} answered by the first hit, {three} by the first three")


def _keystrokes(label: str, ours: Page, theirs: Page, queries: list[str]) -> None:
    """Each letter is typed on one side and then on the other, so that other load falls on both alike.

    The time runs until the hits are laid out. Tableside counts those in other rulesets afterwards.
    """
    typed = [query[:end] for query in queries for end in range(1, len(query) + 1) if query[end - 1] != " "]
    sides = ((ours, _OURS), (theirs, _MATERIALS))
    taken = [[page.evaluate(_KEYSTROKE, [*parts, text]) for page, parts in sides] for text in typed * ROUNDS]
    for name, measure in (("median", median), ("95th percentile", lambda times: quantiles(times, n=20)[-1])):
        figures = [measure(times) for times in zip(*taken, strict=True)]
        compare(f"Keystroke to results, {label}, {name}", *figures, unit="ms", against="Material", target=1)


def _materials(page: Page) -> Callable[[Case], list[str]]:
    def search(case: Case) -> list[str]:
        page.evaluate(_KEYSTROKE, [*_MATERIALS, case["query"]])
        return list(page.evaluate(_MATERIALS_HITS, case["ruleset"]))

    return search


@contextmanager
def _both(playwright: Playwright, root: Path, out: Path) -> Iterator[tuple[Page, Page, str]]:
    """A project's site and its plain Material twin, each with its search open, and the address of the first."""
    folders = build(root, out / "ours"), build(_twin(load_project(root), out / "twin"), out / "theirs")
    with served(folders[0]) as site, served(folders[1]) as twin, phone(playwright) as ours:
        open_search(ours, site)
        ours.wait_for_selector("html[data-offline=ready]", state="attached")
        theirs = ours.context.new_page()
        theirs.goto(f"{twin}?q=attack")
        theirs.wait_for_selector(".md-search-result__item")
        yield ours, theirs, site


def _twin(project: Project, folder: Path) -> Path:
    """The same pages for plain Material: each table in Markdown under its title, and no other blocks."""

    def markdown(block: re.Match[str]) -> str:
        if block[1] != "table" or block[2] not in project.tables:
            return ""
        source = project.source(block[2])
        shown = [at for at in range(len(source.table.columns)) if at not in source.hidden]
        rows = (source.table.columns, ["---"] * len(source.table.columns), *source.table.cells)
        lines = ["| " + " | ".join(plain(row[at]) for at in shown) + " |" for row in rows]
        return "\n\n".join([f"**{source.title}**", "\n".join(lines), *map(plain, source.notes)])

    for page in project.pages.values():
        _write(folder / page.file, _BLOCK.sub(markdown, page.text))
    _write(folder / "mkdocs.yml", "site_name: Twin\ntheme: {name: material, font: false}\nplugins: [search]\n")
    return folder


def _long_table(folder: Path) -> Path:
    chance = random.Random(1)
    makes = ["Ancient", "Bronze", "Cursed", "Dwarven", "Elven", "Heavy", "Iron", "Rusty", "Silver", "Wooden"]
    things = ["axe", "bow", "club", "dagger", "flail", "hammer", "lance", "shield", "spear", "sword"]
    effects = ["Burns on a hit", "Breaks on a fumble", "Glows in the dark", "Ignores armour", "Returns when thrown"]
    _write(folder / "mkdocs.yml", "site_name: Long\ntheme: {name: material, font: false}\nplugins: [tableside]\n")
    _write(folder / "docs/index.md", "# A long table\n")
    _write(folder / "docs/gear/index.md", "# Gear\n\n/// table | gear/items\n///\n")
    (folder / "tables/gear").mkdir(parents=True)
    with (folder / "tables/gear/items.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Item", "Attack", "Cost", "Effect"])
        for number in range(ROWS):
            name = f"{chance.choice(makes)} {chance.choice(things)} {number}"
            writer.writerow([name, f"{chance.randint(-3, 3):+}", chance.randint(1, 500), chance.choice(effects)])
    return folder


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
