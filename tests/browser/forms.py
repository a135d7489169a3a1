"""Working a form as a reader does."""

from playwright.sync_api import expect


def unfold(control):
    """Open each fold that hides a control, outermost first."""
    for _ in range(control.locator("xpath=ancestor::details[not(@open)]").count()):
        control.locator("xpath=ancestor::details[not(@open)]").first.locator("> summary").click()
    return control


def fill(form, **inputs):
    for name, text in inputs.items():
        field = unfold(form.locator(f'[data-field="{name}"]'))
        kind = field.get_attribute("data-kind")
        if kind == "bool":
            field.locator("input").set_checked(text == "true")
        elif kind == "choice":
            field.locator("select").select_option(text)
        elif kind == "several":
            _pick(field, text.split(";"))
        else:
            field.locator("[name]").fill(text)


def _pick(field, picks):
    for control in field.locator("[name]").all():
        if (option := control.get_attribute("data-option")) is not None:
            control.fill(str(picks.count(option)))
        elif control.is_checked() != (wanted := control.get_attribute("value") in picks):
            control.set_checked(wanted)


def ready(form):
    form.scroll_into_view_if_needed()
    expect(form).to_have_attribute("data-state", "ready")
    return form


def calculator(page, id):
    return ready(page.locator(f'form[data-calculator="{id}"]').first)


def value(form, name):
    return form.locator(f'[data-value="{name}"]')


def go(page, address):
    """Follow a link within the site, which keeps Python running."""
    page.evaluate(
        """(href) => new Promise((arrived) => {
            document.addEventListener("tableside:page", () => arrived(), { once: true });
            document.querySelector("article").appendChild(Object.assign(document.createElement("a"), { href })).click();
        })""",
        address,
    )
