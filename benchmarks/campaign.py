"""Next, in a fight of 40 attacks, when the browser holds 1,000 such fights and when it holds that one alone."""

import json
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.browsing import build, phone, served
from benchmarks.measure import compare, interleaved
from tableside.cli import main
from tableside.kit.fight.creatures import example_events
from tableside.kit.fight.events import Event
from tableside.kit.fight.replay import Replay
from tableside.sources import load_project
from tableside.testing import attack

FIGHTS = 1000
ATTACKS = 40
# A move is drawn only once it is stored, so this times both.
_NEXT = """async () => {
  const turn = document.querySelector(".ts-turn");
  const drawn = new Promise((done) => new MutationObserver(done).observe(turn, { childList: true }));
  const started = performance.now();
  document.querySelector("[data-next]").click();
  await drawn;
  document.body.getBoundingClientRect();
  return performance.now() - started;
}"""


def run() -> None:
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        project = Path(temporary, "project")
        main(["new", str(project)])
        events = _long_fight(project)
        with (
            served(build(project, Path(temporary, "site"))) as url,
            phone(playwright) as many,
            phone(playwright) as one,
        ):
            for page, count in ((many, FIGHTS), (one, 1)):
                export = Path(temporary, f"{count}.json")
                export.write_text(json.dumps(_export(events, count)), "utf-8")
                _store(page, f"{url}house/fight/", export, count)
                print(f"Stored {count:,} of {ATTACKS} attacks each, from {export.stat().st_size / 2**20:.2f} MB")
            ours, alone = interleaved(partial(_next, many), partial(_next, one))
    compare(f"Next, among {FIGHTS:,} fights", ours, alone, unit="ms", against="with one", target=1.5)


def _long_fight(folder: Path) -> list[Event]:
    project = load_project(folder)
    with project.active():
        tracker = project.code.trackers["house"]
        replay, events = Replay(tracker), example_events(tracker)
        for _ in range(ATTACKS):
            fight = replay.play(events).fight
            me, target = sorted(fight.fighters, key=lambda one: not fight.acting(one))[:2]
            made = attack(tracker, fight, me.name, target.name, roll=20, damage_roll=1).event
            assert made
            events += [made, {"do": "take-damage", "who": target.id, "inputs": {"amount": "-9"}}]
        replay.play(events)
    return replay.events


def _export(events: list[Event], count: int) -> dict[str, object]:
    fight = {"ruleset": "house", "events": events, "undone": [], "rulings": {}, "ended": False, "changed": 1}
    fights = [{**fight, "id": str(at), "name": f"Fight {at}", "opened": at} for at in range(1, count + 1)]
    return {"tableside": 3, "data": {"fights": fights}}


def _store(page: Page, address: str, export: Path, count: int) -> None:
    page.goto(address)
    page.set_input_files("[data-backup-file]", export)
    page.get_by_text(f"Imported {export.name}").wait_for()
    page.reload()
    page.get_by_text(f"Fights ({count})").wait_for()
    page.wait_for_selector("[data-tracker][data-state=ready]")
    page.wait_for_selector("html[data-offline=ready]")


def _next(page: Page) -> float:
    return median(float(page.evaluate(_NEXT)) for _ in range(9))
