"""The pages quote a few figures, each as a link to its row, so that a reader need not follow the link."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
ROW_LINK = re.compile(r"\[([^\]]*)\]\(table:(mobilesuit/(?!rulings)[\w-]+)#([\w-]+)\)")
FIGURE = re.compile(r"[+-]?\d+(?:-\d+|%)?")


def test_quoted_figures_match_their_rows(project):
    files = [*ROOT.glob("docs/mobilesuit/*.md"), *ROOT.glob("tables/mobilesuit/*")]
    links = [link for file in files for link in ROW_LINK.findall(file.read_text("utf-8"))]
    assert links
    for text, name, anchor in links:
        table = project.table(name)
        row = " ".join(table.cells[table.anchors.index(anchor)])
        assert set(FIGURE.findall(text)) <= set(FIGURE.findall(row)), f"{text} is not in {name}#{anchor}"
