"""Which of a stylesheet's rules a page can use."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

import tinycss2
from tinycss2.ast import Node as Token


def cut_to_classes(sheet: str, used: Collection[str]) -> str:
    """The sheet, less the rules that need a class which is not `used`."""
    return "".join(_usable_rules(_parsed(sheet), used))


@lru_cache(maxsize=1)
def _parsed(sheet: str) -> list[Token]:
    return list(tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True))


def _usable_rules(rules: Iterable[Token], used: Collection[str]) -> Iterator[str]:
    for rule in rules:
        if rule.type == "at-rule" and rule.lower_at_keyword in ("media", "supports"):
            inner = tinycss2.parse_rule_list(rule.content or (), skip_comments=True, skip_whitespace=True)
            if kept := "".join(_usable_rules(inner, used)):
                yield f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{{kept}}}"
        elif rule.type == "at-rule" or (rule.type == "qualified-rule" and _may_match(rule.prelude, used)):
            yield rule.serialize()


def _may_match(selectors: Sequence[Token], used: Collection[str]) -> bool:
    """Whether any of a list of selectors needs only classes that are used. States and attributes may change."""
    possible = True
    for before, token in zip([None, *selectors], selectors, strict=False):
        if token == ",":
            if possible:
                return True
            possible = True
        elif before == "." and token.type == "ident":
            possible = possible and token.value in used
        elif token.type == "function" and token.lower_name in ("is", "where", "has"):
            possible = possible and _may_match(token.arguments, used)
    return possible
