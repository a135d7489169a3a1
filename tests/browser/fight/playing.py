"""Working the Fight page as a game master does."""

import json

from tests.browser.expecting import expect
from tests.browser.forms import comes_to_match, fill, unfold

SHOWN_FIGHT = """async (tracker) => {
    const { openFight } = (await import("/assets/tableside/js/main.js")).fight$stored$js;
    return openFight(tracker.dataset.tracker);
}"""


def open_tracker(page, address):
    page.goto(address)
    return comes_to_match(page.locator("[data-tracker]"), "[data-state=ready]")


def start_example(page, address):
    tracker = open_tracker(page, address)
    tracker.locator("[data-example]").tap()
    tracker.locator("[data-attack]").wait_for()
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
    mine.locator("> .ts-buttons").wait_for()
    return mine


def stored_events(tracker):
    return (tracker.evaluate(SHOWN_FIGHT) or {"events": []})["events"]


def double_tap(button):
    """Two taps in one place, whatever is there by the second."""
    page = button.page
    unfold(button).evaluate("(one) => one.closest('.ts-turnbar') || one.scrollIntoView({ block: 'center' })")
    box = button.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = page.context.new_cdp_session(page)
    now = page.evaluate("Date.now()") / 1000
    # The taps are dated, so that a busy machine cannot draw them apart.
    for at, hurried in ((now, "false"), (now + 0.2, "true")):
        page.evaluate(f"window.hurried = {hurried}")
        for type, points in (("touchStart", [{"x": place[0], "y": place[1]}]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points, "timestamp": at})
        page.wait_for_timeout(200)
    page.evaluate("window.hurried = false")


def record(tracker, button, change=1):
    """Tap a button that adds or removes an event, and wait until the fight is drawn again."""
    count = tracker.locator("[data-log]").count() + change
    unfold(button).tap()
    expect(tracker.locator("[data-log]")).to_have_count(count)


def join(tracker, name, **inputs):
    form = unfold(tracker.locator(".ts-join form"))
    form.get_by_label("Name", exact=True).fill(name)
    fill(form, **inputs)
    record(tracker, form.get_by_role("button", name="Add", exact=True))


def open_actions(tracker, name):
    open_row(tracker, name).locator("[data-panel=actions]").last.tap()
    panel = tracker.locator(".ts-actions")
    panel.locator("[data-correct]").wait_for()
    return panel


def do(tracker, name, event, **inputs):
    """Record an event from wherever the page offers it: the fighter's row, Actions, or a panel that this opens."""
    offers = f'[data-do="{event}"]'

    def offer_in(place):
        controls = place.locator(offers)
        for at, text in enumerate(controls.evaluate_all("(all) => all.map((one) => one.dataset.event)")):
            given = json.loads(text).get("inputs")
            if given is None or inputs.items() <= given.items():
                return controls.nth(at)
        return None

    control = offer_in(open_row(tracker, name)) or offer_in(panel := open_actions(tracker, name))
    if control is None:
        panel.locator(f"[data-panel={'condition' if event == 'add-condition' else 'health'}]").tap()
        panel.locator(".ts-among").wait_for()
        control = offer_in(panel)
    if control.evaluate("(control) => control.tagName") == "FORM":
        fill(unfold(control), **inputs)
        control = control.locator(".ts-primary")
    record(tracker, control)


def begin_attack(tracker, target, who=None, **choices):
    """Gives the panel. `choices` are the `weapon` and the `attack`."""
    mine = open_row(tracker, who) if who else tracker.locator("[data-acting]")
    if mine.locator("[data-attack]").count():
        mine.locator("[data-attack]").tap()
    else:
        mine.locator("[data-panel=actions]").last.tap()
        tracker.locator("[data-begin='']").wait_for(state="attached")
        unfold(tracker.locator("[data-begin='']")).tap()
    panel = tracker.locator(".ts-attack")
    settled(panel)
    for part, choice in choices.items():
        if panel.locator(f"[data-choose={part}]").count():
            panel.locator(f"[data-choose={part}]").select_option(choice)
            settled(panel)
    panel.locator("[data-target]").filter(has=tracker.page.get_by_text(target, exact=True)).tap()
    return settled(panel)


def settled(panel):
    return comes_to_match(panel, "[aria-busy=false]")


def enter(panel, **inputs):
    for name, text in inputs.items():
        form = panel.locator("[data-slot=form]")
        unfold(form.locator(f'[data-field="{name}"]'))
        expect(form.locator(".ts-adder[aria-busy]")).to_have_count(0)
        if form.locator("[data-show-idle]").is_visible():
            form.locator("[data-show-idle]").tap()
        fill(form, **{name: text})
        settled(panel)


def exported(page, button="footer [data-export]"):
    with page.expect_download() as download:
        page.locator(button).click()
    return json.loads(download.value.path().read_bytes())
