"""Each bundled ruleset's example fight, through the attack panel, with values worked out from its rule text."""

import json
import re
from pathlib import Path

from tests.browser.expecting import expect
from tests.browser.fight.playing import (
    begin_attack,
    do,
    enter,
    exported,
    open_actions,
    open_tracker,
    record,
    row,
    settled,
    start_example,
)
from tests.browser.forms import calculator, copied, go, pick_person

RULESETS = sorted(folder.name for folder in (Path(__file__).parents[3] / "calculators").iterdir() if folder.is_dir())
NAMED_DICE = ("fudge", "mobilesuit", "tomhammer")
LINES = {"stance": "Parry Stance", "aim": "Aim", "failed": "Failed"}
"""What Actions calls the events of the script."""
SCRIPTS = Path(__file__).parents[2] / "rulesets"
FITS = """(panel) => [...panel.querySelectorAll(".ts-asked [data-field]:not([hidden]), [data-apply]")].every((part) => {
    const limit = part.closest("footer") ? innerHeight : panel.querySelector("footer").getBoundingClientRect().top;
    return part.getBoundingClientRect().bottom <= limit;
})"""


def play(tracker, step):
    if "attack" in step:
        plan = step["attack"]
        chosen = {part: plan[part] for part in ("weapon", "attack") if part in plan}
        panel = begin_attack(tracker, plan["target"], plan.get("who"), **chosen)
        enter(panel, **plan["inputs"])
        expect(panel.locator(".ts-verdict")).to_contain_text(step.get("answer", ""))
        record(tracker, panel.locator("[data-apply]"))
    elif step["event"]["do"] == "next":
        record(tracker, tracker.locator("[data-next]"))
    else:
        actions = open_actions(tracker, step["event"]["who"])
        record(tracker, actions.get_by_role("button", name=LINES[step["event"]["do"]]).first)


def check(tracker, step):
    wanted = step.get("expect", {})
    for key, part in (("round", "[data-round]"), ("now", "[data-now]"), ("next", "[data-up-next]")):
        if wanted.get(key):
            assert tracker.locator(part).text_content() == str(wanted[key]), step
    for key, present in (("has", True), ("lacks", False)):
        for name, texts in wanted.get(key, {}).items():
            tags = " | ".join(row(tracker, name).locator("[data-tag]").all_text_contents())
            assert [text for text in texts if (text in tags) != present] == [], (step, tags)


def test_two_rounds_with_a_reload_an_undo_and_a_redo(page, address):
    tracker = start_example(page, address("tracker:tomhammer"))
    steps = json.loads((SCRIPTS / "tomhammer/attacks.json").read_text("utf-8"))
    for at, step in enumerate(steps):
        play(tracker, step)
        if at == len(steps) // 2:
            record(tracker, tracker.locator("[data-undo]"), -1)
            page.reload()
            expect(tracker).to_have_attribute("data-state", "ready")
            record(tracker, tracker.locator("[data-redo]"))
        check(tracker, step)
    assert int(tracker.locator("[data-round]").text_content()) >= 2


def test_each_rulesets_attack_takes_four_taps_with_roll_all_and_can_be_undone(page, address, violations):
    page.goto(address("tracker:fudge"))
    for ruleset in RULESETS:
        go(page, address(f"tracker:{ruleset}"))
        tracker = page.locator("[data-tracker]")
        tracker.locator("[data-example]").tap()
        tracker.locator("[data-attack]").tap()
        tracker.locator("[data-target]").first.tap()
        panel = settled(tracker.locator(".ts-attack"))
        assert panel.evaluate(FITS), ruleset
        assert violations(page, ".ts-attack") == []
        if ruleset in NAMED_DICE:
            expect(panel.locator("[data-target]").first).to_contain_text("%")
            panel.locator("[data-roll-all]").tap()
            record(tracker, panel.locator("[data-apply]"))
            record(tracker, tracker.locator("[data-undo]"), -1)
            record(tracker, tracker.locator("[data-redo]"))
        else:
            panel.locator("[data-cancel]").tap()
        assert violations(page) == []
        open_actions(tracker, tracker.locator("[data-now]").text_content())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert violations(page, ".ts-actions") == []


def test_an_evening_of_fudge(page, new_page, address, violations):
    tracker = start_example(page, address("tracker:fudge"))
    panel = tracker.locator(".ts-attack")
    tracker.locator("[data-attack]").tap()
    panel.locator("[data-target]").first.tap()
    settled(panel).locator('[data-field=attack_roll] [data-face="2"]').tap()
    settled(panel).locator('[data-field=defence_roll] [data-face="-1"]').tap()
    assert settled(panel).evaluate(FITS)
    assert violations(page) == []
    record(tracker, panel.locator("[data-apply]"))

    # Aldric's Great - 3 ties with the Goblin's base defence of Mediocre.
    record(tracker, tracker.locator("[data-undo]"), -1)
    enter(begin_attack(tracker, "Goblin"), attack_roll="-3", defence_roll="0")
    expect(panel.locator(".ts-verdict")).not_to_contain_text("Hit")
    go(page, address("tracker:fudge").replace("/fight/", "/rulings/"))
    page.locator('[data-ruling="fudge/tied-attack"] [value=hits]').check()
    page.go_back()
    expect(panel.locator(".ts-verdict")).to_contain_text(re.compile("Hit.*house rule"))
    panel.locator("[data-cancel]").tap()
    assert exported(page)["data"]["fights"][0]["rulings"] == {"fudge/tied-attack": "hits"}
    link = copied(tracker.locator("[data-copy]")).splitlines()[-1]
    theirs = open_tracker(new_page(), link)
    expect(theirs.locator(".ts-changed")).to_contain_text("Tied attack: hits", ignore_case=True)
    enter(begin_attack(theirs, "Goblin"), attack_roll="-3", defence_roll="0")
    expect(theirs.locator(".ts-verdict")).to_contain_text("house rule")
    theirs.page.go_back()
    theirs.get_by_role("button", name="Use mine").tap()
    theirs.locator("[data-attack]").tap()
    expect(settled(theirs.locator(".ts-attack")).locator(".ts-verdict")).not_to_contain_text("Hit")

    do(tracker, "Brenna", "take-damage", amount="5")
    go(page, address("calculator:fudge.melee"))
    form = calculator(page, "fudge.melee")
    pick_person(form, "attacker", "Brenna")
    expect(form.locator(".ts-working")).to_contain_text("Hurt")
