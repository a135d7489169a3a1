"""The author's own HTML files, which the site generator copies from the folder of pages as they are."""

import re

from tableside.publish.site import Site

_COMMENT = re.compile(
    rb"(<(script|style|textarea|title)\b.*?</\2|<[a-z](?:\"[^\"]*\"|'[^']*'|[^<>\"'])*+>)|<!--(?:-?>|.*?(?:--!?>|\Z))",
    re.DOTALL | re.IGNORECASE,
)
"""A comment, or else in the first group what may hold the same marks as text."""


def remove_comments(site: Site) -> None:
    """Every other byte stays, since the file may be in any encoding, or only part of a page."""
    docs = site.project.docs
    pages = {page.path for page in site.pages}
    for source in docs.rglob("*.[hH][tT][mM]*"):
        copy = site.folder / source.relative_to(docs)
        if source.suffix.lower() in (".html", ".htm") and copy.is_file() and copy not in pages:
            content = copy.read_bytes()
            if b"<!--" in content:
                copy.unlink()  # It may be read-only, as its source is.
                copy.write_bytes(_COMMENT.sub(rb"\1", content))
