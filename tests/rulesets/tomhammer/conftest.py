from functools import partial

import pytest

from tableside import testing
from tableside.testing import NEXT, join


@pytest.fixture
def attack(calc):
    return partial(calc, "tomhammer.attack")


@pytest.fixture
def tracker(project):
    with project.active():
        yield project.code.trackers["tomhammer"]


@pytest.fixture
def read(calc):
    """Takes lines in the order they were rolled, and pastes them newest first."""
    return lambda *lines, **inputs: calc("tomhammer.read_log", log="\n".join(reversed(lines)), **inputs)


@pytest.fixture
def duel(tracker):
    """A started fight between A, who acts, and B. Each has WS and BS 40, SB and TB 3 and 10 wounds."""

    def start(a=None, b=None, *events):
        both = {"ws": 40, "bs": 40}
        return tracker.play(
            [join("A", **both | {"agility": 60} | (a or {})), join("B", **both | (b or {})), NEXT, *events]
        )

    return start


@pytest.fixture
def strike(tracker):
    def apply(fight, who="A", target="B", **inputs):
        made = testing.attack(tracker, fight, who, target, **inputs)
        assert made.event, (made.errors, made.refusals, made.asks)
        return tracker.apply(fight, made.event)

    return apply
