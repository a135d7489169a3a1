"""What a reader of the sample site sees, and ways for its server to fail."""

from pathlib import Path

from tests.browser.expecting import expect
from tests.browser.forms import calculator, value

SAMPLE = Path(__file__).parents[2] / "offline_sample"
BLOCKING = "house/blocking/"
WASM = "pyodide.asm.wasm"


def offline_is(page, state):
    expect(page.locator("html")).to_have_attribute("data-offline", state)


def visit(page, address):
    page.goto(address)
    offline_is(page, "ready")


def notice(page, key):
    return page.locator(f'[data-notice="{key}"]')


def shows_buckler(page, bonus):
    """The page's table and its calculator agree on the cell that differs between the versions."""
    expect(page.get_by_role("row", name="Buckler")).to_contain_text(f"+{bonus}")
    form = calculator(page, "house.block")
    form.locator("[name=skill]").fill("20")
    expect(value(form, "block")).to_have_text(str(20 + bonus))


def look_for_update(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def evict(page, ending):
    gone = page.evaluate(
        """async (ending) => {
            const cache = await caches.open("tableside:/rules/");
            const keys = (await cache.keys()).filter(({ url }) => new URL(url).pathname.endsWith(ending));
            return Promise.all(keys.map((key) => cache.delete(key)));
        }""",
        ending,
    )
    assert gone == [True]


def answering(ending, status=200, kind="application/octet-stream", body=bytes, promised=0):
    """An `intercept` for one file. `body` changes its bytes, and `promised` more are announced but never sent."""

    def intercept(handler):
        if not handler.path.partition("?")[0].endswith(ending):
            return False
        content = body(Path(handler.translate_path(handler.path)).read_bytes())
        handler.send_response(status)
        handler.send_header("Content-Type", kind)
        handler.send_header("Content-Length", str(len(content) + promised))
        handler.send_header("Cache-Control", "max-age=600" if status == 200 else "no-store")
        handler.end_headers()
        handler.wfile.write(content)
        return True

    return intercept


def half(content):
    return content[: len(content) // 2]


def dropping(ending):
    return answering(ending, body=half, promised=1000)
