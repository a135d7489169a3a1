"""No word that starts with SECRET may be in any file of a built or packed site, or in any file's name."""

import base64
import gzip
import io
import re
import zipfile
from contextlib import suppress

import pytest

from tableside.sources.pages.comments import without_comments
from tableside.sources.privatefiles import is_backup

LOOT = """
from tableside.kit import Result, calculator, table

HOARD = table("house/hoard")


@calculator
def loot() -> Result:
    \"\"\"Loot\"\"\"
    return Result({"first": HOARD.names[0]})
"""


def unpacked(data):
    """The data, and all that is compressed or encoded within it."""
    yield data
    with suppress(OSError, EOFError):
        yield from unpacked(gzip.decompress(data)) if data else ()
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            yield from unpacked(archive.read(name))
    for encoded in re.findall(rb'detail: "data:[\w/-]+;base64,([^"]*)', data):
        yield from unpacked(base64.b64decode(encoded))


def marked_words(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and not re.search("pyodide|stdlib", path.name)]
    texts = [text for path in files for text in (str(path.relative_to(folder)).encode(), *unpacked(path.read_bytes()))]
    return {word.decode() for text in texts for word in re.findall(rb"(?:secret|wanted)x\w+", text.lower())}


def block(name, kind="table"):
    return f"\n/// {kind} | {name}\n///\n"


@pytest.fixture
def campaign(home, write):
    write(
        "players.yml",
        "INHERIT: mkdocs.yml\nsite_dir: players\nexclude_docs: |\n  gm/\n  house/secretxfile.md\n  parts/\n"
        "draft_docs: '*.draft.md'\n"
        "markdown_extensions: [admonition, attr_list, pymdownx.superfences, pymdownx.snippets]\n"
        "nav:\n- index.md\n- house/open.md\n- SECRETxsection:\n  - SECRETxmenu: house/secretxfile.md\n",
    )
    write(
        "docs/house/open.md",
        "# Open <!-- SECRETxtitle -->\n\nWANTEDxtext <!-- SECRETxone\n\n- SECRETxtwo ![](secretxcomment.png)\n\n-->\n"
        "See [the hoard](table:house/hoard) and [the plot](../gm/index.md). ![](wantedxmap.png)\n\n"
        f"!!! note\n\n    <!-- SECRETxbox -->\n\n`<!-- WANTEDxcode -->`\n\n<!--{block('house/commented')}-->\n"
        f'{block("house/both")}\n--8<-- "docs/parts/part.md"\n',
    )
    write("docs/parts/part.md", block("house/part"))
    write(
        "docs/house/secretxfile.md",
        "# SECRETxheading\n\n![](secretxmap.png) ![](wantedxmap.png) SECRETxbutler\n"
        f"{block('house/hoard')}{block('house/both')}{block('house.loot', 'calculator')}",
    )
    write("docs/house/next.draft.md", f"# SECRETxdraft\n{block('house/draft')}")
    write("docs/gm/index.md", f"# SECRETxgm\n{block('gm/secretxplots')}")
    for name in ("secretxmap.png", "secretxcomment.png", "secretxcell.png", "wantedxmap.png"):
        write(f"docs/house/{name}", "")
    write("docs/handout.html", "<p>WANTEDxraw<!-- SECRETxraw\n--><script>let a = '<!-- WANTEDxscript'</script>")
    write("docs/index.md.bak", "SECRETxbackup")
    write("docs/house/index.md~", "SECRETxtilde")
    write("calculators/house/loot.py", LOOT)
    write("tables/house/hoard.csv", "Item,Bonus\nSECRETxsword,+1\n![](secretxcell.png),+2\n")
    write("tables/house/both.csv", "d2,Find\n1,WANTEDxboth\n2,[Hoard](table:house/hoard) [Draft](table:house/draft)\n")
    write("tables/house/draft.csv", "d2,Find\n1,SECRETxrolled\n2,Nothing\n")
    write("tables/house/part.csv", "A,B\nWANTEDxpart,1\n")
    write("tables/house/commented.csv", "A,B\nSECRETxcommented,1\n")
    write("tables/gm/secretxplots.csv", "A,B\nSECRETxplot,1\n")
    write("tables/gm/ruleset.yml", "title: SECRETxruleset\n")
    settings = (home / "tables/house/ruleset.yml").read_text("utf-8").partition("tables:")[2]
    write(
        "tables/house/ruleset.yml",
        "aliases: {SECRETxalias: SECRETxbutler}\nterms: {SECRETxterm: house/secretxfile}\n"
        f"screen: [table:house/hoard, table:house/both]\ntables:{settings}"
        "  hoard: {title: SECRETxcaption, modifiers: {Bonus: SECRETxwhat}}\n",
    )
    write("docs/house/screen.md", f"# Screen\n{block('house', 'screen')}{block('house', 'index')}")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["build", "pack --out players", "build --engine zensical"])
def test_a_players_edition_holds_nothing_private(campaign, command, home, run):
    if "zensical" in command:
        pytest.importorskip("zensical")
    ran = run(*command.split(), "-f", "players.yml")
    assert ran.code == 0, ran.err
    wanted = ("text", "map", "code", "both", "part", "raw", "script")
    assert marked_words(home / "players") == {f"wantedx{word}" for word in wanted}
    page = next(home.glob("players/house/open*/index.html"), home / "players/house/open.html").read_text("utf-8")
    assert "See the hoard and the plot." in page


def test_a_published_calculator_may_not_read_a_private_table(campaign, run, write):
    write("docs/house/loot.md", block("house.loot", "calculator"))
    ran = run("check", "-f", "players.yml")
    assert ran.code and 'loot.py:4: This needs the table "house/hoard", which is private' in ran.err


def test_a_comment_that_is_never_closed_is_named(run, write):
    write("docs/house/more.md", "# More\n\nText <!-- the rest\n\nof it")
    assert "more.md:3: warning: This comment is never closed" in run("check").err


@pytest.mark.parametrize(
    "text",
    [
        "a <!-- X\n\n```\nX\n```\n\nX --> b",
        "- item\n\n    <!-- X -->",
        "- item\nmore of it\n\n    two\n\n    <!-- X -->",
        "Text\n    <!-- X -->",
        "<div>\n\n    <!-- X -->\n</div>",
        "One ` tick\n<!-- X ` -->",
        "\\` <!-- X --> `",
        "```\nnever closed\n\n<!-- X -->",
        "| a |\n|---|\n<!-- | X |\n| X | -->",
        "<!-- X",
    ],
)
def test_comments_are_emptied(text):
    assert "X" not in without_comments(text)
    assert without_comments(text, keep_lines=True).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "text", ["`<!-- X -->`", "``` html\n<!-- X\n```\nb", "> ~~~\n> <!-- X -->\n> ~~~", "Code:\n\n    <!-- X -->"]
)
def test_code_is_no_comment(text):
    assert without_comments(text) == text


def test_backups_are_known_by_name():
    backups = ["a.md.bak", "a.md~", "#a.md#", "a.md.orig", "a.bak.md", "a.md.1", "a.md.save", "x/~$a.docx", "a.md-old"]
    backups += ["a (Ann's conflicted copy 2024-01-02).md", "a.sync-conflict-2024.md", "map.png.BAK"]
    assert [name for name in backups if not is_backup(name)] == []
    assert list(filter(is_backup, ["a.md", "old.md", "save.md", "old/a.md", "bak.png", "a.mdx", "a.md.d/b.md"])) == []


@pytest.mark.slow
def test_a_table_that_no_page_shows_is_published_only_for_a_calculator(home, run, write):
    write("tables/house/plots.csv", "A,B\nSECRETxplot,1\n")
    write("tables/house/hoard.csv", "A,B\nWANTEDxhoard,1\n")
    write("calculators/house/loot.py", LOOT)
    assert run("build", "--no-strict").code == 0
    assert marked_words(home / "site") == {"wantedxhoard"}
