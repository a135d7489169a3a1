import csv

import pytest


@pytest.mark.parametrize("ruleset", ["skillpool", "actionpoints", "mobilesuit"])
def test_one_row_answers_each_lookup(project, shared, ruleset):
    tables = [source.table for source in project.tables.values() if source.ruleset == ruleset]
    rows = [" ".join(cells).lower() for table in tables for cells in table.cells]
    cases = csv.DictReader((shared / "cases/lookups.csv").read_text("utf-8").splitlines())
    wanted = [case["shows"].split(" & ") for case in cases if case["ruleset"] == ruleset]
    assert wanted
    assert [terms for terms in wanted if not any(all(term in row for term in terms) for row in rows)] == []
