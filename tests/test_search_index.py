"""What publishing gives the search box, the popovers and the A to Z."""

import json
import re
import shutil
from pathlib import Path

import pytest
from markdown import markdown
from selectolax.lexbor import LexborHTMLParser

from tableside.extension import TablesideExtension
from tableside.publish import publish_pages
from tableside.publish.search.termlinks import TermLinker
from tableside.publish.search.terms import Glossary, Term, terms_of
from tableside.publish.search.words import words
from tableside.publish.site import Settings, survey
from tableside.sources import load_project
from tableside.sources.problems import ProblemsFound

SAMPLE = Path(__file__).parent / "search_sample"
NAMES = [
    "Will",
    "Aim",
    "Prone",
    "AP",
    "Close Range",
    "Off-guard",
    "Reaction",
    "Reaction Check",
    "Ogre's Wrath",
    "dazed",
]


def linked(html):
    """The text with each linked term in brackets."""
    glossary = Glossary([Term(name, f"rules#{at}") for at, name in enumerate(NAMES)])
    body = LexborHTMLParser(f"<body>{html}").body
    TermLinker(glossary, "page").link(body)
    for link in body.css("a[data-term]"):
        link.replace_with(f"[{link.text()}]")
    return body.text()


def published(root, folder):
    project = load_project(root)
    assert project.problems == []
    for target, page in project.pages.items():
        html = markdown(page.text, extensions=["meta", "attr_list", "tables", "toc", TablesideExtension(project)])
        (folder / target).mkdir(parents=True, exist_ok=True)
        (folder / target / "index.html").write_text(f"<article>{html}</article>", "utf-8")
    site = survey(folder, project, Settings("Sample"))
    publish_pages(site)
    return site


def data(site, name):
    return json.loads((site.folder / f"assets/tableside/data/{name}.json").read_text("utf-8"))


def records(site, ruleset):
    return [record for _, name in ruleset["recordFiles"] for record in data(site, f"search/{name}")]


def postings(site, ruleset):
    """The entries that have each word, by field."""
    fields = [one for _, name in ruleset["wordFiles"] for _rarity, one in data(site, f"search/{name}")]
    return dict(zip(ruleset["vocabulary"].split(), fields, strict=True))


def html_of(site, target):
    return (site.folder / target / "index.html").read_text("utf-8")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return published(SAMPLE, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def house(site):
    return next(ruleset for ruleset in data(site, "search") if ruleset["id"] == "house")


@pytest.mark.parametrize(
    "expected",
    [
        "Roll [Will] now.",
        "It will hit.",
        "Will it hit?",
        "Stop. Aim at the head.",
        "[Aim] + Shooting",
        "You fall [Prone], and stay Prone.",
        "It costs 2 [AP].",
        "A map, a cap and APPLES.",
        "Spend your [APs].",
        "Fight at [Close Range].",
        "A close-range weapon is at close range.",
        "Move Close. Range matters.",
        "You are [Off-guard].",
        "Make a [Reaction Check], with your [Reaction].",
        "Test your Will Power.",
        "He has an Iron Will.",
        "A free-Will offering is Prone-ish.",
        "Use [Ogre’s Wrath].",
        "[Dazed] fighters stumble.",
    ],
)
def test_terms_are_linked_and_common_words_are_not(expected):
    assert linked(f"<p>{re.sub(r'[][]', '', expected)}</p>") == expected


def test_a_sentence_runs_through_inline_tags():
    assert linked("<p>Roll <em>Will</em> now. <b>Aim</b> at it.</p>") == "Roll [Will] now. Aim at it."


def test_each_section_links_a_term_once():
    assert linked("<p>1 AP, 2 AP</p><h2>X</h2><p>3 AP</p><ul><li>4 AP</li></ul>") == "1 [AP], 2 APX3 [AP]4 AP"


@pytest.mark.parametrize("tag", ["h2", "a", "code", "button", "form", "script", "svg", "th", "summary", "textarea"])
def test_terms_are_not_linked_inside(tag):
    element = f'<{tag} title="1 > 0 AP">1 AP</{tag}>'
    if tag == "th":
        element = f"<table><tr>{element}</tr></table>"
    assert linked(f"{element}<p> 2 AP</p>") == "1 AP 2 [AP]"


def test_a_bracketed_abbreviation_is_a_term_of_its_own():
    names = [term.name for term in terms_of(load_project(SAMPLE), "house")]
    assert names == ["Guard Value", "Prone", "Stunned", "Will", "Hold Your Breath", "HYB"]


def test_terms_stay_in_their_ruleset_and_out_of_their_own_rule(site):
    marked = {
        page: re.findall(r'data-term="[^"#]*#([^"]*)"', html_of(site, page))
        for page in ("house", "house/tables", "guild")
    }
    assert marked == {
        "house": ["prone", "stunned", "will", "kneeling", "guard-value", "prone"],
        "house/tables": ["prone"],
        "guild": [],
    }


def test_a_popover_holds_its_row_or_section(site):
    popovers = data(site, "terms")
    assert [list(row) for row in popovers["table:house/conditions#prone"]["row"]["rows"]] == [
        ["Prone", "You lie flat."]
    ]
    assert popovers["house#guard-value"]["section"]["lines"] == [
        ["", ["Your Guard Value is ", {"tag": "strong", "inside": "Agility + 2"}, "."]],
        ["1.", "Add armour."],
        ["2.", "Add a shield."],
    ]


def test_each_table_is_indexed_once_with_its_ranges(site, house):
    found = [record for record in records(site, house) if record["kind"] == "table"]
    tables = {table["title"]: table for table in found}
    assert sorted(table["title"] for table in found) == ["Conditions", "Mishaps", "Stances", "Weather"]
    [mishaps] = data(site, f"search/{house['rangeFile']}")
    assert [mishaps["table"]] == postings(site, house)["mishaps"]["name"]
    assert mishaps["ranges"] == [[0, 0, 1, 40], [1, 0, 41, 95], [2, 0, 96, 100]]
    assert tables["Weather"]["rows"] == [["Fog", "10 paces"], ["Clear", "500 paces"]]
    assert tables["Stances"]["trail"] == ["Tables", "Footing"]


@pytest.mark.parametrize("word", ["xylophone", "butler", "gardener", "walrus"])
def test_what_is_excluded_or_hidden_is_not_indexed(site, word):
    text = json.dumps([[ruleset, records(site, ruleset)] for ruleset in data(site, "search")])
    assert "Whoever is left" in text
    assert word not in text


def test_a_cell_is_stored_as_data_and_indexed_by_what_it_says(tmp_path):
    project = shutil.copytree(SAMPLE, tmp_path / "project")
    cells = ["**Iron [grip](house)**[^1] <b>", "*" * 3000 + "deep" + "*" * 3000]
    (project / "tables/guild/stances.csv").write_text(f"Stance,Effect\nHigh,{cells[0]}\nLow,{cells[1]}")
    (project / "tables/guild/ruleset.yml").write_text("tables: {stances: {notes: [Needs gauntlets., Never mounted.]}}")
    site = published(project, tmp_path / "site")
    guild = next(ruleset for ruleset in data(site, "search") if ruleset["id"] == "guild")
    [table] = [record for record in records(site, guild) if record["kind"] == "table"]
    link = {"tag": "a", "inside": "grip", "attributes": {"href": "../house/"}}
    assert table["rows"] == [
        ["High", [{"tag": "strong", "inside": ["Iron ", link]}, {"tag": "sup", "inside": "1"}, " <b>"]],
        ["Low", {"tag": "strong", "inside": "deep"}],
    ]
    found = postings(site, guild)
    [high] = found["high"]["name"]
    assert found["grip"] == {"text": [high], "lead": [high]}
    assert found["gauntlets"] == {"text": [high]}
    assert found["mounted"] == {"text": [high - 1]}
    assert found.keys().isdisjoint(["1", "strong", "href"])


def test_text_is_cut_into_the_same_words_as_the_browser_cuts_a_query():
    cases = json.loads((SAMPLE.parent / "js/words.json").read_text("utf-8"))
    assert {text: words(text) for text in cases} == cases


def test_a_large_index_is_cut_into_small_files_that_lose_nothing(tmp_path):
    project = shutil.copytree(SAMPLE, tmp_path / "project")
    rows = [[f"Relic {number}", f"Found in the barrow of king {number + 10_000}"] for number in range(6000)]
    (project / "tables/guild/stances.csv").write_text("\n".join(map(",".join, [["Relic", "Story"], *rows])))
    site = published(project, tmp_path / "site")
    guild = next(ruleset for ruleset in data(site, "search") if ruleset["id"] == "guild")
    assert [row for record in records(site, guild) for row in record.get("rows", ())] == rows
    found = postings(site, guild)
    first_row = found["story"]["label"][0] + 1
    assert found["14321"] == {"text": [first_row + 4321]}
    start, name = guild["recordFiles"][5]
    assert data(site, f"search/{name}")[0]["rows"][0] == rows[start - first_row]
    assert max(path.stat().st_size for path in site.folder.glob("assets/tableside/data/search/*")) < 50_000


def test_the_a_to_z_leaves_out_a_heading_that_every_stat_block_has(tmp_path):
    project = shutil.copytree(SAMPLE, tmp_path / "project")
    blocks = [f"## Beast {letter}\n\n### Actions\n\nIt bites." for letter in "ABCDEF"]
    (project / "docs/house/beasts.md").write_text("\n\n".join(["# Beasts", *blocks]))
    html = html_of(published(project, tmp_path / "site"), "house/a-z")
    assert "Beast F" in html
    assert "Actions" not in html


def test_the_a_to_z_lists_terms_headings_rows_and_aliases_in_order(site):
    entries = dict(re.findall(r'<li><a href="../../([^"]*)">([^<]*)</a>', html_of(site, "house/a-z"))[::-1])
    names = re.findall(r"<li><a [^>]*>([^<]*)", html_of(site, "house/a-z"))
    assert names == sorted(set(names), key=str.lower)
    assert {"Crouch", "Falling", "HYB", "High ground", "Kneeling", "Stances"} <= set(names)
    assert not {"Lurking", "Spoilers", "01-40", "One knee", "One knee, genuflect"} & set(names)
    assert entries["house/#guard-value"] == "Guard Value"


def test_a_partial_rebuild_changes_nothing(tmp_path):
    site = published(SAMPLE, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.html")}, data(site, "terms").keys()
    publish_pages(site)
    assert ({path: path.read_bytes() for path in tmp_path.rglob("*.html")}, data(site, "terms").keys()) == before


@pytest.mark.parametrize("target", ["house#gone", "house/gone", "table:house/stances#gone", "table:house/gone"])
def test_a_term_that_leads_nowhere_is_reported(tmp_path, target):
    settings = shutil.copytree(SAMPLE, tmp_path / "project") / "tables/house/ruleset.yml"
    settings.write_text(settings.read_text().replace("house#guard-value", target))
    with pytest.raises(ProblemsFound, match=f'"{target}" is broken'):
        published(tmp_path / "project", tmp_path / "site")
