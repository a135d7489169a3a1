from tests.browser.expecting import expect
from tests.browser.forms import calculator, fill, go, pick_person, unfold


def test_a_result_asks_for_more_and_leads_on(page, duels, violations):
    page.goto(duels("striking"))
    form = calculator(page, "duel.strike")
    answer, chips = form.locator(".ts-answer"), form.locator(".ts-active button")
    pick_person(form, "attacker", "Ann")
    pick_person(form, "defender", "Bob")
    expect(form.locator(".ts-stats > summary")).to_have_text("Stats Skill 4 · Shield 2")
    expect(form.locator("[name=skill]")).to_be_hidden()
    expect(form.locator("[name=force]")).to_be_hidden()

    unfold(form.get_by_role("button", name="Raise Cover", include_hidden=True)).tap()
    fill(form, situation="Prone")
    form.get_by_role("button", name="Done").tap()
    expect(chips).to_have_text(["Prone -2", "Cover 10"])
    form.get_by_role("button", name="Remove Prone").tap()
    form.get_by_role("button", name="+3").tap()
    form.locator("[name=force]").fill("12")
    expect(answer).to_have_text("Hit by 4, force 12")  # 4 + 3, against a shield of 2 and 1 for the cover
    assert violations(page) == []

    form.get_by_role("link", name="Strike again").tap()
    expect(answer).to_have_text("Margin 0")
    expect(chips).to_have_text(["Off hand", "Cover 10"])
    form.get_by_role("button", name="+2").tap()
    expect(answer).to_have_text("Hit by 2, force None")
    form.get_by_role("link", name="Wound").tap()

    wound = calculator(page, "duel.wound")
    expect(wound.locator("[name=margin]")).to_have_value("2")
    expect(wound.locator("[name=armour]")).to_have_value("2")
    fill(wound, weapon="Maul", pool="3")
    for button in wound.locator("[data-roll]").all():
        button.tap()
    expect(wound.locator("[name=roll]")).not_to_have_value("")
    roll, *extra = [
        int(face) for name in ("roll", "extra") for face in wound.locator(f"[name={name}]").input_value().split()
    ]
    assert (21 <= roll <= 24, len(extra)) == (True, 3)
    expect(wound.locator(".ts-answer")).to_have_text(f"Wound: {roll + sum(extra)}")


def test_a_link_shows_what_it_counts_and_names_what_it_does_not(page, duels):
    typed = "level=5&off_hand=1&situation=rear&guard=sta&parry=2&luck=3"
    page.goto(f"{duels('striking')}?duel.strike.{typed.replace('&', '&duel.strike.')}")
    form = calculator(page, "duel.strike")
    expect(form.locator(".ts-answer")).to_have_text("Margin 6")  # 5 - 1 + 2
    expect(form.locator(".ts-active button")).to_have_text(["Rear +2", "Off hand"])
    expect(form.locator("[name=guard]")).to_have_value("Stand")
    expect(page.locator(".ts-notices")).to_contain_text("“luck”, which is not one of its fields; Parry, which does not")
    # An iPhone's number pad has no minus key.
    assert [form.locator(f"[name={name}]").get_attribute("inputmode") for name in ("skill", "cover")] == [
        None,
        "numeric",
    ]

    fill(form, cover="lots")
    form.get_by_role("button", name="Done").tap()
    form.get_by_role("button", name="Check the marked field").tap()
    expect(form.locator("[name=cover]")).to_be_focused()
    expect(form.locator("[data-field=cover] .ts-error")).to_be_in_viewport()

    go(page, duels("wounding"))
    form = calculator(page, "duel.shoot")
    form.get_by_label("Maul", exact=True).fill("-1")
    expect(form.locator(".ts-counter", has_text="Maul")).to_contain_text("Enter a count")
    expect(form.locator("[aria-invalid=true]")).to_have_count(1)


def test_a_row_in_both_the_tray_and_the_form_counts_once(page, duels):
    page.goto(duels("striking"))
    form = calculator(page, "duel.strike")
    fill(form, situation="Rear", shield="3")
    for row in ("rear", "prone"):
        page.locator(f'[data-mod*="#{row}#"]').tap()
    page.get_by_role("button", name="Use in Strike").tap()
    expect(form.locator(".ts-answer")).to_have_text("Margin 1")
    page.get_by_role("link", name="the luck table").tap()
    page.reload()
    calculator(page, "duel.strike").get_by_role("button", name="Remove Prone").tap()
    expect(form.locator(".ts-uncounted")).to_have_text("In the tray, but not counted with these inputs: Prone −2.")
    expect(form.locator(".ts-answer")).to_have_text("Margin 3")
