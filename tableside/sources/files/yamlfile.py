"""YAML as values that know their line. A scalar stays the text that was typed, so a column named No is not False."""

from collections.abc import Collection
from dataclasses import dataclass

import yaml

from tableside.kit.text import nearest, quoted
from tableside.sources.faults import Faults, Unreadable

_TRUE, _FALSE = ("true", "yes", "on"), ("false", "no", "off")


@dataclass(frozen=True)
class Value:
    """A setting. Asked for in a shape that it does not have, it reports a fault and gives an empty one."""

    name: str
    line: int
    node: yaml.Node | None
    faults: Faults

    def __bool__(self) -> bool:
        return self.node is not None and not (self.node.tag.endswith(":null") and not self.node.value)

    def fault(self, message: str) -> None:
        self.faults.add(self.line, message, "setting")

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def switch(self) -> bool | None:
        """True or False when the value is one of YAML's unquoted words for them."""
        word = self.node.value.lower() if isinstance(self.node, yaml.ScalarNode) and not self.node.style else ""
        return True if word in _TRUE else False if word in _FALSE else None

    def flag(self) -> bool:
        if self and self.switch is None:
            self.fault(f'"{self.name}" takes true or false.')
        return bool(self.switch)

    def text(self) -> str:
        if isinstance(self.node, yaml.ScalarNode):
            return str(self.node.value).strip()
        if self:
            self.fault(f'"{self.name}" takes text. Put text that holds ": " or starts with [ or {{ in quotes.')
        return ""

    def items(self) -> list["Value"]:
        """A list's items. One value alone is a list of one."""
        if not isinstance(self.node, yaml.SequenceNode):
            return [self] if self else []
        return [Value(self.name, item.start_mark.line + 1, item, self.faults) for item in self.node.value]

    def mapping(self, known: Collection[str] = ()) -> dict[str, "Value"]:
        """With `known`, other keys are faults, and each known key is present, if only as an empty value."""
        found: dict[str, Value] = {}
        if self and not self.is_mapping:
            self.fault(f'{quoted(self.name)} takes lines of "name: value".')
        for key, node in self.node.value if isinstance(self.node, yaml.MappingNode) else ():
            line = key.start_mark.line + 1
            name = Value(self.name, line, key, self.faults).text()
            if name in found:
                self.faults.add(
                    line, f"{quoted(name)} is given twice: on line {found[name].line} too. Keep one.", "setting"
                )
            elif known and name not in known:
                self.faults.add(line, f"There is no setting {quoted(name)} here.{nearest(name, known)}", "setting")
            else:
                found[name] = Value(name, line, node, self.faults)
        return {name: Value(name, self.line, None, self.faults) for name in known} | found


def parse_yaml(text: str, name: str, faults: Faults) -> Value:
    """Raises Unreadable when the text is not YAML."""
    try:
        return Value(name, 1, yaml.compose(text, yaml.SafeLoader), faults)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fix = (
            "Indent with spaces, not tabs."
            if "\\t" in str(error.problem)
            else 'Check the indents, and quote any text that holds ": ".'
        )
        raise Unreadable(f"This is not valid YAML: {error.problem}. {fix}", line) from None
    except (yaml.YAMLError, RecursionError):
        raise Unreadable("This is not valid YAML: it nests too deep, or holds a control character.") from None
