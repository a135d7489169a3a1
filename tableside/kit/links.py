"""Link targets, which name a rule wherever its page ends up."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from html import escape
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

from tableside.kit.errors import TablesideError
from tableside.kit.text import nearest, slug

ASSETS = "assets/tableside"
SCHEME = "tableside:"
"""Marks an `href` that holds a target, until it is resolved."""
_KINDS = ("table", "calculator", "csv", "ruling")
_address: ContextVar[Callable[[str], str] | None] = ContextVar("address", default=None)


class LinkError(TablesideError):
    """A target that leads nowhere."""


class Target(NamedTuple):
    """Where a link leads. `parse` reads the written form, and `str` gives it back.

    | Written | `kind` |
    |---|---|
    | `house/attacking#flanking` | `page` |
    | `table:house/shields#small`, or `ruling:house/ties` for a row of `house/rulings` | `table` |
    | `calculator:house.attack?skill=3` | `calculator` |
    | `csv:house/shields`, a table's download | `csv` |
    """

    kind: str
    name: str
    anchor: str = ""
    """A heading of the page, or a row of the table."""
    inputs: tuple[tuple[str, str], ...] = ()
    """What the calculator is filled in with."""

    @classmethod
    def parse(cls, text: str) -> "Target":
        place, _, anchor = text.partition("#")
        kind, colon, name = place.partition(":")
        if not colon or kind not in _KINDS:
            return cls("page", page_target(unquote(place)), unquote(anchor))
        if kind == "ruling":
            ruleset, _, key = unquote(name).rpartition("/")
            return cls("table", f"{ruleset}/rulings".lstrip("/"), slug(key))
        if kind == "calculator":
            name, _, query = name.partition("?")
            return cls(kind, unquote(name), unquote(anchor), tuple(parse_qsl(query, keep_blank_values=True)))
        return cls(kind, unquote(name), unquote(anchor))

    @classmethod
    def in_href(cls, address: str) -> "Target | None":
        """The target in a link's address, or None for an ordinary address."""
        if address.startswith((SCHEME, "table:", "calculator:", "ruling:")):
            return cls.parse(address.removeprefix(SCHEME))
        return None

    @classmethod
    def ruling_in_href(cls, address: str) -> "Target | None":
        """The target of a link that is written as a ruling, or None. A `table:` link to the same row is not one."""
        return cls.parse(address) if address.startswith("ruling:") else None

    def __str__(self) -> str:
        query = f"?{urlencode(self.inputs)}" if self.inputs else ""
        return self.whole + query + (f"#{self.anchor}" if self.anchor else "")

    @property
    def whole(self) -> str:
        """The written form of the whole page, table or calculator."""
        return self.name if self.kind == "page" else f"{self.kind}:{self.name}"

    @property
    def element_id(self) -> str:
        """The id that it has in its page."""
        if self.kind == "page":
            return self.anchor
        return slug(self.whole) + (f"--{self.anchor}" if self.anchor else "")


def element_id(target: str) -> str:
    """The id, in its page, of a table, row, calculator or other block."""
    name, _, anchor = target.partition("#")
    return slug(name) + (f"--{anchor}" if anchor else "")


def page_target(path: str) -> str:
    """`house/attacking.md` is `house/attacking`, and `house/index.md` is `house`."""
    return re.sub(r"(^|/)(index|README)$", "", path.strip("/").removesuffix(".md"))


def href(target: Target | str) -> str:
    """A link's attribute. Outside `addresses_from` it holds the target, which `publish` resolves in the page."""
    address = _address.get()
    if address is None:
        return f'href="{SCHEME}{escape(str(target))}"'
    return f'href="{escape(address(str(target)))}"'


@contextmanager
def addresses_from(address: Callable[[str], str]) -> Iterator[None]:
    """Inside this block, `href` writes the real address that `address` gives for a target."""
    token = _address.set(address)
    try:
        yield
    finally:
        _address.reset(token)


@dataclass(frozen=True)
class Links:
    """The one resolver of targets."""

    pages: Mapping[str, str]
    """Each page's address from the site's root, by its target."""
    homes: Mapping[str, str]
    """The page that shows each `table:` and `calculator:` target, and of each row that is an entry."""

    def locate(self, target: Target | str) -> tuple[str, str]:
        """The page that a target is on, and the id within it."""
        target = Target.parse(target) if isinstance(target, str) else target
        if target.kind == "page":
            if target.name not in self.pages:
                raise LinkError(f'There is no page "{target.name}".{nearest(target.name, self.pages)}')
            return target.name, target.element_id
        if target.kind == "table" and str(target) in self.homes:
            return self.homes[str(target)], target.element_id
        if target.whole not in self.homes:
            raise LinkError(f'No page shows "{target.whole}".{nearest(target.whole, self.homes)}')
        return self.homes[target.whole], target.element_id

    def url(self, target: Target | str) -> str:
        """A target's address from the site's root."""
        target = Target.parse(target) if isinstance(target, str) else target
        if target.kind == "csv":
            return quote(f"{ASSETS}/tables/{target.name}.csv")
        page, anchor = self.locate(target)
        query = urlencode([(f"{target.name}.{field}", text) for field, text in target.inputs])
        return self.pages[page] + (f"?{query}" if query else "") + (f"#{quote(anchor)}" if anchor else "")
