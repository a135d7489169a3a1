"""The `tableside` command: its arguments, and how it ends. Each command's module is imported only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from tableside.kit.errors import TablesideError

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A Windows pipe has no minus sign.
    arguments = _parse(argv)
    try:
        import_module(f"tableside.commands.{arguments.pop('module')}").run(**arguments)
        sys.stdout.flush()
    except TablesideError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has enough. Python would fail again as it flushed the rest.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        path = error.filename2 or error.filename  # A failed copy has its destination second.
        print(f"{path}: {error.strerror}." if path else error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _parse(argv: Sequence[str] | None) -> dict[str, Any]:
    parser = _parser()
    arguments, rest = parser.parse_known_args((sys.argv[1:] if argv is None else argv) or ["--help"])
    # Inputs may come after an option, which argparse allows only from Python 3.12.
    if rest and arguments.module == "calc" and not any(word.startswith("-") for word in rest):
        arguments.words += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return vars(arguments)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"tableside {version('tableside')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tableside", description="Turn a game's rules into an offline site.")
    parser.add_argument("--version", action=_Version, nargs=0, default=argparse.SUPPRESS, help="show the version")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, module: str = "", project: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added.set_defaults(module=module or name)
        if project:
            where = "the project's mkdocs.yml (default: the one in this folder or above it)"
            added.add_argument("-f", "--config-file", type=Path, metavar="FILE", help=where)
        return added

    new = command("new", "start a site in a folder", project=False)
    new.add_argument("folder", type=Path, metavar="DIR")
    new.add_argument("--with", dest="rulesets", action="append", default=[], metavar="RULESET,...",
                     help="add bundled rulesets, or update them")  # fmt: skip
    new.add_argument("--from", dest="books", action="append", default=[], type=Path, metavar="BOOK",
                     help="import a book: a folder or a file")  # fmt: skip

    serve = command("serve", "show the site, and rebuild it as its files change")
    serve.add_argument("-a", "--dev-addr", metavar="HOST:PORT", help="where to listen (default: 127.0.0.1:8000)")
    serve.add_argument("-o", "--open", dest="open_browser", action="store_true", help="open it in a browser")

    build = command("build", "check the project and write its site")
    build.add_argument("-d", "--site-dir", type=Path, metavar="DIR", help="where to write it (default: site)")
    build.add_argument("--engine", choices=("mkdocs", "zensical"), default="mkdocs", help="what renders the pages")

    command("check", "report every problem, as file:line: message")

    calc = command("calc", "run a calculator, or list them all")
    calc.add_argument("words", nargs="*", metavar="ID name=value", help="name=@FILE reads a value from a file")
    calc.add_argument("--inputs", dest="describe", action="store_true", help="list the calculator's inputs")
    calc.add_argument(
        "--ruling", dest="rulings", action="append", default=[], metavar="ID=option", help="follow a house rule"
    )

    table = command("table", "show a CSV file as Tableside reads it", project=False)
    table.add_argument("file", type=Path, metavar="FILE")
    table.add_argument("--roll", metavar="N", help="show only the row that this roll selects")
    table.add_argument("--column", metavar="NAME", help="the dice column to roll on, where there are several")
    table.add_argument("--encoding", metavar="NAME", help="the file's encoding, such as windows-1250")

    importing = command("import", "turn a book, notes, workbooks or CSV files into pages and tables", "importing")
    importing.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a folder, or .md, .docx, .html, .xlsx, .ods or .csv"
    )
    importing.add_argument("--into", default="", metavar="RULESET", help="default: a ruleset named after the path")
    importing.add_argument("--replace", action="store_true", help="overwrite tables that you have edited")
    importing.add_argument(
        "--keep-faults", action="store_true", help="leave faulty tables for check to report, to mend"
    )
    importing.add_argument(
        "--include-private", action="store_true", help="take in drafts, comments, secrets and all else that is hidden"
    )
    importing.add_argument(
        "--encoding", default="", metavar="NAME", help="that of files which are not Unicode, such as windows-1250"
    )

    pack = command("pack", "write a copy of the site that opens by double-click")
    pack.add_argument("--out", type=Path, required=True, metavar="DIR")

    for one in (calc, table):
        one.add_argument("--json", dest="as_json", action="store_true", help="print JSON")
    for one in (build, pack):
        one.add_argument("--strict", action=argparse.BooleanOptionalAction, default=True, help="stop on warnings too")
    return parser
