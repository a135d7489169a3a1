"""Search beside Material's own, on the same pages: answers found, and the time from a keystroke to its results."""

import csv
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.lookups import Case, first_hits, missed, open_search, read_cases
from benchmarks.measure import compare
from tableside.kit.text import plain
from tableside.sources import Project, load_project

ROOT = Path(__file__).resolve().parent.parent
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


def run() -> None:
    cases = read_cases()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        on_path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
        browser = playwright.chromium.launch(executable_path=on_path)
        with _both(browser, ROOT, Path(scratch, "bundled")) as (ours, theirs, site):
            for part in ("tuning", "held-out"):
                some = [case for case in cases if case["part"] == part]
                found = [
                    len(some) - len(missed(some, search)) for search in (first_hits(ours, site), _materials(theirs))
                ]
                print(f"Answers in the first three hits, {len(some)} {part} queries: {found[0]}, Material {found[1]}")
            open_search(ours, f"{site}{cases[0]['ruleset']}/")
            _keystrokes("five rulesets", ours, theirs, [case["query"] for case in cases[::9]])
        with _both(browser, _long_table(Path(scratch, "project")), Path(scratch, "long")) as (ours, theirs, _):
            _keystrokes(f"{ROWS:,} rows", ours, theirs, ["silver spear", "cursed axe 77", "hamer +2"])


def _keystrokes(label: str, ours: Page, theirs: Page, queries: list[str]) -> None:
    """Each letter is typed on one side and then on the other, so that other load falls on both alike."""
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
def _both(browser: Browser, root: Path, out: Path) -> Iterator[tuple[Page, Page, str]]:
    """A project's site and its plain Material twin, each with its search open, and the address of the first."""
    with _served(root, out / "ours") as site, _served(_twin(load_project(root), out / "twin"), out / "theirs") as twin:
        ours, theirs = (browser.new_context(service_workers="block").new_page() for _ in range(2))
        open_search(ours, site)
        theirs.goto(f"{twin}?q=attack")
        theirs.wait_for_selector(".md-search-result__item", timeout=300_000)
        yield ours, theirs, site
        for page in (ours, theirs):
            page.context.close()


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _served(root: Path, site: Path) -> Iterator[str]:
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-d", site], cwd=root, check=True, capture_output=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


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
