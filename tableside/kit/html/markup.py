"""Small pieces of HTML. Whatever text goes in stays text."""

import html
import json

from tableside.kit.distribution import Dice
from tableside.kit.links import href


def escape(text: str) -> str:
    # Python-Markdown marks its own placeholders with these two characters.
    return html.escape(text.replace("\x02", "").replace("\x03", ""))


def attributes(**values: object) -> str:
    """`data_x="a"` gives ` data-x="a"`. True gives the bare name, None and False nothing, a list or dict JSON."""
    parts = []
    for key, value in values.items():
        name = key.rstrip("_").replace("_", "-")
        if value is True:
            parts.append(f" {name}")
        elif value is not None and value is not False:
            text = json.dumps(value, separators=(",", ":")) if isinstance(value, list | dict) else str(value)
            parts.append(f' {name}="{escape(text)}"')
    return "".join(parts)


def link(text: str, target: str) -> str:
    return f"<a {href(target)}>{escape(text)}</a>" if target else escape(text)


def roll_data(dice: Dice) -> dict[str, object]:
    """What a Roll button needs to draw a result without Python."""
    if len(set(dice.weights.values())) == 1 and len(dice.weights) == dice.high - dice.low + 1:
        return {"low": dice.low, "high": dice.high}
    return {"chances": [[outcome, ways / dice.ways] for outcome, ways in dice.weights.items()]}
