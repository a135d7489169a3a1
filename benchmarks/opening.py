"""From opening search to the first hit, in a fresh tab, at a book's size, beside Pagefind on the same pages."""

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.book import LONGEST, RULESET, SHORTEST, imported_book
from benchmarks.browsing import build, phone, served
from benchmarks.measure import compare, interleaved

_OURS = """async (query) => {
  document.querySelector("[data-dock=search]").click();
  const box = document.querySelector(".ts-search input");
  box.value = query;
  box.dispatchEvent(new Event("input"));
  await new Promise((done) => {
    const watch = new MutationObserver(() => document.querySelector("[data-hit]") && done());
    watch.observe(document.querySelector(".ts-results"), { childList: true, subtree: true });
  });
}"""
# Pagefind is spared its own interface, and loads only its first result.
_PAGEFINDS = """async (query) => {
  const pagefind = await import("/pagefind/pagefind.js");
  await pagefind.options(OPTIONS);
  const { results } = await pagefind.search(query);
  document.querySelector("article").insertAdjacentHTML("afterbegin", (await results[0].data()).excerpt);
}"""
# Chromium slows only a page's own thread, so Pagefind is kept out of its worker, which would run at full speed.
_SETTINGS = (
    ("Opening search to the first hit", 1, "{}"),
    ("The same, processor slowed four times", 4, "{ noWorker: true }"),
)
_TIMED = """async (query) => {
  const tasks = [0];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
  await new Promise((done) => setTimeout(done));
  const started = performance.now();
  await (SEARCH)(query);
  document.body.getBoundingClientRect();
  const taken = performance.now() - started;
  await new Promise((done) => setTimeout(done, 300));
  return [taken, Math.max(...tasks)];
}"""


def run() -> None:
    with TemporaryDirectory() as temporary:
        project = imported_book(Path(temporary, "project"))
        site = build(project, Path(temporary, "site"))
        chapter = next(project.glob(f"chapters/*_{LONGEST}.md")).read_text("utf-8")
        names = re.findall(r"^## (.+)", chapter.lower(), re.MULTILINE)
        measure(site, f"{RULESET}/{SHORTEST}/", [names[10], f"{names[100]} armor class", "hit points"])


def measure(site: Path, page: str, queries: Sequence[str], rounds: int = 9) -> None:
    """The queries take turns on one `page` of a built site, to which Pagefind's index is added."""
    add_pagefind(site)
    with served(site) as url, sync_playwright() as playwright, phone(playwright) as opener:
        for label, slowdown, options in _SETTINGS:
            tasks: list[float] = []
            first_hit = partial(_first_hit, opener, url + page, slowdown)
            ours, peer = interleaved(
                partial(first_hit, _OURS, cycle(queries), tasks),
                partial(first_hit, _PAGEFINDS.replace("OPTIONS", options), cycle(queries), []),
                rounds=rounds,
            )
            compare(label, ours, peer, unit="ms", against="Pagefind", target=1)
            print(f"  Longest task: median {median(tasks):.0f} ms, worst {max(tasks):.0f} ms (0 is under 50 ms)")


def add_pagefind(site: Path) -> None:
    command = [sys.executable, "-m", "pagefind", "--site", str(site), "--root-selector", "article", "--silent"]
    subprocess.run(command, check=True)


def _first_hit(
    opener: Page, address: str, slowdown: int, search: str, queries: Iterator[str], tasks: list[float]
) -> float:
    """Nothing is cached or stored. The longest task on the page's own thread is added to `tasks`."""
    with opener.context.new_page() as page:
        page.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.setCacheDisabled", {"cacheDisabled": True})
        page.goto(address)
        page.wait_for_load_state("networkidle")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        taken, longest = page.evaluate(_TIMED.replace("SEARCH", search), next(queries))
    tasks.append(longest)
    return float(taken)
