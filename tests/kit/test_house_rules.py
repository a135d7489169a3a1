"""A reader's choice among a ruling's options gives what the publisher's would."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tableside.checks.rulings import check_rulings
from tableside.kit.houserules import house_rules
from tableside.kit.tables import Table, published_option, ruling_id, ruling_options
from tableside.sources.tables.rulings import all_rulings
from tests.samples import reports

TIE = {"attack_roll": "0", "defence_roll": "1"}  # Fair + 0 against Mediocre + 1


def test_every_option_gives_the_publishers_answer_and_says_so_when_that_differs(project, with_choice):
    samples = {id: list(reports(project, id, count=3)) for id in project.code.calculators}
    changed = 0
    for row in all_rulings(project):
        ruling = ruling_id(row)
        for option in set(ruling_options(row)) - {published_option(row)}:
            edited = with_choice(ruling, option)
            for id in (id for id in samples if id.partition(".")[0] == ruling.partition("/")[0]):
                for typed, published in samples[id]:
                    with house_rules({ruling: option}):
                        made = project.report(id, typed)
                    assert made["values"] == edited.report(id, typed)["values"], (ruling, id, typed)
                    if made["values"] != published["values"]:
                        changed += 1
                        assert made["answer"].endswith("(house rule)"), (ruling, id, typed)
    assert changed > 10


@pytest.mark.parametrize("choices", [{"fudge/tied-attack": "gone"}, {"fudge/tied-attack": "misses", "fudge/x": "y"}])
def test_a_choice_that_is_not_offered_or_is_the_publishers_changes_nothing(project, choices):
    published = project.report("fudge.melee", TIE)
    with house_rules(choices):
        assert project.report("fudge.melee", TIE) == published


def test_an_answer_that_does_not_depend_on_a_house_rule_does_not_name_it(project):
    with house_rules({"fudge/tied-attack": "hits"}):
        assert "house rule" in project.report("fudge.melee", TIE)["answer"]
        assert "house rule" not in project.report("fudge.melee", TIE | {"attack_roll": "-3"})["answer"]


def test_calc_follows_a_ruling_for_one_run_and_names_the_options(project):
    def calc(ruling):
        command = [sys.executable, "-m", "tableside", "calc", "fudge.melee", "--ruling", ruling, "--json"]
        return subprocess.run(command, cwd=project.root, capture_output=True, text=True)

    assert json.loads(calc("tied-attack=Hits").stdout)["values"]["chance"] == "4850/6561"  # -1 or more on 8dF
    refused = calc("tied-attack=maybe")
    assert (refused.returncode > 0, "Use one of: misses, hits." in refused.stderr) == (True, True)


@pytest.mark.parametrize(("cell", "fault"), [("aim is 0", "cannot be read"), ("aim#nothing = 0", "names no modifier")])
def test_the_check_reads_what_a_ruling_says_of_the_tray(project, cell, fault):
    table = Table("fudge/rulings", ("ID", "Topic", "In the tray"), (("aim", "Aim", cell),))
    source = replace(project.source(table.id), table=table, lines=(2,))
    [problem] = check_rulings(replace(project, tables=project.tables | {table.id: source}))
    assert (problem.line, fault in problem.message) == (2, True)
