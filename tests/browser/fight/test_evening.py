"""Corrections, several targets and the next fight, on a new site's sample rules, with initiative and a blast added."""

import pytest

from tableside.cli import main
from tests.browser.expecting import expect
from tests.browser.fight.playing import (
    begin_attack,
    do,
    enter,
    names,
    open_actions,
    open_tracker,
    record,
    row,
    settled,
    start_example,
)
from tests.browser.forms import copied, fill, unfold

ADDITIONS = {
    "Range, Rules": "Range, Roll, Rules",
    'chance="chance"),)': 'chance="chance"), Attack(attack, "Blast", chance="chance", each=["roll"]))',
    '(me.sheet["speed"],)': '(me.sheet["speed"] + (me.sheet["luck"] or 0),)',
    "    def turns(": '    def join(self, luck: Annotated[int | None, Roll("d6")] = None): ...\n\n    def turns(',
}


@pytest.fixture(scope="session")
def skirmish(build, made_once, serve_once):
    def make(folder):
        assert main(["new", str(folder / "house")]) == 0
        rules = folder / "house/calculators/house/fight.py"
        text = rules.read_text("utf-8")
        for old, new in ADDITIONS.items():
            assert old in text
            text = text.replace(old, new)
        rules.write_text(text, "utf-8")
        build(folder / "house", folder / "house/site")

    return serve_once(made_once("skirmish", make) / "house/site") + "house/fight/"


def hit(tracker, target, **dice):
    enter(begin_attack(tracker, target), **dice)
    record(tracker, tracker.locator("[data-apply]"))


def entry(tracker, text):
    return tracker.locator("[data-log]", has_text=text)


def test_the_wrong_foe_two_turns_ago_is_put_right_in_four_taps(page, house):
    tracker = start_example(page, house)
    hit(tracker, "Goblin", roll="15", damage_roll="2")
    do(tracker, "Goblin", "take_cover")
    record(tracker, tracker.locator("[data-next]"))
    # 3 + 9 would hit the Goblin's 11, but for the cover.
    hit(tracker, "Goblin", roll="9")
    hit(tracker, "Wolf", roll="15", damage_roll="1")

    entry(tracker, "Knight attacks Goblin").locator("[data-reopen]").tap()
    panel = tracker.locator(".ts-attack")
    panel.locator("[data-target]", has_text="Wolf").tap()
    expect(settled(panel).locator("[name=roll]")).to_have_value("15")
    panel.locator("[data-apply]").tap()
    expect(row(tracker, "Goblin")).to_contain_text("5 of 5")
    expect(row(tracker, "Wolf")).to_contain_text("0 of 7")
    expect(tracker.locator("[data-now]")).to_have_text("Goblin")
    tracker.locator("[data-undo]").tap()
    expect(row(tracker, "Goblin")).to_contain_text("1 of 5")

    entry(tracker, "Take cover").locator("[data-strike]").tap()
    marked = tracker.locator(".ts-differs")
    expect(marked).to_contain_text("Hit: 12 against 11")
    page.reload()
    marked.get_by_role("button", name="Leave as it was").tap()
    expect(marked).to_have_count(0)

    entry(tracker, "Knight joins").locator("[data-reopen]").tap()
    fill(tracker.locator(".ts-correction form"), damage_bonus="0")
    tracker.locator("[data-save-correction]").tap()
    expect(marked).to_have_count(2)
    entry(tracker, "Knight attacks Goblin").get_by_role("button", name="Take it").tap()
    expect(row(tracker, "Goblin")).to_contain_text("3 of 5")
    expect(row(tracker, "Wolf")).to_contain_text("4 of 7")
    expect(marked).to_have_count(1)

    do(tracker, "Goblin", "take-damage", amount="1")
    entry(tracker, "Goblin: Damage (1)").first.locator("[data-reopen]").tap()
    tracker.locator("[data-whose]").select_option(label="Knight")
    fill(tracker.locator(".ts-actions form"), amount="2")
    tracker.get_by_role("button", name="Save", exact=True).tap()
    expect(row(tracker, "Knight")).to_contain_text("10 of 12")
    expect(row(tracker, "Goblin")).to_contain_text("3 of 5")

    tracker.locator("[data-post-round]").select_option("1")
    post = copied(tracker.locator("[data-copy]"))
    assert "Knight attacks Goblin with Sword: Hit for 2" in post
    assert "Take cover" not in post
    assert "Knight attacks Wolf" not in post


def test_from_samples_and_initiative_through_a_blast_to_the_next_fight(page, skirmish, violations):
    tracker = open_tracker(page, skirmish)
    form, actions, panel = (tracker.locator(part) for part in (".ts-join form", ".ts-actions", ".ts-attack"))
    expect(form.locator("[data-field=hit_points]")).to_contain_text("Samples: 5 to 12")
    for sample, count in (("Knight", ""), ("Goblin", "4")):
        form.get_by_role("button", name=sample).tap()
        form.get_by_label("How many").fill(count)
        record(tracker, form.get_by_role("button", name="Add", exact=True))
    tracker.locator("[data-next]").tap()
    dice = actions.locator("[name=luck]")
    dice.first.fill("6")
    dice.first.press("Enter")
    expect(dice.nth(1)).to_be_focused()
    actions.locator("[data-roll-all]").tap()
    expect(dice.last).not_to_have_value("")
    assert violations(page) == []
    record(tracker, actions.get_by_role("button", name="Start"), 2)
    expect(tracker.locator("[data-now]")).to_have_text("Knight")
    expect(tracker.locator("[data-example]")).to_be_hidden()

    open_actions(tracker, "Knight").get_by_role("button", name="Blast").tap()
    for target in range(4):
        settled(panel).locator("[data-target]").nth(target).tap()
    enter(settled(panel), roll="1")
    page.go_back()
    expect(panel).to_be_hidden()
    tracker.locator("[data-attack]").tap()
    rows = settled(panel).locator("[data-row]")
    for at, roll in ((1, "20"), (2, "6"), (3, "5")):
        rows.nth(at).locator("[name=roll]").fill(roll)
        settled(panel)
    enter(panel, damage_roll="1")
    expect(rows.locator("p")).to_contain_text(["Miss", "Hit for 3", "Hit for 3", "Miss"])
    assert violations(page) == []
    record(tracker, panel.locator("[data-apply]"))

    row(tracker, "Goblin 2").locator("[data-panel=health]").tap()
    actions.locator("[name=amount]").fill("5")
    unfold(actions.get_by_label("Half for Knight")).check()
    record(tracker, actions.get_by_role("button", name="Damage", exact=True))
    row(tracker, "Goblin 3").locator("[data-panel=health]").tap()
    actions.locator("[name=amount]").fill("1")
    record(tracker, actions.get_by_role("button", name="Heal"))

    tracker.locator("[data-end]").tap()
    tracker.locator("[data-next-fight]").tap()
    expect(names(tracker)).to_have_text(["Knight", "Goblin", "Goblin 3", "Goblin 4"])
    expect(tracker.locator("[data-tag=health]")).to_have_text(["10 of 12", "5 of 5", "3 of 5", "5 of 5"])
    expect(row(tracker, "Goblin 3")).to_contain_text("Foes")
    tracker.locator("[data-next]").tap()
    expect(dice).to_have_count(4)


def test_a_likely_modifier_shows_its_chance_and_stays_with_its_fighter(page, house):
    tracker = start_example(page, house)
    panel = begin_attack(tracker, "Wolf")
    cover = panel.locator(".ts-likely button", has_text="Target in cover")
    # Skill 5 and cover's -2 against defence 12 need a 9.
    expect(cover).to_contain_text("60%")
    cover.tap()
    settled(panel).locator("[name=roll]").fill("9")
    panel.locator("[name=roll]").press("Enter")
    expect(panel.locator("[name=damage_roll]")).to_be_focused()
    enter(panel, damage_roll="1")
    record(tracker, panel.locator("[data-apply]"))
    expect(row(tracker, "Wolf")).to_contain_text("In cover")

    do(tracker, "Goblin", "add-condition", text="Blessed", amount="3", on_attacks="true")
    # Skill 2, the blessing's 3 and the cover's -2 need a 9 too.
    expect(begin_attack(tracker, "Wolf").locator("[data-target][aria-pressed=true]")).to_contain_text("60%")
