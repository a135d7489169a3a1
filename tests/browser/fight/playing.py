"""Working the Fight page as a game master does."""

import json

from playwright.sync_api import expect

from tests.browser.forms import fill, unfold

DOUBLE_TAP_MS = 420
# The first wait in a page is whole, because the taps before it were not timed.
OUTLAST_A_DOUBLE_TAP = """(milliseconds) => {
    if (window.lastButtonTap === undefined) {
        window.lastButtonTap = performance.now();
        const note = ({ target }) => {
            if (target.closest("button")) window.lastButtonTap = performance.now();
        };
        addEventListener("click", note, { capture: true });
    }
    return new Promise((done) => setTimeout(done, window.lastButtonTap + milliseconds - performance.now()));
}"""


def open_tracker(page, address):
    page.goto(address)
    tracker = page.locator("[data-tracker]")
    expect(tracker).to_have_attribute("data-state", "ready")
    return tracker


def start_example(page, address):
    tracker = open_tracker(page, address)
    tracker.locator("[data-example]").tap()
    expect(tracker.locator("[data-attack]")).to_be_visible()
    return tracker


def names(tracker):
    return tracker.locator("[data-who] .ts-title")


def row(tracker, name):
    title = tracker.page.locator(".ts-title").and_(tracker.page.get_by_text(name, exact=True))
    return tracker.locator("[data-who]").filter(has=title)


def open_row(tracker, name):
    mine = row(tracker, name)
    if mine.locator("[aria-expanded=false]").count():
        unfold(mine).locator("[data-open-row]").tap()
    expect(mine.locator("> .ts-buttons")).to_be_visible()
    return mine


def stored_events(tracker):
    fights = json.loads(tracker.page.evaluate("localStorage.getItem('tableside:/:fights')") or '{"data": []}')["data"]
    return next((fight["events"] for fight in fights if fight["status"] == "open"), [])


def wait_out_double_tap(page):
    """Wait until a tap can no longer be taken for the second half of a double tap."""
    page.evaluate(OUTLAST_A_DOUBLE_TAP, DOUBLE_TAP_MS)


def record(tracker, button, change=1):
    """Tap a button that adds or removes an event, and wait until the fight is drawn again."""
    count = len(stored_events(tracker)) + change
    unfold(button)
    wait_out_double_tap(tracker.page)
    button.tap()
    expect(tracker.locator("[data-log]")).to_have_count(count)


def join(tracker, name, **inputs):
    form = unfold(tracker.locator(".ts-join form"))
    form.get_by_label("Name", exact=True).fill(name)
    fill(form, **inputs)
    record(tracker, form.get_by_role("button", name="Add", exact=True))


def do(tracker, name, event, **inputs):
    controls = open_row(tracker, name).locator(f'[data-do="{event}"]')
    if controls.first.evaluate("(control) => control.tagName") == "FORM":
        fill(unfold(controls), **inputs)
        record(tracker, controls.locator(".ts-primary"))
    else:
        matching = (one for one in controls.all() if json.loads(one.get_attribute("data-inputs") or "{}") == inputs)
        record(tracker, next(matching) if inputs else controls.first)


def begin_attack(tracker, target, who=None, **choices):
    """Gives the panel. `choices` are the `weapon` and the `attack`."""
    (open_row(tracker, who) if who else tracker.locator("[data-acting]")).locator("[data-attack]").tap()
    panel = tracker.locator(".ts-attack")
    settled(panel)
    for part, choice in choices.items():
        if panel.locator(f"[data-choose={part}]").count():
            panel.locator(f"[data-choose={part}]").select_option(choice)
            settled(panel)
    panel.locator("[data-target]").filter(has=tracker.page.get_by_text(target, exact=True)).tap()
    return settled(panel)


def settled(panel):
    expect(panel).to_have_attribute("aria-busy", "false")
    return panel


def enter(panel, **inputs):
    for name, text in inputs.items():
        fill(panel.locator("[data-slot=form]"), **{name: text})
        settled(panel)
