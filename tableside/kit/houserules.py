"""House rules: the options that a reader has chosen for rulings, in place of the publisher's."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_choices: ContextVar[Mapping[str, str] | None] = ContextVar("choices", default=None)
_consulted: ContextVar[list[str] | None] = ContextVar("consulted", default=None)


@contextmanager
def house_rules(choices: Mapping[str, str]) -> Iterator[None]:
    """Inside this block, `ruling` follows these options, which are keyed like `house/tied-attack`."""
    token = _choices.set(choices)
    try:
        yield
    finally:
        _choices.reset(token)


def chosen_options() -> Mapping[str, str]:
    return _choices.get() or {}


def chosen_option(ruling: str) -> str:
    """The reader's option for a ruling, or nothing."""
    option, consulted = chosen_options().get(ruling, ""), _consulted.get()
    if consulted is not None and ruling not in consulted:
        consulted.append(ruling)
    return option


@contextmanager
def consulted_rulings() -> Iterator[list[str]]:
    """The list gathers the rulings that are read inside this block."""
    consulted: list[str] = []
    token = _consulted.set(consulted)
    try:
        yield consulted
    finally:
        _consulted.reset(token)
