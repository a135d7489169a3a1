"""Importing files into a new site, and looking at the result as a reader would."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown import Markdown
from selectolax.lexbor import LexborHTMLParser

PAGES = Markdown(extensions=["attr_list", "md_in_html", "meta", "tables", "pymdownx.details", "pymdownx.superfences"])


class Imported(NamedTuple):
    pages: dict[str, str]
    """The HTML of each, by its path in the ruleset."""
    tables: dict[str, str]
    report: str
    stored: str
    """All that was written to the project's pages and tables."""

    @property
    def text(self):
        return " ".join([*map(text_of, self.pages.values()), *self.tables.values()])


def text_of(html):
    spaced = re.sub(r"</?(?:p|li|h\d|t[dh]|br|summary|pre)\b[^>]*>|<img alt=\"([^\"]*)\"[^>]*>", r" \1 ", html)
    return " ".join(LexborHTMLParser(spaced).text().split())


def import_files(run, files, *flags, path="book"):
    """Writes the files into the folder `book` of the current site, and imports `path`."""
    for name, content in files.items():
        file = Path("book", name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    ran = run("import", path, "--into", "b", *flags)
    assert ran.code == 0, ran.err
    docs, tables, report = Path("docs/b"), Path("tables/b"), Path("imported/b/report.txt")
    written = {file: file.read_text("utf-8-sig", "replace") for top in (docs, tables) for file in top.rglob("*.*")}
    return Imported(
        {
            file.relative_to(docs).as_posix(): PAGES.reset().convert(re.sub(r"/// .*\n[ >]*///", "", text))
            for file, text in written.items()
            if file.suffix == ".md" and file.name != "a-z.md"
        },
        {file.stem: text for file, text in written.items() if file.suffix == ".csv"},
        ran.out + (report.read_text("utf-8") if report.exists() else ran.err),
        " ".join(f"{file} {text}" for file, text in written.items()),
    )
