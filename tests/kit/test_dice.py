from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.kit import dice, percent

FUDGE = icepool.Die([-1, 0, 1])


def chances(die):
    return {outcome: Fraction(ways, die.ways) for outcome, ways in die.weights.items()}


@pytest.mark.parametrize(
    ("notation", "peer"),
    [
        ("d20", icepool.d20),
        ("3d6+2", 3 @ icepool.d6 + 2),
        ("2d10 - d4", 2 @ icepool.d10 - icepool.d4),
        ("4dF", 4 @ FUDGE),
        ("d100", icepool.d100),
        ("d%", icepool.d100),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("2d20kl", icepool.d20.lowest(2)),
        ("d10!", icepool.d10.explode(depth=9)),
        ("2d6!+1", 2 @ icepool.d6.explode(depth=9) + 1),
        ("(d4+1)*10", (icepool.d4 + 1) * 10),
    ],
)
def test_distributions_match_icepool(notation, peer):
    assert chances(dice(notation)) == {outcome: Fraction(ways, peer.denominator()) for outcome, ways in peer.items()}


@given(st.integers(1, 4), st.integers(1, 6), st.integers(1, 4))
def test_keep_highest_matches_brute_force(count, sides, keep):
    keep = min(keep, count)
    sums = Counter(sum(sorted(roll)[-keep:]) for roll in product(range(1, sides + 1), repeat=count))
    assert chances(dice(f"{count}d{sides}kh{keep}")) == {total: Fraction(n, sides**count) for total, n in sums.items()}


def test_chances_of_four_fudge_dice():
    assert dice("4dF").at_least(1) == Fraction(16 + 10 + 4 + 1, 81)
    assert dice("4dF").at_most(-4) == Fraction(1, 81)
    assert dice("2d6").mean == 7


@pytest.mark.parametrize(
    ("chance", "text"),
    [("31/81", "38.3%"), ("1", "100%"), ("0", "0%"), ("1/100000", "<0.1%"), ("99999/100000", ">99.9%")],
)
def test_only_a_certainty_reads_as_one(chance, text):
    assert percent(Fraction(chance)) == text
