"""How soon a calculator answers, and how much it downloads, beside stock Pyodide that only adds 1 and 1."""

import gzip
import shutil
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.browsing import ROOT, build, phone, served
from benchmarks.measure import compare, interleaved
from tableside.kit.links import ASSETS
from tableside.publish.runtime.bundle import bundle
from tableside.publish.runtime.pyodide import PYODIDE, pyodide_folder

RULES = "site/fudge/"
FIRST = "site/fudge/melee/#calculator-fudge-melee"
SECOND = "site/fudge/shooting/#calculator-fudge-missile"
_SINCE_LOAD = "async () => [await firstReady, performance.getEntriesByType('navigation')[0].loadEventStart]"
_FOLLOW_LINK = """async (href) => {
    const [clicked, ready] = [performance.now(), calculatorReady()];
    document.querySelector("article").appendChild(Object.assign(document.createElement("a"), { href })).click();
    return (await ready) - clicked;
}"""
_READING_MILLISECONDS = 5000
_Figures = defaultdict[str, list[float]]


def run() -> None:
    ours: _Figures = defaultdict(list)
    stock: _Figures = defaultdict(list)
    with TemporaryDirectory() as temporary, served(Path(temporary)) as url, sync_playwright() as playwright:
        runtime = build(ROOT, Path(temporary, "site")) / ASSETS / "python"
        peer = shutil.copytree(Path(__file__).with_name("stock"), Path(temporary, "stock"))
        stock_files = [shutil.copy(pyodide_folder() / name, peer) for name in PYODIDE.files]
        sizes = _megabytes(runtime.iterdir()), _megabytes(map(Path, stock_files))
        _write_floor(runtime.parent, Path(temporary, "floor"))
        sides = partial(_ours, playwright, url, ours), partial(_stock, playwright, url, stock)
        *cold, floor = interleaved(*sides, partial(_floor, playwright, url), rounds=9)
    line = partial(compare, unit="s", against="stock Pyodide", target=0.5)
    line("Page loaded to calculator ready, cold", *cold)
    line("The same from the offline copy", median(ours["again"]), median(stock["again"]))
    stock_start = median(stock["whole"])
    line("Address entered to first answer, cold", median(ours["whole"]), stock_start, target=0.45)
    print(f"The floor, our runtime adding 1 and 1 in an empty page: {floor:.2f} s, ratio {floor / stock_start:.2f}")
    line("Link followed to calculator ready, for a returning reader", median(ours["ahead"]), stock_start, target=0.12)
    starts = int(sum(ours["starts"]))
    print(f"Link followed to calculator ready on a second page: {median(ours['second']):.2f} s, {starts} new starts")
    compare("Compressed runtime, with all calculators and tables", *sizes, unit="MB", against="stock", target=0.9)


def _write_floor(assets: Path, folder: Path) -> None:
    """A page with a built site's worker and library, but no kit, calculators or tables."""
    for part in ("js", "python"):
        shutil.copytree(assets / part, folder / ASSETS / part)
    program = {"tableside/kit/browser.py": b"def handle(request): return str(1 + 1)"}
    (folder / ASSETS / "python/code.bin").write_bytes(bundle(program))
    (folder / ASSETS / "python/tables.bin").write_bytes(bundle({}))
    shutil.copy(Path(__file__).with_name("floor.html"), folder / "index.html")


def _megabytes(paths: Iterable[Path]) -> float:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def _open(page: Page, address: str) -> tuple[float, float]:
    """Seconds to a ready calculator: from the page's load event, and from the start of navigation."""
    page.goto("about:blank")
    page.goto(address)
    ready, loaded = page.evaluate(_SINCE_LOAD)
    return (ready - loaded) / 1000, ready / 1000


def _ours(playwright: Playwright, url: str, figures: _Figures) -> float:
    with phone(playwright) as page:
        cold, whole = _open(page, url + FIRST)
        figures["whole"].append(whole)
        page.wait_for_selector("[data-offline=ready]")
        running = page.workers
        figures["second"].append(page.evaluate(_FOLLOW_LINK, url + SECOND) / 1000)
        figures["starts"].append(len(set(page.workers) - set(running)))
        page.goto("about:blank")
        page.goto(url + RULES)
        page.wait_for_timeout(_READING_MILLISECONDS)
        figures["ahead"].append(page.evaluate(_FOLLOW_LINK, url + FIRST) / 1000)
        page.context.set_offline(True)
        figures["again"].append(_open(page, url + FIRST)[0])
    return cold


def _floor(playwright: Playwright, url: str) -> float:
    with phone(playwright) as page:
        return _open(page, f"{url}floor/")[1]


def _stock(playwright: Playwright, url: str, figures: _Figures) -> float:
    """It has no offline copy, so its second start is from the browser's cache."""
    with phone(playwright) as page:
        cold, whole = _open(page, f"{url}stock/")
        figures["whole"].append(whole)
        figures["again"].append(_open(page, f"{url}stock/")[0])
    return cold
