"""What iPhones and iPads do differently, played by Chromium."""

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import calculator, value
from tests.browser.offline.reading import BLOCKING, answering, shows_buckler

MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Version/18.3 Mobile Safari/604.1"
# Every wasm-gc instruction begins with 0xFB, a byte that Pyodide's other small modules have no cause to hold.
COUNT_WASM_GC = b"""{
    globalThis.wasmGc = 0;
    const count = (bytes) => {
        const all = new Uint8Array(bytes.buffer ?? bytes);
        globalThis.wasmGc += all.length < 4096 && all.includes(0xfb);
        return bytes;
    };
    const { compile, Module } = WebAssembly;
    WebAssembly.compile = (bytes) => compile(count(bytes));
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(count(bytes)) });
}"""
LIMIT_HISTORY = """for (const method of ["pushState", "replaceState"]) {
    const allowed = history[method].bind(history);
    history[method] = (...parts) => {
        if (window.isPastLimit) throw new DOMException("More than 100 times per 10 seconds", "SecurityError");
        allowed(...parts);
    };
}"""


@pytest.mark.parametrize(
    ("agent", "fingers", "modules"), [(IPHONE, 5, 0), (MAC, 5, 0), (MAC, 0, 2)], ids=["iPhone", "iPad", "Mac"]
)
@pytest.mark.own_python
def test_python_uses_no_wasm_gc_on_ios(new_page, host, agent, fingers, modules):
    host.intercept = answering("worker.js", kind="text/javascript", body=lambda script: COUNT_WASM_GC + script)
    page = new_page(user_agent=agent)
    page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {fingers} }})")
    page.goto(f"{host.site}{BLOCKING}#calculator-house-block")
    shows_buckler(page, 1)
    assert page.workers[0].evaluate("wasmGc") == modules


def test_past_the_limit_on_history_changes_inputs_are_kept_and_links_work(page, host):
    def type_past_limit(skill):
        page.evaluate("window.isPastLimit = true")
        calculator(page, "house.block").locator("[name=skill]").fill(str(skill))
        expect(value(page, "block")).to_have_text(str(skill + 1))
        assert f"skill={skill}" not in page.url

    page.add_init_script(LIMIT_HISTORY)
    page.goto(host.site + BLOCKING)
    type_past_limit(20)
    page.evaluate("window.isPastLimit = false")
    page.wait_for_url("**skill=20")
    type_past_limit(30)
    page.reload()
    expect(value(page, "block")).to_have_text("31")
    type_past_limit(40)
    page.locator("article").get_by_role("link", name="cover").click()
    expect(page.locator("h1")).to_contain_text("Cover")
    page.go_back()
    expect(value(page, "block")).to_have_text("41")
