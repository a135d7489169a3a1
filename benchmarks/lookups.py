"""Look-up cases: a query typed on a ruleset's page, and the words that one of the first three hits must show."""

import csv
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

from tableside.kit.text import DASHES

Case = dict[str, str]
CASES = Path(__file__).with_name("lookups.csv")
"""Model-labelled. The ranking was adjusted on all of them."""
QUESTIONS = CASES.with_name("questions.csv")
"""Model-labelled. Never adjust anything on the `held-out` part."""

_FIRST_HITS = """async (query) => {
  const box = document.querySelector(".ts-search input");
  box.value = query;
  box.dispatchEvent(new Event("input"));
  while (document.querySelector(".ts-search [aria-busy]")) await new Promise((done) => setTimeout(done));
  return [...document.querySelectorAll("[data-hit]")].slice(0, 3).map((hit) => hit.innerText);
}"""


def read_cases(path: Path = CASES) -> list[Case]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def open_search(page: Page, url: str) -> None:
    page.goto(f"{url}?q=a")
    page.wait_for_selector("[data-hit]")


def first_hits(page: Page, site: str) -> Callable[[Case], list[str]]:
    """A function that gives the text of a case's first three hits in a Tableside site."""

    def search(case: Case) -> list[str]:
        if not page.url.startswith(url := f"{site}{case['ruleset']}/"):
            open_search(page, url)
        return list(page.evaluate(_FIRST_HITS, case["query"]))

    return search


def is_answered(case: Case, hits: list[str], within: int) -> bool:
    return any(_shows(hit, case["shows"]) for hit in hits[:within])


def _shows(hit: str, terms: str) -> bool:
    text = " ".join(hit.translate(DASHES).lower().split())
    return all(term.lower() in text for term in terms.split(" & "))
