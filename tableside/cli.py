"""The `tableside` command."""

import argparse
import json
import sys

from tableside.kit.errors import TablesideError
from tableside.sources import load_project
from tableside.sources.problems import ProblemsFound


def main() -> int:
    parser = argparse.ArgumentParser(prog="tableside")
    calc = parser.add_subparsers(required=True).add_parser("calc")
    calc.add_argument("id", nargs="?")
    calc.add_argument("inputs", nargs="*")
    calc.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    try:
        project = load_project()
        if project.problems:
            raise ProblemsFound(project.problems)
        if not arguments.id:
            print("\n".join(project.code.calculators))
            return 0
        report = project.report(arguments.id, dict(pair.split("=", 1) for pair in arguments.inputs))
    except TablesideError as error:
        print(error, file=sys.stderr)
        return 1
    lines = [report["answer"], *(f"  {step['label']}  {step['text']}" for step in report["steps"])]
    print(json.dumps(report) if arguments.json else "\n".join(lines))
    return 0
