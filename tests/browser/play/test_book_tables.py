"""Tables as books print them, in the page."""

import base64

import pytest

from tests.browser.expecting import expect

FEATURE = "It lunges at the nearest hero and drags them toward its burrow unless they pass a test"
TABLES = {
    "prices": 'Item,Cost\nTent,2 gp\nCandle,5 cp\nShip,"10,000 gp"\nRope,8 sp\nLamp,1 gp 5 sp',
    "mood": "2,3-5,6-8,9-11,12\nAngry,Cold,Calm,Warm,Glad",
    "meeting": "Town (d20),Road (d20),Meeting\n1-12,1-6,Pedlar\n13-20,7-17,Guard\n—,18-20,Wolf",
    "folk": "d4,Name,Trade\n1,Ash,Smith\n2,Bo,Cook\n3,Cy,Monk\n4,Di,Thief",
    "omens": "Omen\nCrow\nComet\n1d4 frosts",
    "night": "d4,Encounter\n1,2d6 goblins\n2,Roll twice on [Omens](table:book/omens)\n3,Roll twice\n4,Quiet",
    "reaction": "2d6 + Charm,Reaction\n2-6,Hostile\n7-9,Wary\n10-12,Kind",
    "sights": "d4,d6,Landmark\n1-2,1-3,Cairn\n,4-6,Well\n3-4,1-2,Gibbet\n,3-6,Shrine",
    "finds": "d2,Find\n1,Dust\n2,Sights",
    "kit": "Buckler,2*STR + 3*DEX\nCloak,![A wolf](wolf.png)",
    "foes": "Foe," + ",".join(f"Trait {at}" for at in range(12)) + "\nMole,3,3,3,3,3,3" + f",{FEATURE}" * 6,
    "stock": "Item,Price,Note\n"
    + "\n".join(f"Item {at},{(at * 7) % 600},{'Heavy armour' if at % 100 == 0 else 'Plain'}" for at in range(600)),
}
SETTINGS = """
units: {cp: 1, sp: 10, gp: 100}
tables:
  folk: {roll: each}
  omens: {roll: random}
  kit: {header: false}
  finds: {roll: list}
"""
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def write_book(root):
    blocks = "".join(f"/// table | book/{name}\n///\n\n" for name in TABLES)
    blocks = blocks.replace("/// table | book/finds", "## Finds\n\n/// table | book/finds")
    files = {f"tables/book/{name}.csv": text for name, text in TABLES.items()} | {
        "tables/book/ruleset.yml": SETTINGS,
        "docs/book/index.md": f"# Book\n\nA fall does 2d6 + 1 damage, as `1d6` says. [Home](../index.md)\n\n{blocks}",
        "docs/index.md": "# Home\n\n[The 570th](book/index.md#table-book-stock--item-570)\n",
        "mkdocs.yml": "site_name: Book\ntheme: {name: material, palette: {primary: tableside}}\nplugins: [tableside]\n",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    (root / "tables/book/wolf.png").write_bytes(base64.b64decode(PIXEL))


@pytest.fixture(scope="module")
def book_folder(build_once, made_once):
    return build_once(made_once("book", write_book))


@pytest.fixture
def book(serve_once, book_folder):
    return serve_once(book_folder)


@pytest.fixture
def table(page, book):
    page.goto(f"{book}book/")
    expect(page.locator(".ts-pager")).to_be_visible()
    return lambda name: page.locator(f'[data-table="book/{name}"]')


@pytest.fixture
def load_dice(page):
    """`load_dice((3, 6), (1, 4))` makes the next dice show a 3 of 6, then a 1 of 4. The last repeats."""

    def load(*faces):
        chances = [(face - 0.5) / sides for face, sides in faces]
        script = "(c) => { crypto.getRandomValues = () => [(c.length > 1 ? c.shift() : c[0]) * 2 ** 32] }"
        page.evaluate(script, chances)

    return load


def names(figure):
    return figure.locator("tbody tr:visible th").all_inner_texts()


def roll(figure):
    figure.get_by_role("button", name="Roll on").tap()
    return figure.locator(".ts-outcome")


def test_what_cells_hold_and_how_they_are_laid_out(page, table, violations):
    expect(table("kit").locator("thead")).to_have_count(0)
    expect(table("kit")).to_contain_text("2*STR + 3*DEX")
    image = table("kit").get_by_alt_text("A wolf")
    image.scroll_into_view_if_needed()
    expect(image).to_have_js_property("naturalWidth", 1)
    assert table("foes").locator("table").bounding_box()["width"] <= 360
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(table("folk").locator("a[download], thead button, .ts-filter")).to_have_count(0)
    expect(table("stock").get_by_role("link", name="Download")).to_be_visible()
    table("prices").get_by_role("button", name="Cost").tap()
    assert names(table("prices")) == ["Candle", "Rope", "Lamp", "Tent", "Ship"]
    roll(table("night"))
    page.get_by_role("button", name="2d6 + 1").tap()
    expect(page.locator(".ts-dice-bar")).to_be_visible()
    assert violations(page) == []


def test_each_shape_of_roll_table(table, load_dice):
    table("mood").get_by_role("textbox").fill("7")
    expect(table("mood").locator("[data-rolled]")).to_have_text("Calm")
    table("meeting").get_by_role("textbox").fill("19")
    expect(table("meeting").get_by_role("status")).to_have_text("13-20 Guard")
    table("meeting").get_by_role("combobox").select_option(label="Road (d20)")
    expect(table("meeting").get_by_role("status")).to_have_text("18-20 Wolf")
    load_dice((1, 4), (3, 4))
    expect(roll(table("folk"))).to_have_text("Name: Ash d4: 1 Trade: Monk d4: 3")
    table("folk").get_by_role("textbox").fill("4 2")
    expect(table("folk").locator("[data-rolled]")).to_have_text(["Cook", "Di"])
    load_dice((2, 3))
    expect(roll(table("omens"))).to_have_text("Comet")
    table("reaction").get_by_role("spinbutton").fill("2")
    load_dice((3, 6), (5, 6))
    expect(roll(table("reaction"))).to_have_text("10-12 2d6 (3, 5): 8 + 2 = 10 Kind")
    table("reaction").get_by_role("spinbutton").fill("-7")
    expect(table("reaction").get_by_role("status")).to_contain_text("Hostile 1 is past the end")


def test_a_result_rolls_on_to_a_limit_and_comes_back_after_a_reload(page, table, load_dice):
    load_dice((3, 4), (1, 4), (2, 6), (5, 6), (2, 4), (1, 3), (3, 3), (4, 4))
    expected = "3 d4 Roll twice 1 d4 2d6 → 7 (2, 5) goblins 2 d4 Roll twice on Omens Omens Crow 1d4 → 4 frosts"
    expect(roll(table("night"))).to_have_text(expected)
    page.reload()
    expect(table("night").get_by_role("status")).to_have_text(expected)
    load_dice((3, 4))
    expect(roll(table("night"))).to_contain_text("Rolling stops here")


def test_dice_in_prose_roll_with_a_modifier(page, table, load_dice):
    expect(page.locator("article > p .ts-dice")).to_have_text(["2d6 + 1"])
    load_dice((6, 6), (2, 6))
    page.get_by_role("button", name="2d6 + 1").tap()
    bar = page.get_by_role("region", name="Dice")
    expect(bar.locator("output")).to_have_text("9 2d6 + 1 (6, 2)")
    bar.get_by_role("spinbutton").fill("-3")
    bar.get_by_role("button", name="Again").tap()
    expect(bar.locator("output")).to_have_text("2 2d6 + 1 (2, 2): 5 − 3 = 2")
    page.keyboard.press("Escape")
    expect(bar).to_have_count(0)


def test_a_long_table_keeps_its_filter_and_order_and_prints_whole(page, table):
    stock = table("stock")
    assert len(names(stock)) == 50
    stock.get_by_role("searchbox").fill("armors")
    stock.get_by_role("button", name="Price").tap()
    # 700, 1400... less multiples of 600 are 100, 200...
    wanted = [f"Item {at}" for at in range(0, 600, 100)]
    stock.get_by_role("button", name="Price").tap()
    assert names(stock) == wanted[::-1]
    page.get_by_role("article").get_by_role("link", name="Home").tap()
    expect(page.locator("h1")).to_have_text("Home")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(stock.get_by_role("status")).to_have_text("6 of 600 rows.")
        assert names(stock) == wanted[::-1]
    stock.get_by_role("searchbox").fill("haevy")
    expect(stock.get_by_role("status")).to_have_text("No row has that spelling. 6 of 600 rows come close.")
    page.emulate_media(media="print")
    assert len(names(stock)) == 600


def test_a_link_lands_on_a_row_of_a_later_page(page, book):
    page.goto(book)
    page.get_by_role("link", name="The 570th").tap()
    row = page.locator("#table-book-stock--item-570")
    expect(row).to_be_in_viewport()
    page.reload()
    expect(row).to_be_in_viewport()
    page.get_by_role("searchbox", name="Filter Stock").fill("heavy")
    page.evaluate("location.hash = 'table-book-stock--item-333'")
    expect(page.locator("#table-book-stock--item-333")).to_be_in_viewport()
    page.get_by_role("button", name="Next").tap()
    expect(page.locator("#table-book-stock--item-350")).to_be_in_viewport()


def test_a_list_rolls_on_to_a_table_with_two_dice_and_ranges_across_are_searched(page, book, table, load_dice):
    finds, sights = table("finds"), table("sights")
    expect(finds.locator(".ts-title")).to_be_hidden()
    expect(sights.locator(".ts-title")).to_be_visible()
    finds.scroll_into_view_if_needed()
    expect(finds.locator(".ts-outcome")).to_be_attached()
    load_dice((2, 2), (3, 4), (2, 6))
    finds.locator(".ts-roll").click()
    expect(finds.locator("li[data-rolled]")).to_have_attribute("value", "2")
    expect(finds.locator(".ts-rolled-on")).to_contain_text("d4: 3, d6: 2 Gibbet", use_inner_text=True)
    sights.locator(".ts-rolled").fill("2 4")
    expect(sights.locator("tr[data-rolled]")).to_contain_text("Well")
    page.goto(f"{book}book/?q=mood 7")
    expect(page.locator("[data-hit]").first).to_contain_text("Calm")
    expect(page.locator("[data-hit]").first).not_to_contain_text("Angry")
