"""An author's own site in the browser: under each engine, and with markup and huge values where they do not belong."""

import subprocess
import sys
from urllib.parse import quote

import pytest

from tableside.cli import main
from tests.browser.expecting import expect
from tests.browser.forms import calculator, fill, value

SITE_NAME = "Mes règles"
MARKUP = "<img src=x onerror=alert(1)>"
FILES = {
    "tables/house/odd.csv": f"{MARKUP}\nName,{MARKUP}\n{MARKUP},[run](javascript:alert(1))\n",
    "docs/house/odd.md": "# Odd\n\n/// table | house/odd\n///\n\n/// calculator | house.mean\n///\n",
    "calculators/house/odd.py": """
from tableside.kit import Dice, calculator, dice

@calculator
def mean(pool: Dice = dice("2d6"), bonus: int = 0, name: str = "Ann"):
    return {"mean": float(pool.mean) + bonus, "name": name}
""",
}


def tableside(*arguments):
    command = [sys.executable, "-m", "tableside", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def built(request, made_once):
    engine = request.param

    def make(folder):
        home = folder / SITE_NAME
        assert main(["new", str(home)]) == 0
        for name, text in FILES.items():
            (home / name).write_text(text, "utf-8")
        tableside("build", "--engine", engine, "-f", home / "mkdocs.yml")

    site = made_once(engine, make) / SITE_NAME / "site"
    assert f'name="generator" content="{engine}' in (site / "index.html").read_text("utf-8")
    return site


def test_search_tables_and_a_calculator_work(built, serve_once, page):
    page.goto(f"{serve_once(built)}?q=night")
    hit = page.locator("[data-hit]").first
    expect(hit).to_contain_text("Darkness")
    expect(hit).to_contain_text("-4")
    hit.locator("a").first.click()
    table = page.locator('article [data-table="house/modifiers"]')
    expect(table.locator("tr[data-linked]")).to_contain_text("Darkness")
    form = calculator(page, "house.attack")
    fill(form, situation="Flanking", roll="7")
    expect(value(form, "total")).to_have_text("12")


def test_markup_stays_text_and_huge_values_are_refused(built, serve_once, page):
    page.goto(f"{serve_once(built)}house/odd/")
    assert page.locator("article .ts-table").inner_text().lower().count(MARKUP) >= 2
    form = calculator(page, "house.mean")
    fill(form, name=MARKUP, bonus="12345")
    expect(value(form, "name")).to_have_text(MARKUP)
    expect(value(form, "mean")).to_have_text("12352")
    fill(form, pool="999999d999999")
    expect(form.locator('[data-field="pool"]')).to_contain_text("1 to 100 dice")

    assert "12345" in page.url
    page.goto(page.url.replace("12345", quote("9" * 5000)))
    form = calculator(page, "house.mean")
    expect(form.locator('[data-field="bonus"]')).to_contain_text("too long")
    expect(form.locator('[name="name"]')).to_have_value(MARKUP)
    assert page.locator('article img, article a[href^="javascript"]').count() == 0
