from functools import partial

import pytest


@pytest.fixture
def attack(calc):
    return partial(calc, "tomhammer.attack")
