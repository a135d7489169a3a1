"""Link targets, which name a rule wherever its page ends up.

A target is a page (`house/attacking#flanking`), a table or row (`table:house/shields#small`), a calculator
(`calculator:house.attack`) or a table's download (`csv:house/shields`).
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape, unescape
from urllib.parse import quote, unquote

from tableside.kit.errors import TablesideError
from tableside.kit.text import nearest, slug

ASSETS = "assets/tableside"
_HREF = re.compile(r' href="(?:tableside:|(?=table:|calculator:))([^"]*)"')


class LinkError(TablesideError):
    """A target that leads nowhere."""


def element_id(target: str) -> str:
    """The id, in its page, of a table, row or calculator."""
    name, _, anchor = target.partition("#")
    return slug(name) + (f"--{anchor}" if anchor else "")


def page_target(path: str) -> str:
    """`house/attacking.md` is `house/attacking`, and `house/index.md` is `house`."""
    return re.sub(r"(^|/)(index|README)$", "", path.strip("/").removesuffix(".md"))


def href(target: str) -> str:
    """An attribute that `resolve_hrefs` later turns into a real address."""
    return f'href="tableside:{escape(target)}"'


def resolve_hrefs(html: str, address: Callable[[str], str]) -> str:
    return _HREF.sub(lambda match: f' href="{escape(address(unquote(unescape(match[1]))))}"', html)


@dataclass(frozen=True)
class Links:
    pages: Mapping[str, str]
    """Each page's address from the site's root, by its target."""
    homes: Mapping[str, str]
    """The page that shows each `table:` and `calculator:` target."""

    def locate(self, target: str) -> tuple[str, str]:
        """The page that a target is on, and the id within it."""
        name, _, anchor = target.partition("#")
        if name.startswith(("table:", "calculator:")):
            if name not in self.homes:
                raise LinkError(f'No page shows "{name}".{nearest(name, self.homes)}')
            return self.homes[name], element_id(target)
        if page_target(name) not in self.pages:
            raise LinkError(f'There is no page "{name}".{nearest(name, self.pages)}')
        return page_target(name), anchor

    def url(self, target: str) -> str:
        """A target's address from the site's root."""
        if target.startswith("csv:"):
            return quote(f"{ASSETS}/tables/{target.removeprefix('csv:')}.csv")
        page, anchor = self.locate(target)
        return self.pages[page] + (f"#{quote(anchor)}" if anchor else "")
