import random
from contextlib import suppress
from itertools import islice
from urllib.parse import urlencode

import pytest
from markdown_it import MarkdownIt

from tableside.kit import Roll
from tableside.kit.errors import BadInputs
from tests.browser.expecting import expect
from tests.browser.forms import calculator, copied, fill, go, settled, value
from tests.samples import random_text, reports

DEGREE = "fudge.degree"
MAIN_ATTACKS = ["fudge.melee", "tomhammer.attack", "skillpool.shot", "actionpoints.attack", "mobilesuit.attack"]
RESULTS_ON_SHOW = """async (form, links) => {
    const all = (selector) => [...form.querySelectorAll(selector)];
    const results = [];
    for (const link of links) {
        history.pushState(null, "", link);
        dispatchEvent(new Event("popstate"));
        do await new Promise((later) => setTimeout(later, 5));
        while ("busy" in form.dataset);
        results.push({
            answers: all(".ts-answer").map((answer) => answer.textContent),
            steps: all(".ts-steps b").map((step) => step.textContent),
            values: all("[data-value]").map((value) => ({
                name: value.dataset.value,
                text: value.textContent,
                isList: Boolean(value.querySelector("li")),
            })),
        });
    }
    return results;
}"""
"""It changes only the address, as Back and Forward do."""


def link_to(address, id, typed):
    return f"{address(f'calculator:{id}')}?{urlencode({f'{id}.{name}': typed[name] for name in typed})}"


def open_filled(page, address, id, typed):
    go(page, link_to(address, id, typed))
    return settled(calculator(page, id))


@pytest.mark.own_python
def test_every_calculator_agrees_with_cpython(page, project, site, address):
    page.goto(site)
    for id in sorted(project.code.calculators, key=lambda id: address(f"calculator:{id}")):
        if not page.url.startswith(home := address(f"calculator:{id}")):
            go(page, home)
        # The starting inputs come last, so that their result is the browser's own and not the one built into the page.
        samples = [*islice(reports(project, id, count=30), 3), ({}, project.report(id, {}))]
        results = calculator(page, id).evaluate(RESULTS_ON_SHOW, [link_to(address, id, typed) for typed, _ in samples])
        for (typed, made), drawn in zip(samples, results, strict=True):
            assert drawn["answers"] == [made["answer"]], (id, typed)
            assert drawn["steps"] == [step["text"] for step in made["steps"] if step["text"]], (id, typed)
            for shown in made["shown"]:
                if "\n" not in shown["text"]:
                    (one,) = [one for one in drawn["values"] if one["name"] == shown["name"]]
                    assert one["isList"] or one["text"] == shown["text"], (id, typed)
    assert len(page.workers) == 1


def longest_attack(project, id):
    """Inputs for which the result asks for many dice, found by changing one field at a time."""
    calculator = project.calculator(id)
    fields = calculator.fields
    dice = {field.name for field in fields if field.marker(Roll)}
    chance, best, asked = random.Random(id), {}, project.report(id, {})["asks"]
    for _ in range(1500):
        field = chance.choice(
            [one for one in fields if one.name in asked] if asked and chance.random() < 0.6 else fields
        )
        typed = best | {field.name: random_text(field, chance)}
        with suppress(BadInputs):
            asks = calculator.run(typed).asks or []
            if len(dice & set(asks)) >= len(dice & set(asked)):
                best, asked = typed, asks
    assert dice & set(asked), id
    return best


def test_every_die_of_a_main_attack_is_within_480_px_of_the_top(page, project, site, address):
    page.goto(site)
    for id in MAIN_ATTACKS:
        with project.active():
            longest = longest_attack(project, id)
        for typed in ({}, longest):
            form = open_filled(page, address, id, typed)
            top = form.bounding_box()["y"]
            asked = [die for die in form.locator(".ts-asked [data-die]").all() if die.is_visible()]
            assert asked, (id, typed)
            for die in asked:
                box = die.bounding_box()
                assert box["y"] + box["height"] - top <= 480, (id, typed, die.get_attribute("data-field"))


def test_a_tray_line_brings_its_whole_rule(page, address):
    page.goto(f"{address('calculator:fudge.melee')}?fudge.melee.shield=Medium")
    form = calculator(page, "fudge.melee")
    page.locator('article [data-mod^="fudge/melee-attack#rear#"]').tap()
    page.get_by_role("button", name="Use in Melee attack").tap()
    # Great (+2) against Mediocre (-1) with no shield: 8dF of -2 or more, which is 5,634 ways in 6,561.
    expect(form.locator(".ts-answer")).to_contain_text("85.9%")
    go(page, address("table:fudge/conditions"))
    page.locator('article [data-mod^="fudge/conditions#stunned#"]').tap()
    page.locator("[data-dock=tray]").tap()
    page.locator(".ts-takers").get_by_role("button", name="Melee attack").tap()
    expect(form.locator(".ts-answer")).to_contain_text("A Stunned fighter cannot attack")
    expect(form.locator("[name=shield]")).to_have_value("Medium")


def test_inputs_live_in_the_address_and_a_bad_one_loses_nothing(page, address):
    page.goto(address(f"calculator:{DEGREE}"))
    form = calculator(page, DEGREE)
    fill(form, trait="Good", difficulty="Great")
    expect(value(form, "chance")).to_have_text("31/81")  # +1 or better on 4dF: 16 + 10 + 4 + 1 ways
    expect(form.locator(".ts-odds").first).to_be_visible()

    fill(form, modifier="lots")
    expect(form.locator("[data-field=modifier] .ts-error")).to_contain_text("whole number")
    expect(value(form, "chance")).to_have_count(0)
    expect(form.locator("[name=trait]")).to_have_value("Good")

    fill(form, modifier="-1", roll="3")
    expect(value(form, "rolled")).to_have_text("Superb")  # Good (+1) - 1 + 3
    page.reload()
    expect(value(calculator(page, DEGREE), "rolled")).to_have_text("Superb")

    form.get_by_role("button", name="Reset").tap()
    expect(form.locator("[name=roll]")).to_have_value("")
    assert "?" not in page.url


def test_a_link_with_a_wrong_or_huge_value_gets_a_message_and_no_number(page, address):
    typed = {f"{DEGREE}.trait": "<img src=x>", f"{DEGREE}.modifier": "9" * 3000}
    page.goto(f"{address(f'calculator:{DEGREE}')}?{urlencode(typed)}")
    form = calculator(page, DEGREE)
    expect(form.locator("[data-field=trait] .ts-error")).to_contain_text("<img src=x>")
    expect(form.locator("[data-field=modifier] .ts-error")).to_contain_text("too long")
    expect(form.locator("[data-value], img")).to_have_count(0)


def test_tapping_the_grid_picks_both_levels(page, address):
    page.goto(address("calculator:fudge.reflexes"))
    form = calculator(page, "fudge.reflexes")
    row = form.locator(".ts-picker tbody tr").first
    cell = row.locator("td").last
    cell.tap()
    expect(cell).to_have_attribute("data-picked", "")
    picked = {form.locator(f"[name={name}]").input_value() for name in ("will", "perception")}
    assert picked == {row.locator("th").inner_text(), form.locator(".ts-picker thead th").last.inner_text()}


def test_roll_only_fills_its_field_and_a_copy_restores_it(page, address):
    page.goto(address(f"calculator:{DEGREE}"))
    form = calculator(page, DEGREE)
    fill(form, trait="Fair")
    form.locator("[data-field=roll] [data-roll]").tap()
    roll = int(form.locator("[name=roll]").input_value())
    assert -4 <= roll <= 4
    expect(value(form, "rolled")).not_to_be_empty()
    rolled = value(form, "rolled").inner_text()

    posts = {}
    copied(form.locator("[data-copy]"))
    for name in ("Text", "Markdown", "BBCode"):
        posts[name] = copied(form.locator("[data-copy-format]"), name)
        assert f"(4dF): {roll}" in posts[name]
    link = posts["Text"].splitlines()[-1]
    assert f"[url={link}]" in posts["BBCode"]
    assert MarkdownIt().render(posts["Markdown"]).count("<li>") == posts["BBCode"].count("[*]") > 2
    page.goto(link)
    expect(value(calculator(page, DEGREE), "rolled")).to_have_text(rolled)


def test_nothing_moves_under_the_finger_and_a_tall_form_starts_short(page, address):
    page.goto(address("calculator:skillpool.shot"))
    form = calculator(page, "skillpool.shot")
    button = form.locator("[data-field=cover] [data-step]").last
    button.evaluate("button => button.scrollIntoView({block: 'center'})")
    place = button.bounding_box()
    for cover in ("10", "20", "30"):
        page.touchscreen.tap(place["x"] + 10, place["y"] + 10)
        expect(settled(form).locator("[name=cover]")).to_have_value(cover)
        assert button.bounding_box() == pytest.approx(place, abs=1)

    go(page, address("calculator:fudge.melee"))
    form = calculator(page, "fudge.melee")
    assert form.bounding_box()["height"] < 640
    form.locator("[data-field=attack_roll] [data-face='2']").tap()
    expect(form.locator(".ts-working")).to_be_visible()
    expect(form.locator("[name=skill]")).to_be_hidden()
    go(page, address("calculator:fudge.degree"))
    expect(open_filled(page, address, "fudge.melee", {"skill": "Great"}).locator("[name=skill]")).to_be_visible()

    go(page, address("calculator:fudge.reflexes"))
    calculator(page, "fudge.reflexes").get_by_role("link", name="Find the phases").tap()
    form = calculator(page, "fudge.phases")
    before = settled(form).locator(".ts-answer").inner_text()
    fill(form, will="Terrible")
    expect(settled(form).locator(".ts-answer")).not_to_have_text(before)

    form = open_filled(page, address, "tomhammer.attack", {"wounds_left": "10"})
    form.get_by_role("button", name="Correct Wounds left 10").tap()
    expect(form.locator("[name=wounds_left]")).to_be_focused()
    expect(form.locator("[name=wounds_left]")).to_have_value("10")

    go(page, address("calculator:tomhammer.fumble"))
    form = calculator(page, "tomhammer.fumble")
    form.evaluate("form => scrollBy(0, form.getBoundingClientRect().bottom - 160)")
    expect(form.locator(".ts-answer")).not_to_be_in_viewport()
