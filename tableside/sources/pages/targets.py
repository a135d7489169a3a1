"""The one validator of link targets: `check` asks it about the sources, and `publish` about the built pages."""

from collections.abc import Callable, Collection

from tableside.kit.errors import BadInputs, TablesideError
from tableside.kit.inputs import read_inputs
from tableside.kit.links import LinkError, Links, Target
from tableside.kit.text import nearest
from tableside.sources.problems import Problem
from tableside.sources.project import Project


class TargetValidator:
    def __init__(self, project: Project, links: Links, page_ids: Callable[[str], Collection[str]]) -> None:
        """`page_ids` gives the ids in a page, by the page's target."""
        self.project = project
        self._links = links
        self._page_ids = page_ids
        self._anchors: dict[str, Collection[str]] = {}
        self._faults: dict[Target, str] = {}

    def fault(self, target: Target | str) -> str:
        """Why a link to `target` is broken; empty when it is not."""
        parsed = Target.parse(target) if isinstance(target, str) else target
        if parsed not in self._faults:
            try:
                self._check(parsed)
                self._faults[parsed] = ""
            except TablesideError as error:
                self._faults[parsed] = str(error)
        cause = self._faults[parsed]
        return f'The link to "{target}" is broken. {cause}' if cause else ""

    def problems(self, file: str, line: int, target: Target | str) -> list[Problem]:
        """One problem if the link is broken, and otherwise none."""
        fault = self.fault(target)
        return [Problem(file, line, fault, "broken-link", subject=str(target))] if fault else []

    def _check(self, target: Target) -> None:
        if target.whole in self.project.withheld:
            return  # The link is published as plain text.
        if target.kind == "calculator":
            self._check_inputs(target)
        elif target.kind != "page":
            self.project.source(target.name)
        if target.kind == "csv":
            return
        page, _ = self._links.locate(target)
        if not target.anchor:
            return
        is_row = target.kind == "table"
        if target.whole not in self._anchors:
            found = self.project.table(target.name).anchors if is_row else self._page_ids(page)
            self._anchors[target.whole] = set(found)
        anchors = self._anchors[target.whole]
        if target.anchor not in anchors:
            what = "row" if is_row else "heading"
            raise LinkError(f'It has no {what} "{target.anchor}".{nearest(target.anchor, anchors)}')

    def _check_inputs(self, target: Target) -> None:
        calculator = self.project.calculator(target.name)
        if not target.inputs:
            return
        typed = dict(target.inputs)
        try:
            with self.project.active():
                read_inputs(calculator.fields, typed)
        except BadInputs as error:
            # A link may leave a required field for the reader to fill.
            if refused := [f"{name}: {message}" for name, message in error.messages.items() if name in typed]:
                raise LinkError(" ".join(refused)) from None
