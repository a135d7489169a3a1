"""Starting Python, and the ways that it can fail."""

import shutil

import pytest

from tableside.publish import runtime
from tableside.publish.site import Settings, survey
from tableside.sources import load_project
from tests.browser.expecting import expect
from tests.browser.forms import calculator, go, value
from tests.browser.offline.reading import BLOCKING, SAMPLE, WASM, answering, dropping, half, shows_buckler

pytestmark = pytest.mark.own_python


def test_python_starts_once_in_a_visit_and_not_before_a_calculator(page, host):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(host.site)
    assert not [path for path in host.requests if "/python/pyodide" in path]
    go(page, host.site + BLOCKING)
    shows_buckler(page, 1)
    go(page, f"{host.site}house/cover/")
    form = calculator(page, "house.count")
    assert len(workers) == 1
    # The cut library has what a function imports, and what that imports from C.
    form.locator("[name=up_to]").fill("6")
    expect(value(form, "middle")).to_have_text("3")
    expect(value(form, "year")).to_have_text("1066")


def test_input_typed_before_python_is_ready_is_answered(page, host):
    held = []
    page.route("**/tables.bin", lambda route: held.append(route))
    page.goto(host.site + BLOCKING)
    while not held:
        page.wait_for_timeout(20)
    form = page.locator("form[data-calculator]")
    form.locator("[name=skill]").fill("30")
    expect(form).to_contain_text("Starting the calculator")
    held[0].continue_()
    expect(value(form, "block")).to_have_text("31")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (answering(WASM, status=404), f"The server answered 404 for {WASM}"),
        (answering(WASM, body=half), f"{WASM} arrived damaged or cut short"),
        (answering(WASM, kind="text/html", body=lambda _: b"<h1>Sign in</h1>"), "damaged or cut short"),
        (dropping(WASM), "Check the connection"),
        (answering("pyodide.asm.js", status=404), "Python could not be downloaded"),
        (answering("worker.js", status=404), "could not be loaded"),
        (answering("library.bin", body=half), "damaged or cut short"),
        (dropping("tables.bin"), "tables.bin could not be downloaded"),
    ],
    ids=["missing", "truncated", "not wasm", "dropped", "no glue", "no worker", "half a library", "no tables"],
)
def test_a_failed_start_says_why_keeps_the_input_and_can_be_retried(page, host, fault, message):
    host.intercept = fault
    page.goto(f"{host.site}{BLOCKING}#calculator-house-block")  # Such a link starts Python from the page's head.
    form = page.locator("form[data-calculator]")
    form.locator("[name=skill]").fill("30")
    expect(form).to_have_attribute("data-state", "failed")
    expect(form).to_contain_text(message)
    host.intercept = None
    form.get_by_role("button", name="Retry").click()
    expect(value(form, "block")).to_have_text("31")


def test_a_retry_that_fails_too_gives_the_new_cause(page, host):
    host.intercept = dropping("tables.bin")
    page.goto(f"{host.site}{BLOCKING}#calculator-house-block")
    form = page.locator("form[data-calculator]")
    expect(form).to_contain_text("tables.bin could not be downloaded")
    host.intercept = answering("library.bin", body=half)
    form.get_by_role("button", name="Retry").click()
    expect(form).to_contain_text("damaged or cut short")


def test_wasm_served_with_the_wrong_type_runs_anyway(page, host):
    host.intercept = answering(WASM, kind="text/plain")
    page.goto(host.site + BLOCKING)
    shows_buckler(page, 1)


def test_a_start_that_hears_nothing_times_out(page, host):
    page.clock.install()
    page.route("**/library.bin", lambda route: None)
    with page.expect_request("**/library.bin"):
        page.goto(host.site + BLOCKING)
    form = page.locator("form[data-calculator]")
    while form.get_attribute("data-state") == "loading":
        page.clock.fast_forward(46_000)
    expect(form).to_contain_text("Nothing arrived for 45 seconds")


def test_a_calculator_that_never_returns_is_stopped_and_python_restarts(page, host):
    page.clock.install()
    page.goto(f"{host.site}house/cover/")
    form = calculator(page, "house.count")
    form.locator("[name=up_to]").fill("-1")
    expect(form).to_contain_text("Working")
    page.clock.fast_forward(16_000)
    expect(form).to_contain_text("stopped after 15 seconds")
    form.locator("[name=up_to]").fill("8")
    expect(value(form, "middle")).to_have_text("4")


def test_the_library_also_runs_as_source(page, host, versions, tmp_path_factory, monkeypatch):
    site = shutil.copytree(versions[0], tmp_path_factory.mktemp("source") / "site")
    monkeypatch.setattr(runtime, "find_compiler", lambda _: None)
    runtime.write_runtime(survey(site, load_project(SAMPLE), Settings("House Rules")))
    host.deploy(site)
    page.goto(host.site + BLOCKING)
    shows_buckler(page, 1)


def test_without_javascript_rules_tables_and_default_results_still_read(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.site + BLOCKING)
    expect(page.get_by_text("A shield adds")).to_be_visible()
    expect(page.get_by_role("row", name="Tower")).to_contain_text("+3")
    expect(page.locator("[data-value=block]")).to_have_text("11")
    assert "needs JavaScript" in page.locator("form[data-calculator]").inner_text()
