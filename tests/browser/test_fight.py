import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from tests.browser.forms import fill, ready, unfold

SCRIPTS = sorted(Path(__file__).parents[1].glob("rulesets/*/fight.json"))


def open_tracker(page, address, ruleset="mobilesuit"):
    page.goto(address(f"tracker:{ruleset}"))
    return ready(page.locator("[data-tracker]"))


def play(tracker, event):
    """Make one event happen through the controls, and wait until it is drawn."""
    inputs = event.get("inputs", {})
    tracker.locator(".ts-turn").evaluate("(turn) => turn.append(document.createElement('wbr'))")
    if event["do"] == "next":
        tracker.locator("[data-next]").tap()
    elif event["do"] == "undo":
        tracker.locator("[data-undo]").tap()
    elif event["do"] == "join":
        form = unfold(tracker.locator(".ts-join form"))
        changed = form.locator("[data-field]:not([hidden])").evaluate_all(KEPT)
        fill(form, **changed)
        form.get_by_label("Name", exact=True).fill(event.get("name", ""))
        fill(form, **inputs)
        form.get_by_role("button", name="Add", exact=True).tap()
    else:
        press(tracker.locator(f'[data-who="{event["who"]}"] [data-do="{event["do"]}"]'), inputs)
    expect(tracker.locator(".ts-turn wbr"), str(event)).to_have_count(0)


KEPT = """(fields) => Object.fromEntries(fields.reverse().flatMap((field) => {
    const changed = [...field.querySelectorAll("[name]")].some((control) => control.tagName === "SELECT"
        ? control.value !== field.dataset.default
        : control.checked !== control.defaultChecked || control.value !== control.defaultValue);
    return changed ? [[field.dataset.field, field.dataset.default]] : [];
}))"""


def press(controls, inputs):
    if controls.first.evaluate("(control) => control.tagName") == "FORM":
        fill(unfold(controls), **inputs)
        controls.locator(".ts-primary").tap()
    else:
        matching = (one for one in controls.all() if json.loads(one.get_attribute("data-inputs") or "{}") == inputs)
        unfold(next(matching) if inputs else controls.first).tap()


def check(tracker, step):
    wanted = step.get("expect", {})
    for key, part in (("round", "[data-round]"), ("now", "[data-now]"), ("next", "[data-up-next]")):
        if wanted.get(key):
            assert tracker.locator(part).text_content() == str(wanted[key]), step
    tags = {
        card.locator(".ts-title").text_content(): " | ".join(card.locator("[data-tag]").all_text_contents())
        for card in tracker.locator("[data-who]").all()
    }
    for key, present in (("has", True), ("lacks", False)):
        for name, texts in wanted.get(key, {}).items():
            assert [text for text in texts if (text in tags[name]) != present] == [], (step, tags[name])


def test_every_ruleset_has_a_scripted_fight(project):
    assert [script.parent.name for script in SCRIPTS] == sorted(project.rulesets)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.parent.name)
def test_two_rounds_with_a_reload_and_an_undo(page, address, violations, script):
    steps = json.loads(script.read_text("utf-8"))
    tracker = open_tracker(page, address, script.parent.name)
    for at, step in enumerate(steps):
        play(tracker, step["event"])
        if at == len(steps) // 2:
            play(tracker, {"do": "next"})
            page.reload()
            play(ready(tracker), {"do": "undo"})
        check(tracker, step)
    assert int(tracker.locator("[data-round]").text_content()) >= 2
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []


def join(name, roll):
    return {"do": "join", "name": name, "inputs": {"roll": str(roll)}}


def test_two_tabs_share_one_fight(page, address):
    first, second = open_tracker(page, address), open_tracker(page.context.new_page(), address)
    play(first, join("Ann", 15))
    expect(second.locator("[data-who]")).to_have_count(1)
    play(second, join("Bob", 5))
    expect(first.locator(".ts-cards .ts-title")).to_have_text(["Ann", "Bob"])


def test_a_bad_value_stays_in_the_form_and_ending_can_be_undone(page, address):
    tracker = open_tracker(page, address)
    fill(tracker.locator(".ts-join form"), roll="21")
    tracker.get_by_role("button", name="Add", exact=True).tap()
    expect(tracker.locator(".ts-join [data-field=roll] .ts-error")).to_contain_text("from 1 to 20")
    play(tracker, join("", 20))
    tracker.get_by_role("button", name="End fight").tap()
    expect(tracker.locator("[data-who]")).to_have_count(0)
    page.get_by_role("button", name="Bring it back").tap()
    expect(tracker.locator(".ts-cards .ts-title")).to_have_text(["Foe 1"])


def test_a_round_copies_with_names_as_text_and_a_link_that_opens_it(page, new_page, address, clipboard):
    name = "*Ann* [b]<i>x</i> [y](z)"
    tracker = open_tracker(page, address)
    for event in (join(name, 15), join("Bob", 5), {"do": "next"}):
        play(tracker, event)
    tracker.get_by_role("button", name="Markdown").tap()
    html = MarkdownIt().render(clipboard())
    assert "*Ann* [b]&lt;i&gt;x&lt;/i&gt; [y](z)" in html
    assert html.count("<a ") == 1
    tracker.get_by_role("button", name="BBCode").tap()
    assert clipboard().count("[b]") == clipboard().count("[/b]") == 2
    tracker.get_by_role("button", name="Text").tap()
    assert name in clipboard()
    link = clipboard().splitlines()[-1]

    other = new_page()
    theirs = open_tracker(other, address)
    play(theirs, join("Mine", 3))
    other.goto(link)
    expect(theirs.locator("[data-now]")).to_have_text(name)
    other.get_by_role("button", name="Close").tap()
    theirs.get_by_role("button", name="End fight").tap()
    expect(theirs.locator(".ts-cards .ts-title")).to_have_text(["Mine"])
    other.goto(link[:-9])
    expect(other.locator(".ts-notices")).to_contain_text("cut short")
