"""Which hits come first, and what they show. The browser's own code searches built sites in Node, which is quicker."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from benchmarks.lookups import QUESTIONS, is_answered, read_cases

TESTS = Path(__file__).parent.parent


def first_hits(folder, cases):
    command = ["node", TESTS / "js/first-hits.js", folder]
    return json.loads(subprocess.check_output(command, input=json.dumps(cases).encode()))


def missed(folder, cases, within):
    found = zip(cases, first_hits(folder, cases), strict=True)
    return [case["query"] for case, hits in found if not is_answered(case, hits, within)]


@pytest.mark.parametrize(("name", "within"), [("lookups", 3), ("questions", 1)])
def test_every_outside_case_is_answered(site_folder, shared, name, within):
    assert missed(site_folder, read_cases(shared / f"cases/{name}.csv"), within) == []


def test_the_first_hit_answers_nine_in_ten_of_our_own_lookups(site_folder):
    cases = read_cases()
    misses = missed(site_folder, cases, within=1)
    assert len(misses) <= len(cases) / 10, misses


def test_the_first_hit_answers_nine_in_ten_tuning_questions(site_folder):
    cases = [case for case in read_cases(QUESTIONS) if case["part"] == "tuning"]
    misses = missed(site_folder, cases, within=1)
    assert len(misses) <= len(cases) / 10, misses


def test_the_rule_comes_first_and_shows_its_answer(site_folder):
    expected = {
        ("fudge", "does a tie hit"): r"^(?!.*Aldric).*A tie misses\.",
        ("fudge", "how do i disarm someone"): r"^Disarm(?!.*partial match)",
        ("fudge", "how does will work"): r"^Will",
        ("fudge", "tied attack ruling"): r"^Tied attack Rulings · Fudge A tie misses\.",
        ("mobilesuit", "nat 20"): r"^Criticals",
        ("mobilesuit", "d20 redirection"): r"^Redirection roll",
        ("mobilesuit", "redirecting a hit"): r"^Redirecting a hit.*Redirection roll.*14 or more",
        ("skillpool", "cover grades"): r"70% \+7",
        ("actionpoints", "target is lying down"): r"\+4.*[-−]2|[-−]2.*\+4",
    }
    found = first_hits(site_folder, [{"ruleset": ruleset, "query": query} for ruleset, query in expected])
    shown = zip(expected.items(), found, strict=True)
    assert {case: hits[0] for (case, pattern), hits in shown if not re.search(pattern, hits[0])} == {}


def test_each_kind_of_query_puts_its_row_first(build_once):
    expected = {
        "kneel": "Kneeling",
        "kneelnig": "Kneeling",
        "kneling": "Kneeling",
        "crouch": "Kneeling",
        "kneeling penalty": "Kneeling",
        "on one knee": "Kneeling",
        "crossbow": "Kneeling",
        "LWS": "Leaping Wild Strike",
        "strike damage": "Leaping Wild Strike",
        "highground": "High ground",
        "+2 attack": "High ground",
        "−2": "Prone",
        "will": "Will",
        "what is my will": "Will",
        "will it help if im kneeling": "Kneeling",
        "lying down": "Prone",
        "ogres wrath": "Ogre's Wrath",
        "OGRE’S": "Ogre's Wrath",
        "maneuvers": "Ogre's Wrath",
        "counterattack": "Ogre's Wrath",
        "great sword": "Ogre's Wrath",
        "armor": "Guard Value",
        "fog": "Fog",
        "marsh troll hp": "Marsh Troll",
        "装甲値": "戦闘",
        "く": "戦闘",
        "mishap 77": "d100 41-95",
        "mishap 7": "d100 01-40",
        "mishap 00": "d100 96-00",
    }
    cases = [{"ruleset": "house", "query": query} for query in [*expected, "kneeling 77"]]
    *found, unrolled = first_hits(build_once(TESTS / "search_sample"), cases)
    assert {
        query: hits[0][: len(title)] for (query, title), hits in zip(expected.items(), found, strict=True)
    } == expected
    assert not [hit for hit in unrolled if "41-95" in hit]
