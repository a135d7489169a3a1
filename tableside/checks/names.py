"""The tables, rulings and rules that calculators name in their text, also on branches that a trial run misses."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping

from tableside.checks.imports import ParsedFile
from tableside.checks.targets import Targets
from tableside.kit.text import nearest
from tableside.sources import Project
from tableside.sources.problems import Problem

_LINK = re.compile(r"(?:table|calculator):[\w/.#-]*\w")
_NAME = re.compile(r"([\w-]+)/[\w/-]*\w(#[\w-]*\w)?")


def check_names(project: Project, code: Iterable[ParsedFile], targets: Targets) -> Iterator[Problem]:
    names = {*project.tables, *project.pages, *(one.removeprefix("table:") for one in project.withheld)}
    for id, source in project.tables.items():
        if id.endswith("/rulings"):
            names.update(f"{source.ruleset}/{name}" for name in (*source.table.names, *source.table.anchors))
    for file, _, tree in code:
        for line, text in _strings(tree, _constants(tree)):
            name = _NAME.fullmatch(text)
            ours = name is not None and name[1] in project.rulesets
            if name and f"table:{name[1]}/rulings" in project.withheld:
                continue  # It may name a private ruling.
            if _LINK.fullmatch(text) or (name and ours and name[2]):
                yield from targets.problems(file, line, text)
            elif ours and text not in names:
                message = f'There is no table "{text}", and no such page or ruling.{nearest(text, names)}'
                yield Problem(file, line, message, "missing", subject=f"table:{text}")


def _constants(tree: ast.Module) -> dict[str, str]:
    constants: dict[str, str] = {}
    for node in tree.body:
        if isinstance(node, ast.Assign) and (text := _text(node.value, constants)) is not None:
            constants |= {target.id: text for target in node.targets if isinstance(target, ast.Name)}
    return constants


def _strings(node: ast.AST, constants: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    """Whole strings. A piece of one that is finished at run time proves nothing."""
    if isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp):
        if (text := _text(node, constants)) is not None:
            yield node.lineno, text
            return
        if not isinstance(node, ast.BinOp):
            return
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.BinOp) and isinstance(child, ast.Constant)):
            yield from _strings(child, constants)


def _text(node: ast.AST, constants: Mapping[str, str]) -> str | None:
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Name(id=name):
            return constants.get(name)
        case ast.FormattedValue(value=value):
            return _text(value, constants)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            pieces = [_text(left, constants), _text(right, constants)]
        case ast.JoinedStr(values=values):
            pieces = [_text(value, constants) for value in values]
        case _:
            return None
    return None if None in pieces else "".join(filter(None, pieces))
