"""First paint with the processor slowed four times, beside the same pages in plain Material, and layout shift."""

import re
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from playwright.sync_api import Page, sync_playwright

from benchmarks.browsing import ROOT, build, phone, served
from benchmarks.measure import compare, interleaved
from tableside.sources import Project, load_project
from tableside.sources.pages.menus import with_folder_menus

PAGES = {"a page of rules and tables": "fudge/actions/", "a page with a calculator": "fudge/melee/"}
CALCULATOR = "fudge/melee/#calculator-fudge-melee"
_BLOCK = re.compile(r"^/// (\w+)(?: \| (\S+))?\n(?:.*\n)*?///$", re.MULTILINE)


def run() -> None:
    with TemporaryDirectory() as temporary, served(Path(temporary)) as url, sync_playwright() as playwright:
        build(ROOT, Path(temporary, "ours"))
        build(_plain_project(Path(temporary, "project")), Path(temporary, "plain"))
        with phone(playwright) as page:
            for label, path in PAGES.items():
                sides = (partial(_first_paint, page, f"{url}{site}/{path}") for site in ("ours", "plain"))
                ours, plain = interleaved(*sides, rounds=41)
                compare(f"First paint of {label}", ours, plain, unit="ms", against="plain Material", target=1.05)
        with phone(playwright) as page:
            _slow_down(page)
            page.goto(f"{url}ours/{CALCULATOR}")
            shift = page.evaluate(
                "firstReady.then(() => new Promise((done) => setTimeout(() => done(layoutShift), 1000)))"
            )
            print(f"Layout shift from first paint until Python has answered: {shift:.4f}")


def _plain_project(folder: Path) -> Path:
    """The same pages and navigation with no plugin. Tables become Markdown; the other blocks are left out."""
    project = load_project(ROOT)
    for page in shutil.copytree(ROOT / "docs", folder / "docs").rglob("*.md"):
        page.write_text(_BLOCK.sub(partial(_plain_block, project), page.read_text("utf-8")), "utf-8")
    config = yaml.safe_load((ROOT / "mkdocs.yml").read_text("utf-8"))
    pages = [page.relative_to(ROOT / "docs").as_posix() for page in (ROOT / "docs").rglob("*.md")]
    config["nav"] = with_folder_menus(config["nav"], pages, ROOT / "docs")
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config | {"plugins": ["search"]}, sort_keys=False), "utf-8")
    return folder


def _plain_block(project: Project, block: re.Match[str]) -> str:
    if block[1] != "table" or block[2] not in project.tables:
        return ""
    table = project.table(block[2])
    rows = [table.columns, ["---"] * len(table.columns), *table.cells]
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in row)} |" for row in rows)


def _slow_down(page: Page) -> None:
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    tools.send("Network.setBypassServiceWorker", {"bypass": True})
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})


def _first_paint(opener: Page, address: str) -> float:
    """A first visit, in a new tab. The site is kept from storing itself, which would slow the tabs that follow."""
    with opener.context.new_page() as page:
        page.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
        _slow_down(page)
        page.goto(address, wait_until="commit")
        return float(page.evaluate("firstPaint"))
