"""The Markdown extension alone, with no site generator."""

import markdown
import pytest

from tableside.extension import TablesideExtension
from tableside.kit.errors import TablesideError
from tableside.render.cells import cell_html

TABLE = "/// table | fudge/shields\n///\n"
CALCULATOR = "/// calculator | fudge.reflexes\n///\n"


@pytest.fixture
def convert(project):
    others = ["admonition", "pymdownx.superfences", "pymdownx.tabbed"]
    return lambda text: markdown.markdown(text, extensions=[*others, TablesideExtension(project)])


@pytest.mark.parametrize(("opening", "wrapper"), [("!!! note", "admonition"), ('=== "One"', "tabbed-content")])
def test_blocks_work_inside_tabs_and_admonitions(convert, opening, wrapper):
    indented = "".join(f"    {line}\n" for line in f"{TABLE}\n{CALCULATOR}".splitlines())
    before, inside = convert(f"{opening}\n\n{indented}\nAfter.").split(f'class="{wrapper}', 1)
    assert "ts-" not in before
    assert 'data-table="fudge/shields"' in inside
    assert 'data-calculator="fudge.reflexes"' in inside
    assert "///" not in inside
    assert inside.endswith("</div>\n<p>After.</p>")


def test_a_block_in_fenced_code_stays_code(convert):
    assert "<table" not in convert(f"```\n{TABLE}```")


def test_an_unknown_name_offers_the_nearest(convert):
    with pytest.raises(TablesideError, match='nearest is "fudge/shields"'):
        convert(TABLE.replace("shields", "sheilds"))


def test_a_second_copy_in_one_page_repeats_no_id(convert):
    ids = [part.split('"')[0] for part in convert("\n".join([TABLE, CALCULATOR] * 2)).split(' id="')[1:]]
    assert len(ids) == len(set(ids)) > 4


@pytest.mark.parametrize(
    ("cell", "html"),
    [
        ("**bold** and *slanted*", "<strong>bold</strong> and <em>slanted</em>"),
        ("1d6*10 or 2d6*10", "1d6*10 or 2d6*10"),
        ("-2[^1]", "-2<sup>1</sup>"),
        ("<script>alert(1)</script> *x*", "&lt;script&gt;alert(1)&lt;/script&gt; <em>x</em>"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
    ],
)
def test_cells_take_inline_markdown_and_no_html(cell, html):
    assert cell_html(cell) == html
