"""Making a stylesheet smaller, since a page's first paint waits for it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import tinycss2
from tinycss2.ast import Node as Token

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


@lru_cache(maxsize=1)
def compact(sheet: str) -> str:
    """The sheet without its comments and indents, and in ASCII, which a browser reads more quickly."""
    text = tinycss2.serialize(tinycss2.parse_component_value_list(sheet, skip_comments=True))
    text = _NOT_ASCII.sub(lambda letter: f"\\{ord(letter[0]):x} ", text)
    return " ".join(line.strip() for line in text.splitlines() if line.strip())


def usable_part(sheet: str, used: Collection[str], settings: Collection[str]) -> str:
    """The sheet, less each selector that needs a class which is not `used`.

    The attributes named in `settings` count too, and are `used` as `name=value` and `name=`. Others may change.
    """

    def usable_rules(rules: Iterable[Token]) -> Iterator[str]:
        for rule in rules:
            if rule.type == "at-rule" and rule.lower_at_keyword in ("media", "supports"):
                inner = tinycss2.parse_rule_list(rule.content or (), skip_comments=True, skip_whitespace=True)
                if kept := "".join(usable_rules(inner)):
                    yield f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{{kept}}}"
            elif rule.type == "at-rule":
                yield rule.serialize()
            elif rule.type == "qualified-rule" and (selectors := list(filter(may_match, _selectors(rule.prelude)))):
                yield f"{','.join(map(tinycss2.serialize, selectors))}{{{tinycss2.serialize(rule.content)}}}"

    def may_match(selector: Sequence[Token]) -> bool:
        return all(map(is_possible, [None, *selector], selector))

    def is_possible(before: Token | None, token: Token) -> bool:
        if before == "." and token.type == "ident":
            return token.value in used
        if token.type == "function" and token.lower_name in ("is", "where", "has"):
            return any(map(may_match, _selectors(token.arguments)))
        if token.type == "[] block":
            name, _, value = tinycss2.serialize(token.content).replace('"', "").partition("=")
            return name not in settings or f"{name}={value}" in used
        return True

    return "".join(usable_rules(_parsed(sheet)))


@lru_cache(maxsize=1)
def _parsed(sheet: str) -> list[Token]:
    return list(tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True))


def _selectors(tokens: Iterable[Token]) -> list[list[Token]]:
    return [list(run) for is_comma, run in groupby(tokens, lambda token: token == ",") if not is_comma]
