"""Working a form as a reader does."""

from functools import partial

from tests.browser.expecting import eagerly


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
    controls = field.locator("[name]")
    states = controls.evaluate_all("(all) => all.map((one) => [one.dataset.option, one.value, one.checked])")
    for at, (option, text, is_checked) in enumerate(states):
        if option is not None and text != str(picks.count(option)):
            controls.nth(at).fill(str(picks.count(option)))
        elif option is None and is_checked != (text in picks):
            controls.nth(at).set_checked(not is_checked)


def comes_to_match(element, selector):
    eagerly(partial(element.locator(f":scope{selector}").wait_for, state="attached"))
    return element


def ready(form):
    form.scroll_into_view_if_needed()
    return comes_to_match(form, "[data-state=ready]")


def settled(form):
    """Wait until the result on show is the last that was asked for."""
    return comes_to_match(form, ":not([data-busy])")


def pick_person(form, role, name):
    form.locator(f'[data-role="{role}"]').select_option(label=name)


def on_show(form):
    """The inputs that a form's controls hold, and the names of those changed that a reader can see nowhere."""
    return form.evaluate(
        """(form) => {
            const inputs = {}, unseen = [];
            const seen = (part) => Boolean(part) && !part.closest("details:not([open]) > :not(summary)");
            for (const field of form.querySelectorAll("[data-field]:not([hidden])")) {
                const { field: name, kind, label } = field.dataset;
                const controls = [...field.querySelectorAll("[name]")];
                const ticked = controls.filter((box) => box.checked).map((box) => box.value);
                const boxes = { bool: String(ticked.length > 0), several: ticked.join(";") };
                inputs[name] = boxes[kind] ?? controls[0].value;
                const line = field.closest(".ts-stats")?.querySelector("summary").textContent ?? "";
                const chip = form.querySelector(`[data-remove="${name}"]`);
                const summed = seen(chip) || line.includes(`${label} ${inputs[name]}`);
                if (inputs[name] !== field.dataset.default && !seen(field) && !summed) unseen.push(name);
            }
            return [inputs, unseen];
        }"""
    )


def calculator(page, id):
    return ready(page.locator(f'form[data-calculator="{id}"]').first)


def value(form, name):
    return form.locator(f'[data-value="{name}"]')


def copied(control, option=None):
    """What is copied by a tap on a button, or by choosing an option. All tabs share the clipboard, so it is emptied."""
    page = control.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('')")
    if option:
        control.select_option(option)
    else:
        control.tap()
    return page.evaluate(
        """async () => {
            for (const end = Date.now() + 60_000; Date.now() < end; ) {
                const text = await navigator.clipboard.readText();
                if (text) return text;
            }
            throw new Error("Nothing was copied.");
        }"""
    )


def go(page, address):
    """Follow a link within the site, which keeps Python running."""
    page.evaluate(
        """(href) => new Promise((arrived) => {
            document.addEventListener("tableside:page", () => arrived(), { once: true });
            document.querySelector("article").appendChild(Object.assign(document.createElement("a"), { href })).click();
        })""",
        address,
    )
