"""A group makes a house rule on the published site. In Fudge a tie misses, unless they choose that it hits."""

import re

from tests.browser.expecting import expect
from tests.browser.forms import calculator, copied, go

TIE = '[data-ruling="fudge/tied-attack"]'
# Fair against Mediocre on 8dF: 0 or more is 3,834 ways in 6,561, and -1 is another 1,016.
PUBLISHED, HOUSE = "Fair against Mediocre: 58.4% to hit", "Fair against Mediocre: 73.9% to hit (house rule)"


def test_a_choice_is_followed_everywhere_and_links_carry_it(page, new_page, site, address, violations):
    melee = address("calculator:fudge.melee")
    page.goto(melee)
    form, sentence = calculator(page, "fudge.melee"), page.locator('article [data-in-force="fudge/tied-attack"]').first
    expect(form.locator(".ts-answer")).to_have_text(PUBLISHED)
    page.get_by_role("link", name="Ruling: tied attack").first.tap()
    page.locator(f".ts-popover {TIE} [value=hits]").check()
    expect(sentence).to_have_text("A tie hits, with a Relative Degree of 0. (house rule)")
    expect(form.locator(".ts-answer")).to_have_text(HOUSE)
    page.reload()
    expect(form.locator(".ts-answer")).to_have_text(HOUSE)
    form.locator(".ts-unfold > summary").tap()
    result_link = copied(form.locator("[data-copy]")).splitlines()[-1]
    expect(page.get_by_text("Copied.")).to_be_visible()

    go(page, f"{melee}?q=melee attack tie")
    expect(
        page.locator("[data-hit]").filter(has_text="A tie hits, with a Relative Degree of 0. (house")
    ).not_to_have_count(0)
    page.keyboard.press("Escape")
    go(page, f"{site}fudge/rulings/")
    expect(page.locator(f"article {TIE} [value=hits]")).to_be_checked()
    assert violations(page) == []
    group_link = copied(page.locator("[data-share-rules]"))

    friend = new_page()
    friend.goto(result_link)
    answer = calculator(friend, "fudge.melee").locator(".ts-answer")
    expect(answer).to_have_text(HOUSE)
    expect(friend.locator(".ts-linked-rules:not(:empty)")).to_contain_text("Tied attack: hits")
    friend.get_by_role("button", name="Use my rulings").tap()
    expect(answer).to_have_text(PUBLISHED)

    go(friend, f"{site}fudge/rulings/")
    friend.locator('[data-ruling="fudge/criticals"] [value=margin]').check()
    for button, kept in [("Keep mine", ["misses", "margin"]), ("Use these", ["hits", "natural"])]:
        go(friend, group_link)
        changes = friend.get_by_role("dialog", name="House rules from a link").locator("li")
        expect(changes).to_have_text(
            ["Tied attack: hits, in place of misses", "Criticals: natural, in place of margin"]
        )
        friend.get_by_role("button", name=button).tap()
        for option in kept:
            expect(friend.locator(f"article [data-ruling] [value={option}]")).to_be_checked()

    go(page, f"{site}fudge/example/")
    expect(page.locator(".ts-example > .ts-house").first).to_contain_text("published ruling (Tied attack: misses)")

    go(page, address("tracker:fudge"))
    page.locator("[data-example]").tap()
    page.locator("[data-attack]").first.tap()
    page.locator("[data-target]").first.tap()
    answer = page.locator(".ts-attack [data-slot=answer]")
    expect(answer).to_contain_text("to hit (house rule)")
    go(page, f"{site}fudge/rulings/")
    page.locator("[data-drop-rules]").tap()
    page.go_back()
    expect(answer).to_have_text(re.compile("to hit$"))
